"""The worker is killed while it prepares a large export."""

import json

import pytest
import requests

from tests.faults.sites import kill_children
from tests.serving import until

pytestmark = pytest.mark.slow

# More than the page makes on the spot.
SIZE = 24_000
_IMPORT_AND_SIGN_IN = """
import django
django.setup()
from django.test import Client
from corpus.importing.choices import Choices
from corpus.models import Corpus
from review.decisions.imports import import_files, read_files
from similarity.models import Run
corpus, client = Corpus.objects.get(), Client()
client.force_login(owner := corpus.members.earliest("pk").user)
print(*(f"{{name}} {{cookie.value}}" for name, cookie in client.cookies.items()))
files = read_files([("bank.jsonl", open({path!r}, "rb").read())], Choices())
# Without the analysis, which takes far longer than the export.
import_files(corpus, owner, files, Choices(), on_publish=lambda _: Run.objects.all().delete())
"""


@pytest.mark.parametrize("mode", ["embedded", "team"])
def test_the_export_starts_again_and_its_file_is_whole(new_site, tmp_path, mode):
    site, path = new_site(mode).open(), tmp_path / "bank.jsonl"
    row = {"section": "Dativ", "language": "de", "answers": ["dem"]}
    path.write_text("".join(json.dumps(row | {"text": f"Ich fahre mit ___ Zug {n}."}) + "\n" for n in range(SIZE)))
    browser, page = requests.Session(), f"{site.url}/corpora/1/export/"
    browser.cookies.set(*site.python(_IMPORT_AND_SIGN_IN.format(path=str(path))).split())
    assert "Prepare Moodle" in browser.get(page, params={"format": "moodle"}).text
    token = next(value for name, value in browser.cookies.items() if "csrf" in name)
    assert browser.post(f"{page}moodle/", {"csrfmiddlewaretoken": token}).ok

    until(lambda: site.count("corpus_preparedexport WHERE state = 'running' AND done > 0"), pause=0.01)
    kill_children(site.workers[-1] if mode == "team" else site.process)
    assert "Prepare Moodle" not in browser.get(page, params={"format": "moodle"}).text
    until(lambda: site.count("corpus_preparedexport WHERE state IN ('complete', 'failed')"), seconds=300)

    assert site.rows("SELECT state, attempts FROM corpus_preparedexport") == [("complete", 2)]
    prepared = browser.get(f"{page}moodle/").content
    assert site.rows("SELECT sum(length(data)) FROM corpus_exportpiece") == [(len(prepared),)]
    assert prepared == site.send("GET", "/export/?format=moodle").content
    assert prepared.count(b"Ich fahre mit") >= SIZE
