"""Two exercises, found alone or among others."""

from corpus.content import Content
from similarity.engine.findings import Bank
from tests.contents import content


def as_content(exercise):
    return exercise if isinstance(exercise, Content) else content(exercise)


def question(text, answer, *wrong, **fields):
    return content(text, "en", wrong, answer, **fields)


def findings(*exercises, sections=None, **options):
    return Bank(list(map(as_content, exercises)), sections).findings(**options)


def outcome(*exercises, **options):
    """The kinds of their findings, and how many exercises go by default."""
    found = findings(*exercises, **options)
    return " ".join(each.kind for each in found), sum(len(each.retire) for each in found)
