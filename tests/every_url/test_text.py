import csv

import lxml.html
import pytest

from tests.every_url.rules import READABLE
from tests.every_url.walking import URLS, ask
from tests.factories import add_section, analyse


def test_markup_stays_text_in_every_page_and_formulas_in_every_table(ids, owner, client_of):
    client, showing = client_of(owner), set()
    for name in [*READABLE, "home", "account"]:
        response = ask(client, "GET", name, ids)
        kind = response.get("Content-Type", "").partition(";")[0]
        if b"marquee" in response.body:
            showing.add(kind)
        if kind == "text/html" and response.body:
            assert not lxml.html.fromstring(response.body).xpath("//marquee"), name
        elif kind == "text/csv":
            cells = [cell for row in csv.reader(response.body.decode("utf-8-sig").splitlines()) for cell in row]
            assert not [cell for cell in cells if cell.startswith("=")], name
    assert showing >= {"text/html", "text/csv", "application/json"}


@pytest.mark.parametrize("lines", [None, [], ["[ja]"], ["[ja]", "Ich trinke [] Wasser."]])
@pytest.mark.parametrize("analysed", [False, True])
def test_every_page_of_an_empty_or_tiny_corpus_renders(corpus, owner, client_of, lines, analysed):
    ids = {"corpus_id": corpus.pk, "format": "csv", "kind": "csv"}
    if lines is not None:
        exercises = add_section(corpus, "Tiny", lines)
        ids["section_id"] = corpus.sections.get().pk
        for names, exercise in zip((("exercise_id", "a_id"), ("b_id",)), exercises, strict=False):
            ids |= dict.fromkeys(names, exercise.pk)
    if analysed:
        analyse(corpus)
    client = client_of(owner)
    for name in READABLE:
        if ids.keys() >= set(URLS[name]):
            status = ask(client, "GET", name, ids).status_code
            assert status < 500 if name.startswith("api:") else status in (200, 302), (name, status)
