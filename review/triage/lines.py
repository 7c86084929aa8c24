"""A family's members as lines, with gap under gap and with what each does not share with its keeper marked."""

from dataclasses import dataclass, replace

from corpus.content import Content, options
from corpus.models import Corpus, Exercise
from review.decisions.holds import Hold
from review.triage.families import Resolution, Text
from similarity import live
from similarity.engine.pairs.alignment import Span, marked
from similarity.engine.pairs.explanation import Contrast, explain

# Longer texts run across the whole width.
_ALIGNED_LENGTH = 140
_NARROW_LENGTH = 60
_WIDEST_GAP = 24


@dataclass(frozen=True)
class Layout:
    """The CSS grid that puts the first gaps under each other, and whether it needs a wide screen."""

    columns: str
    is_wide: bool


@dataclass(frozen=True)
class Line:
    number: int
    text: Text
    spans: list[Span]
    # Where there are several keepers, the number of its own.
    keeper_number: int | None
    contrasts: list[Contrast]
    # A member that it forms a protected contrast with, and its keeper does not.
    opposite: Text | None
    opposite_number: int | None
    # The member to rewrite it beside.
    twin: Exercise
    shows_instruction: bool
    shows_options: bool

    @property
    def cells(self) -> tuple[list[Span], ...]:
        """Before the first gap, the gap, and the rest."""
        gap = next(place for place, span in enumerate(self.spans) if span.gap is not None)
        return self.spans[:gap], self.spans[gap : gap + 1], self.spans[gap + 1 :]

    @property
    def holds(self) -> list[Hold]:
        own = [] if self.text.going and not self.text.reason else [self.text.hold]
        return [hold for hold in dict.fromkeys([*own, *(each.hold for each in self.text.held)]) if hold]


def lines(corpus: Corpus, resolution: Resolution) -> list[Line]:
    texts = resolution.texts
    places = {text: place for place, text in enumerate(texts)}
    first = next((text for text in texts if text.reason and not text.keeper), texts[0])
    compared = {text: resolution.plan.scores.of(text.exercise, text.keeper.exercise) for text in texts if text.keeper}
    differing = [
        text for text, comparison in compared.items() if comparison and comparison.differences & corpus.protected
    ]
    tagged = live.texts_of(corpus, [text.exercise for text in texts]) if differing else None
    has_several_keepers = sum(bool(text.reason) for text in texts) > 1
    instructions_differ = len({text.exercise.content.instruction for text in texts}) > 1
    contrasting = set(resolution.plan.scores.contrasts(corpus.protected))

    def opposites(text: Text) -> list[Text]:
        digest = text.exercise.current.digest
        return [each for each in texts if not each.is_out and {digest, each.exercise.current.digest} in contrasting]

    def line(text: Text) -> Line:
        other = text.keeper or first
        own, others = text.exercise.content, other.exercise.content
        found = (
            explain(tagged.contents, tagged.tags, places[text], places[other]) if tagged and text in differing else None
        )
        opposite = next((each for each in opposites(text) if each not in opposites(other)), None)
        return Line(
            number=places[text] + 1,
            text=text,
            spans=_differences(own, others),
            keeper_number=places[text.keeper] + 1 if text.keeper and has_several_keepers else None,
            contrasts=[each for each in found.contrasts if each.difference & corpus.protected] if found else [],
            opposite=opposite,
            opposite_number=places[opposite] + 1 if opposite else None,
            twin=_twin(text),
            shows_instruction=instructions_differ,
            shows_options=text is first or list(map(options, own.gaps)) != list(map(options, others.gaps)),
        )

    return [line(text) for text in texts]


def _differences(own: Content, other: Content) -> list[Span]:
    """In a passage that differs nearly throughout, marks would only make it hard to read."""
    spans = marked(own, other)[0]
    shared = sum(len(span.text) for span in spans if span.shared)
    if len(own.inline) > _ALIGNED_LENGTH and shared < len(own.inline) / 2:
        return [replace(span, shared=True) for span in spans]
    return spans


def _twin(text: Text) -> Exercise:
    copy = next((one for one in text.copies if one is not text.exercise), None)
    return copy or max(text.scores, key=text.scores.__getitem__).exercise


def layout(contents: list[Content]) -> Layout | None:
    """None for passages."""
    if max(len(content.inline) for content in contents) > _ALIGNED_LENGTH:
        return None
    widths = [(len(each.pieces[0]), len(each.gaps[0].answer), len(each.inline)) for each in contents]
    before, gap = max(width[0] for width in widths), max(width[1] for width in widths)
    after = max(whole - head - answer for head, answer, whole in widths)
    columns = f"minmax(0, {before + 1}ch) {min(gap, _WIDEST_GAP) + 2}ch minmax(0, {after + 1}ch)"
    return Layout(columns, before + gap + after > _NARROW_LENGTH)
