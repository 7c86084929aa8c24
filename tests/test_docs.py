"""The manual's links lead somewhere, and its pictures are all in use."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links_of(page):
    """Each relative link and picture, as its file and its anchor."""
    spans = (span for token in tokens_of(page) for span in token.children or ())
    addresses = [urlsplit(address) for span in spans if (address := span.attrGet("href") or span.attrGet("src"))]
    return [
        ((page.parent / unquote(address.path)).resolve() if address.path else page, unquote(address.fragment))
        for address in addresses
        if not address.scheme
    ]


def anchors_of(page):
    """As GitHub makes them from headings."""
    tokens = tokens_of(page)
    titles = (tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(target, anchor):
    return target.is_relative_to(ROOT) and target.exists() and (not anchor or anchor in anchors_of(target))


def test_every_link_leads_to_a_file_and_heading_of_the_project():
    assert [(page.name, *link) for page in PAGES for link in links_of(page) if not leads_somewhere(*link)] == []


def test_every_page_and_picture_is_linked_from_another_page():
    linked = {target for page in PAGES for target, _ in links_of(page) if target != page}
    files = [*(ROOT / "docs").rglob("*.md"), *(ROOT / "docs").rglob("*.png")]
    # A link to a folder shows its README.
    linked |= {target / "README.md" for target in linked}
    assert [path.name for path in files if path not in linked] == []
