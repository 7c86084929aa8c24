"""A corpus's pages, grouped by the three jobs that people come to do."""

from dataclasses import dataclass

from django.urls import reverse

from corpus.models import Member, Role

_GROUPS = {
    "": [("overview", "Overview", Role.VIEWER)],
    "Edit": [
        ("triage", "Triage", Role.VIEWER),
        ("wide-families", "Families", Role.VIEWER),
        ("rewrites", "To rewrite", Role.VIEWER),
        ("exercises", "Exercises", Role.VIEWER),
        ("sections", "Sections", Role.EDITOR),
    ],
    "Plan": [
        ("planning", "What to write", Role.VIEWER),
        ("screening", "Screen drafts", Role.EDITOR),
        ("reorder", "Reorder", Role.EDITOR),
    ],
    "Review": [
        ("label", "Label pairs", Role.REVIEWER),
        ("settle", "Settle", Role.REVIEWER),
        ("labels", "Verdicts", Role.VIEWER),
        ("calibration", "Threshold", Role.VIEWER),
    ],
    "Corpus": [
        ("import", "Import", Role.EDITOR),
        ("export", "Export", Role.VIEWER),
        ("history", "History", Role.VIEWER),
        ("members", "Members", Role.VIEWER),
        ("settings", "Settings", Role.OWNER),
    ],
}


@dataclass(frozen=True)
class Link:
    title: str
    url: str
    is_current: bool


def groups(member: Member, path: str) -> dict[str, list[Link]]:
    """The current link is the one whose URL is the longest start of the path."""
    allowed = [name for pages in _GROUPS.values() for name, _, role in pages if member.role >= role]
    urls = {name: reverse(name, args=[member.corpus_id]) for name in allowed}
    current = max((url for url in urls.values() if path.startswith(url)), key=len, default="")
    return {
        group: [Link(title, urls[name], urls[name] == current) for name, title, _ in pages if name in urls]
        for group, pages in _GROUPS.items()
    }
