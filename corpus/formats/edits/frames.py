"""The instruction and the context, which in Moodle and Anki stand as paragraphs before an exercise's text."""

import re

from corpus.content import Content
from corpus.formats.markup import to_html


def reframed(markup: str, was: Content, now: Content) -> str:
    """A changed one that the file keeps elsewhere is left alone."""
    for name in ("context", "instruction"):
        old, new = getattr(was, name), getattr(now, name)
        opening = f'<p class="{name}">'
        paragraph = new and f"{opening}{to_html(new, '{}')}</p>"
        if old != new and (found := re.search(f"{opening}.*?</p>", markup, re.DOTALL)):
            markup = markup[: found.start()] + paragraph + markup[found.end() :]
        elif new and not old:
            lead = re.match(r'(?:<p class="instruction">.*?</p>)?', markup, re.DOTALL)
            at = lead.end() if lead else 0
            markup = markup[:at] + paragraph + markup[at:]
    return markup
