"""Why exercises are a finding, as a teacher would say it."""

from collections.abc import Collection, Hashable, Sequence

from corpus.content import Content, spoken
from corpus.wording import listed
from similarity.engine.findings.likeness import Likeness
from similarity.engine.findings.retirement import Obstacle, obstacle
from similarity.engine.findings.signals import Case
from similarity.engine.findings.wording import Wording
from similarity.engine.findings.words import plain, size_of

# A reason rests on so many of a finding's members.
_READ = 20
_LONGEST_KEY = 60
_FEW_WORDS = 2

_BY_CASE: dict[int, str] = {
    Case.MOVED: "Nearly the same sentence, with something else asked. One gives the other's answer away.",
    Case.REWORDED: "The same question in other words, with the same answer.",
    Case.TURNED: "One of these names what another asks for, and so gives its answer away.",
    Case.PROBLEM: "The same word problem and calculation, with other numbers or names.",
    Case.IN_PASSAGE: "A sentence of a passage comes again, almost word for word.",
}


def for_conflict(wordings: Sequence[Wording]) -> str:
    contents = [wording.content for wording in wordings[:_READ]]
    by_gap = zip(*(content.gaps for content in contents), strict=True)
    disputed = [[_key(gap.answer, gap.alternatives * gap.all_required) for gap in gaps] for gaps in by_gap]
    keys = dict.fromkeys(map(", ".join, zip(*(keys for keys in disputed if len(set(keys)) > 1), strict=True)))
    named = listed([f"“{key[:_LONGEST_KEY]}”" for key in list(keys)[:3]])
    definition = contents[0].definition
    what = "sentence" if definition.has_gaps else definition.text_label.lower()
    if definition.has_gaps and not any(content.is_chosen for content in contents):
        return f"The same {what} has different keys: {named}. Either one is wrong, or a right answer is marked wrong."
    return f"The same {what} has different keys: {named}. One of them is probably wrong."


def for_duplicates(wordings: Sequence[Wording]) -> str:
    first, others = wordings[0], wordings[1:_READ]
    ways = dict.fromkeys(way for other in others if other.content != first.content for way in _ways(first, other))
    return f"The same exercise again, {f'apart from {listed(list(ways))}' if ways else 'word for word'}."


def for_staying(
    staying: Sequence[Content], sections: Collection[Hashable], protected_columns: Collection[str], some_go: bool
) -> str:
    """Why more than one of some duplicates stays by default."""
    found = (obstacle(staying[0], other, protected_columns) for other in staying[1:_READ])
    why = Obstacle.SECTION if len(sections) > 1 else next(filter(None, found), Obstacle.HINT)
    if some_go:
        return f"One section has it more than once. As for the rest, {why.label}."
    return f"{why.label.capitalize()}."


def for_same_sentence(wordings: Sequence[Wording], sections: Collection[Hashable] = (None,)) -> str:
    times = "twice" if len(wordings) == 2 else f"{len(wordings):,} times"
    where = "" if None in sections else " in this section" if len(sections) == 1 else f" in {len(sections):,} sections"
    wordings = wordings[:_READ]
    if len({wording.content.type for wording in wordings}) > 1:
        how = "for different kinds of task"
    elif len({wording.sentences[0] for wording in wordings}) > 1 or not wordings[0].content.definition.has_gaps:
        how = "in different exercises"
    elif len({wording.prompt for wording in wordings}) > 1:
        how = "with the gap in different places"
    else:
        how = "with different hints"
    return f"One sentence is used {times}{where}, {how}. One can give another's answer away."


def for_likeness(likeness: Likeness, a: Wording, b: Wording) -> str:
    if likeness.is_typo:
        return "The same but for the spelling of a word. That may be a typo, or another word or form."
    if likeness.case in _BY_CASE:
        return _BY_CASE[likeness.case]
    first, second = (set(wording.statements[0].words) for wording in (a, b))
    fewer, more = sorted(size_of(list(words)) for words in (first - second, second - first))
    if not more:
        return "The same words, in another order or with other cues."
    what = "passage" if a.is_passage else "pairs" if a.content.pairs else "sentence"
    how_many = "a word or two" if more <= _FEW_WORDS else "some words"
    same = f"{what} and answer{'s' * (len(a.content.gaps) > 1)}" if a.statements[0].asked else what
    return f"The same {same}, with {how_many} {'swapped' if fewer else 'added'}."


def _ways(a: Wording, b: Wording) -> list[str]:
    """In which two duplicates differ."""
    first, second = a.content, b.content
    right, wrong = (
        [[set(map(spoken, options(gap))) for gap in each.gaps] for each in (first, second)]
        for options in (lambda gap: (gap.answer, *gap.alternatives), lambda gap: gap.distractors)
    )
    framed_alike = (a.frame, a.hints, a.lead_in) == (b.frame, b.hints, b.lead_in)
    spaced = a.frame.replace(" ", "") == b.frame.replace(" ", "")
    ways = {
        "spaces" if spaced else "punctuation or capitals": a.frame != b.frame and a.prompt,
        "numbering or reading marks": framed_alike and spoken(first.text) != spoken(second.text),
        "the instruction": (a.lead_in, plain(first.instruction)) != (b.lead_in, plain(second.instruction)),
        "a hint": a.hints != b.hints and a.lead_in == b.lead_in,
        "the passage or picture": a.setting != b.setting,
        "whether it has options": first.is_chosen != second.is_chosen,
        "the wrong options": first.is_chosen == second.is_chosen and wrong[0] != wrong[1],
        "how the answer is written": right[0] != right[1],
    }
    return [way for way, holds in ways.items() if holds]


def _key(answer: str, also_required: tuple[str, ...]) -> str:
    return " + ".join([spoken(answer) or "nothing", *also_required])
