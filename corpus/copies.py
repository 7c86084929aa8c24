"""What makes two exercises exact copies. Equal digests do not: they leave hints out, and count markup."""

from corpus.content import Content, normalise
from corpus.inline_markup import emphasised
from corpus.plain_text import without_markup


def is_exact_copy(a: Content, b: Content) -> bool:
    """The same text, gaps, answers, options, instruction, context and media, and no cues that clash."""
    return _task(a) == _task(b) and a.plain.digest == b.plain.digest and not cues_clash(a, b)


def cues_clash(a: Content, b: Content) -> bool:
    """Both have hints, or both underline words, and not the same ones. A cue that only one has is merely a help."""
    hints = [set(filter(None, _hints(content))) for content in (a, b)]
    if not (hints[0] <= hints[1] or hints[1] <= hints[0]):
        return True
    stressed = [normalise(emphasised(content.text)) for content in (a, b)]
    at_the_same_gaps = zip(_hints(a)[1:], _hints(b)[1:], strict=False)
    return any(one and other and one != other for one, other in [stressed, *at_the_same_gaps])


def _task(content: Content) -> tuple[object, ...]:
    return content.type, sorted(map(normalise, content.plain.tokens)), [gap.all_required for gap in content.gaps]


def _hints(content: Content) -> list[str]:
    """The exercise's own, then each gap's."""
    written = (content.hint, *(gap.hint for gap in content.gaps))
    return [hint and normalise(without_markup(hint)).strip("()[]. ") for hint in written]
