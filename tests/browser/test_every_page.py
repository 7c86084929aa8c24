"""Follows links from the overview until it has seen one page of each kind."""

from urllib.parse import parse_qs, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.factories import DATIVE

AWKWARD = {
    "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft": [
        *DATIVE,
        DATIVE[0],
        "Das [Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz] wurde wieder abgeschafft.",
    ],
    "حروف الجر": ["ذهبت [إلى] المدرسة صباحا.", "ذهبت [إلى] المدرسة مساء.", *DATIVE[:3]],
}
_LINKS = "links => links.map((link) => link.href)"
_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
_DOWNLOADS = ("export-", "import-template", "planning-file", "brief-")


def kind_of(url):
    parts = urlsplit(url)
    return resolve(parts.path).view_name, *sorted(parse_qs(parts.query).keys() & {"table", "mode"})


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 768)])
def test_no_page_overflows_or_has_a_serious_accessibility_violation(page, server, load, scheme, width):
    start = server.url + load(AWKWARD)
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    waiting, seen, faults = [start, f"{server.url}/", f"{server.url}/account/"], set(), []
    while waiting:
        url = waiting.pop()
        if (kind := kind_of(url)) in seen or kind[0].startswith(_DOWNLOADS):
            continue
        seen.add(kind)
        page.goto(url, wait_until="networkidle")
        waiting += [link for link in page.eval_on_selector_all("a[href]", _LINKS) if link.startswith(start)]
        violations = Axe().run(page).response["violations"]
        faults += [
            (url, each["id"], each["nodes"][0]["html"][:160])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
        if (overflow := page.evaluate(_OVERFLOW)) > 0:
            faults.append((url, "overflows by", overflow))
    assert faults == []
    assert len(seen) > 35
