from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from corpus import jobs
from corpus.formats.json.writer import record_to_dict
from corpus.formats.records import Record
from corpus.formats.writing import WRITERS
from corpus.models import Import, PreparedExport, Upload
from review.transfer import uploads
from tests.exercises_of_each_type import EACH_TYPE
from tests.review.transfer.banks import DATIVE, NEW, jsonl, rows

FETCH = {"X-Requested-With": "fetch"}


@pytest.fixture
def client(client_of, editor):
    return client_of(editor)


@pytest.fixture
def upload(client, corpus):
    def send(data, name="bank.jsonl"):
        file = SimpleUploadedFile(name, data if isinstance(data, bytes) else jsonl(data))
        return client.post(reverse("import", args=[corpus.pk]), {"files": [file]}).url

    return send


def test_a_file_is_previewed_then_imported_and_the_person_lands_on_the_overview(client, upload, bank):
    url = upload(rows(DATIVE))
    assert '<mark class="gap">dem</mark>' in client.get(url).text
    assert bank.lines == []
    landing = client.post(url + "apply/", follow=True)
    assert landing.redirect_chain[-1][0] == reverse("overview", args=[bank.corpus.pk])
    assert "Imported bank.jsonl: 4 new" in landing.text
    assert (bank.lines, Upload.objects.count()) == (DATIVE, 0)
    assert client.post(url + "apply/").status_code == 404
    assert client.get(url).url == reverse("import", args=[bank.corpus.pk])


def test_pasted_text_is_imported(client, bank):
    url = client.post(reverse("import", args=[bank.corpus.pk]), {"text": "\r\n".join(DATIVE)}).url
    client.post(url + "apply/")
    assert bank.sections == {"Pasted text": DATIVE}


def test_columns_language_and_x_are_chosen_in_the_preview(client, upload, bank):
    url = upload(b"Vorne,Hinten\nIch trinke gern ___ Wasser.,X\n", "bank.csv")
    client.post(url, {"role-0-1": "answers", "language": "nl", "x_is_empty": "on"})
    client.post(url + "apply/")
    assert [(each.content.inline, each.content.language) for each in bank.active] == [
        ("Ich trinke gern [] Wasser.", "nl")
    ]


def test_bad_rows_are_listed_and_the_rest_imported_only_on_request(client, upload, bank):
    url = upload([*rows(DATIVE), {"text": "Ohne Lücke."}])
    assert "line 5" in client.get(url).text
    assert "bank.jsonl,line 5," in client.get(url + "bad-rows/").text
    assert client.post(url + "apply/", headers=FETCH).status_code == 409
    client.post(url + "apply/", {"skip_bad_rows": ""})
    assert bank.lines == DATIVE


def test_a_files_text_stays_text(client, upload, bank):
    bank.load(rows(DATIVE))
    hostile = rows([*DATIVE[:3], "<script>x</script> [<b>]"], section="<img src=x>", **{"<i>": "1"})
    page = client.get(upload(hostile, "<u>.jsonl")).text
    assert "&lt;img src=x&gt;" in page
    assert not any(raw in page for raw in ("<script>x", "<img src=x>", "<b>", "<i>", "<u>"))


def test_a_preview_that_went_stale_is_shown_again_and_nothing_is_imported(client, upload, bank):
    bank.load(rows(DATIVE[:2]))
    url = upload(rows(DATIVE[:1]))
    bank.load(rows(DATIVE))
    assert "changed in the meantime" in client.post(url + "apply/", {"retire_missing": "on"}, follow=True).text
    assert bank.lines == DATIVE
    client.post(url + "apply/", {"retire_missing": "on"})
    assert bank.lines == DATIVE[:1]


