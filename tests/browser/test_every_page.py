"""Follows links from the overview until it has seen one page of each kind."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import resolve

from tests.browser.steps import GRAVE, violations
from tests.factories import DATIVE

BANK = {
    "Donaudampfschifffahrtselektrizitätenhauptbetriebswerkbauunterbeamtengesellschaft": [
        *DATIVE,
        DATIVE[0],
        "Das [Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz] wurde wieder abgeschafft.",
    ],
    "حروف الجر": ["ذهبت [إلى] المدرسة صباحا.", "ذهبت [إلى] المدرسة مساء.", *DATIVE[:3]],
}
_LINKS = "links => links.map((link) => new URL(link.getAttribute('href'), location).href)"
# Only a grid of scores may have to be scrolled sideways on a phone.
_OVERFLOWING = """[...document.querySelectorAll("html, .flush:not(:has(.matrix, .coverage))")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1 && (innerWidth < 640 || part.matches("html")))
    .map((part) => [...part.querySelectorAll("*")].findLast((each) => each.getBoundingClientRect().right > innerWidth))
    .map((last) => last?.outerHTML.slice(0, 160))"""
_DOWNLOADS = ("export-", "import-template", "planning-file", "brief-")


def kind_of(url):
    parts = urlsplit(url)
    return resolve(parts.path).view_name, *sorted(parse_qs(parts.query).keys() & {"table", "mode"})


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 375)])
def test_no_page_overflows_or_has_a_serious_accessibility_violation(page, server, shared, scheme, width):
    start = server.url + shared
    page.emulate_media(color_scheme=scheme)
    waiting, seen, faults = [start, f"{server.url}/", f"{server.url}/account/"], set(), []
    while waiting:
        url = waiting.pop()
        if (kind := kind_of(url)) in seen or kind[0].startswith(_DOWNLOADS):
            continue
        seen.add(kind)
        page.set_viewport_size({"width": width, "height": 900})
        page.goto(url, wait_until="networkidle")
        waiting += [link for link in page.eval_on_selector_all("a[href]", _LINKS) if link.startswith(start)]
        faults += [(url, *each) for each in violations(page, GRAVE)]
        for each in (width, max(width, 768)):
            page.set_viewport_size({"width": each, "height": 900})
            page.evaluate("new Promise(requestAnimationFrame)")
            faults += [(url, each, "overflows", part) for part in page.evaluate(_OVERFLOWING)]
    assert not faults, "\n".join(map(str, faults))
    assert len(seen) > 35
