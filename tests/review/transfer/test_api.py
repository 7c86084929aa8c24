import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from corpus import jobs
from corpus.models import PreparedExport
from tests.review.transfer.banks import DATIVE, NEW, jsonl, rows

JSON = "application/json"


@pytest.fixture
def base(corpus):
    return f"/api/corpora/{corpus.pk}"


def test_a_file_is_uploaded_remapped_and_applied(client_of, editor, base, bank):
    client = client_of(editor)
    file = SimpleUploadedFile("bank.jsonl", jsonl(rows(DATIVE, Gebiet="Dativ")))
    made = client.post(f"{base}/imports/", {"files": [file]})
    assert (made.status_code, made.json()["preview"]["counts"]["new"]) == (201, 4)
    url = f"{base}/imports/{made.json()['id']}/"
    assert client.patch(url, {"columns": {"Gebiet": "section"}}, JSON).json()["preview"]["new_sections"] == ["Dativ"]
    done = client.post(f"{url}apply/", {}, JSON).json()
    assert (done["stage"], done["action_id"], bank.sections) == (
        "done",
        bank.corpus.actions.get().pk,
        {"Dativ": DATIVE},
    )
    assert client.post(f"{url}apply/", {}, JSON).status_code == client.delete(url).status_code == 409
    assert [each["message"] for each in client.get(f"{base}/imports/").json()["results"]] == [done["message"]]


def test_wrong_choices_are_refused_and_an_import_can_be_discarded(client_of, editor, base):
    client = client_of(editor)
    url = f"{base}/imports/{client.post(f'{base}/imports/', {'text': DATIVE[0], 'language': 'de'}).json()['id']}/"
    assert client.patch(url, {"columns": {"text": "stem"}}, JSON).status_code == 400
    assert client.patch(url, {"language": "Kauderwelsch!"}, JSON).status_code == 409
    assert (client.delete(url).status_code, client.get(url).status_code) == (204, 404)


def test_a_viewer_exports_but_does_not_import(client_of, viewer, outsider, base, bank):
    bank.load(rows(DATIVE))
    bank.retire(DATIVE[0], keeper=DATIVE[1])
    client = client_of(viewer)
    assert client.get(f"{base}/export/", {"format": "csv"}).content == bank.export("csv")
    assert client.get(f"{base}/export/").content == bank.export("jsonl")
    assert client.get(f"{base}/export/", {"format": "own"}).status_code == 403
    assert client_of(bank.user).get(f"{base}/export/").content == jsonl(rows(DATIVE)[1:])
    assert client.get(f"{base}/export/", {"format": "pdf"}).status_code == 400
    assert client.get(f"{base}/export/losses/", {"format": "moodle"}).json()["losses"]
    (change,) = client.get(f"{base}/export/changes/").json()["results"]
    assert (change["change"], change["id"], change["replaced_by"]) == ("retired", "1", "2")
    assert b"Zug" in client.get(f"{base}/imports/templates/csv/").content
    assert client.post(f"{base}/imports/", {"text": DATIVE[0]}).status_code == 403
    assert client_of(outsider).get(f"{base}/export/").status_code == 404


def test_a_job_prepares_an_export_with_its_losses_until_the_corpus_changes(client_of, viewer, base, bank):
    bank.load(rows(DATIVE))
    client, url = client_of(viewer), f"{base}/export/prepared/?format=moodle"
    assert (client.get(url).status_code, client.post(url.replace("moodle", "own")).status_code) == (404, 403)
    started = client.post(url)
    assert (started.status_code, started.json()["state"]) == (202, "queued")
    jobs.finish(PreparedExport.objects.get())
    done = client.get(url).json()
    assert done["state"] == "complete"
    assert done["losses"] == client.get(url.replace("prepared", "losses")).json()["details"] != []
    assert b"".join(client.get(url.replace("prepared/", "")).streaming_content) == bank.export("moodle")
    bank.retire(DATIVE[0])
    assert client.get(url).status_code == 404


def test_a_viewers_moodle_export_has_the_exercises_and_nothing_else_of_the_file(client_of, viewer, base, bank):
    note = '<question type="description"><questiontext><text>Staff only</text></questiontext></question></quiz>'
    for name, lines in (("dativ.xml", DATIVE), ("more.xml", [NEW])):
        other = bank.another()
        other.load(rows(lines))
        bank.load(other.export("moodle").replace(b"</quiz>", note.encode()), name)
        own, shown = (client_of(user).get(f"{base}/export/?format=moodle").content for user in (bank.user, viewer))
        assert b"Staff only" in own and b"Staff only" not in shown
        assert shown.count(b"<questiontext") == len(bank.lines)