def test_a_large_upload_is_read_and_applied_by_a_worker_once(client, upload, bank, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL_BYTES", 10)
    monkeypatch.setattr(uploads, "PIECE_BYTES", 100)
    url = upload(rows(DATIVE))
    assert "<progress" in client.get(url).text
    assert client.post(url + "apply/", headers=FETCH).status_code == 409
    jobs.execute(Import.objects.get())
    assert client.get(url, headers=FETCH).json()["pending"] is False
    assert client.post(url + "apply/").url == url
    jobs.execute(Import.objects.get())
    Import.objects.update(state=Import.State.RUNNING)  # As if the worker had died just after publishing.
    jobs.execute(Import.objects.get())
    assert (Import.objects.get().state, bank.lines, bank.corpus.actions.count()) == ("complete", DATIVE, 1)
    assert client.get(url).url == bank.corpus.get_absolute_url()


def test_an_upload_that_was_cut_short_is_never_imported(client, upload, bank, monkeypatch):
    monkeypatch.setattr(uploads, "PIECE_BYTES", len(jsonl(rows(DATIVE[:1]))))
    url = upload(rows(DATIVE))
    Upload.objects.latest("pk").delete()
    assert "cut short" in client.post(url + "apply/", {"skip_bad_rows": ""}, follow=True).text
    assert bank.lines == []


@pytest.mark.parametrize(("data", "cause"), [(None, "Choose a file"), (b"%PDF-1.7", "PDF"), (b"x" * 101, "limit")])
def test_an_unusable_upload_is_refused_and_not_kept(client, corpus, monkeypatch, data, cause):
    monkeypatch.setattr(uploads, "MAX_FILE_BYTES", 100)
    files = [SimpleUploadedFile("bank.csv", data)] if data else []
    refusal = client.post(reverse("import", args=[corpus.pk]), {"files": files}, headers=FETCH)
    assert (refusal.status_code, Import.objects.count()) == (409, 0)
    assert cause in refusal.json()["detail"]


def test_uploads_go_when_they_are_discarded_or_abandoned(client, upload, corpus):
    first, _ = upload(rows(DATIVE)), upload(rows([NEW]), "later.jsonl")
    client.post(first + "discard/")
    assert Upload.objects.count() == 1
    assert "later.jsonl" in client.get(reverse("import", args=[corpus.pk])).text
    Import.objects.update(finished=timezone.now() - timedelta(days=2))
    assert "later.jsonl" not in client.get(reverse("import", args=[corpus.pk])).text
    assert Upload.objects.count() == 0


def test_only_its_own_editor_reaches_an_upload(upload, client_of, corpus, owner, reviewer, outsider):
    url = upload(rows(DATIVE))
    assert [client_of(user).post(url + "apply/").status_code for user in (owner, reviewer, outsider)] == [404, 403, 404]
    assert client_of(reviewer).get(reverse("import", args=[corpus.pk])).status_code == 403


@pytest.mark.parametrize("format", WRITERS)
def test_each_template_can_be_imported(client, bank, format):
    template = client.get(reverse("import-template", args=[bank.corpus.pk, format]))
    bank.load(template.content, f"template.{WRITERS[format].extension}")
    assert len(bank.lines) == 3


def test_the_export_page_says_what_a_format_loses_and_what_changed(client_of, viewer, bank):
    client, url = client_of(viewer), reverse("export", args=[bank.corpus.pk])
    assert "Nothing to export yet" in client.get(url).text
    bank.load(rows([*DATIVE, "Ich sehe [den|dem] Hund."]))
    bank.retire(DATIVE[0], keeper=DATIVE[1])
    assert "each one complete" in client.get(url).text
    page = client.get(url, {"format": "anki", "section": bank.corpus.sections.get().pk}).text
    assert "Anki has no wrong options" in page and "Kept instead: id <bdi>2</bdi>" in page


def test_a_download_is_named_for_its_corpus_and_closed_to_outsiders(client_of, viewer, outsider, bank):
    bank.load(rows(DATIVE))
    url = reverse("export-download", args=[bank.corpus.pk, "csv"])
    download = client_of(viewer).get(url)
    assert download["Content-Disposition"] == 'attachment; filename="course.csv"'
    assert download.content == bank.export("csv")
    assert "Section: A valid integer" in client_of(viewer).get(url, {"section": "nine"}, follow=True).text
    assert client_of(outsider).get(url).status_code == 404
    assert client_of(viewer).get(url.replace("csv", "own")).status_code == 403


def test_a_large_corpus_s_export_page_asks_for_its_report_afterwards(client, bank, monkeypatch):
    monkeypatch.setattr("review.transfer.export_views._READ_AT_ONCE", 1)
    bank.load(rows(DATIVE))
    url = reverse("export", args=[bank.corpus.pk])
    first = client.get(url, {"format": "moodle"}).text
    assert 'href="?format=moodle&amp;report=1"' in first
    assert "each one complete" not in first
    assert "Before you download" in client.get(url, {"format": "moodle", "report": 1}).text


def test_a_large_export_is_prepared_by_a_job_and_handed_out_until_the_corpus_changes(client, bank, monkeypatch):
    monkeypatch.setattr("review.transfer.export_views._MADE_AT_ONCE", 1)
    monkeypatch.setattr("review.transfer.prepared_exports.PIECE_BYTES", 100)
    bank.load(rows(DATIVE))
    page = reverse("export", args=[bank.corpus.pk], query={"format": "moodle"})
    url = reverse("export-download", args=[bank.corpus.pk, "moodle"])
    on_the_spot = client.get(url).content
    assert "Prepare Moodle" in client.get(page).text

    client.post(url)
    assert "About to start" in client.post(url, follow=True).text
    jobs.finish(PreparedExport.objects.get())
    done = client.get(page).text
    assert ("Before you download" in done, "Prepare Moodle" in done) == (True, False)
    assert b"".join(client.get(url).streaming_content) == on_the_spot

    bank.load(rows([*DATIVE, NEW]))
    assert "Prepare Moodle" in client.get(page).text
    assert client.get(url).content != on_the_spot


def test_the_export_page_offers_ones_own_file_first_or_says_why_it_cannot(client, bank):
    url = reverse("export", args=[bank.corpus.pk])
    bank.load(rows(DATIVE), "Übung.jsonl")
    assert 'value="own" checked' in client.get(url).text
    download = client.get(url + "own/")
    assert download.content == jsonl(rows(DATIVE))
    assert download["Content-Disposition"].endswith("%C3%9Cbung%20%28cleaned%29.jsonl")
    bank.corpus.source_files.all().delete()
    page = client.get(url).text
    assert "came in before files were kept" in page and 'value="own"' not in page


def test_a_large_download_is_sent_from_the_disk(client, bank, monkeypatch):
    monkeypatch.setattr("corpus.exporting.exports.IN_MEMORY", 10)
    bank.load(rows(DATIVE))
    download = client.get(reverse("export-download", args=[bank.corpus.pk, "own"]))
    assert b"".join(download.streaming_content) == jsonl(rows(DATIVE))


def test_the_header_row_and_the_encoding_are_chosen_in_the_preview(client, upload, bank):
    url = upload("text,answers\nSatz,Lösung\nWir müssen ___ los.,früh\n".encode("mac-roman"), "bank.csv")
    client.post(url, {"header_row": "2", "encoding": "mac-roman"})
    client.post(url + "apply/")
    assert bank.lines == ["Wir müssen [früh] los."]


def test_the_preview_draws_every_type(client, upload):
    page = client.get(
        upload([record_to_dict(Record(EACH_TYPE[name])) for name in ("question", "matching", "open")])
    ).text
    assert all(part in page for part in ("Lena geht einkaufen", "Brot + Milch", "Hund = dog", "Open answer"))
    assert "∅" not in page
