"""Exercises with the same words: whether they are one exercise, or contradict each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from os.path import commonprefix

from corpus.content import Content, Gap, spoken
from corpus.exercise_types import Sentence
from similarity.engine.findings.wording import Wording, words_in
from similarity.engine.findings.words import SLOT, plain, words_of

# An answer or a stem is stock from this many different questions on.
STOCK = 3

_ABOUT_THE_OPTIONS = re.compile(
    r"(?:all|none|both|neither)\b.* (?:these|above|them|options|answers)$"
    r"|(?:both )?[a-e] (?:and|und|et|y) [a-e]$|[a-e]$"
    r"|(?:alle|keine|toutes|aucune|todas|ninguna)\b.* (?:antworten|genannten|réponses|anteriores)"
)
_OPENS_A_SENTENCE = re.compile(rf"(?:^|[.!?:] )[\"¿¡–—\- ]*{SLOT}")
_SYMBOL = 3


class Stock:
    """The stems and answers that many questions share, which are no evidence."""

    def __init__(self, wordings: Iterable[Wording]) -> None:
        answers, stems = defaultdict(set), defaultdict(set)
        for wording in wordings:
            if wording.content.definition.sentence is Sentence.QUESTION:
                answer = " ".join(wording.statements[0].asked)
                answers[answer].add(wording.prompt)
                stems[wording.prompt].add(answer)
        self._answers = Counter({answer: len(prompts) for answer, prompts in answers.items()})
        self._stems = {stem for stem, own in stems.items() if len(own) >= STOCK}

    def has_stem(self, wording: Wording) -> bool:
        return wording.prompt in self._stems

    def leaves_it_to_the_options(self, wording: Wording) -> bool:
        """Whether the stem and the answer together do not tell which question this is."""
        if wording.content.definition.sentence is not Sentence.QUESTION:
            return False
        asked = wording.statements[0].asked
        return bool(_ABOUT_THE_OPTIONS.match(" ".join(asked))) or (self.has_stem(wording) and len(asked) < 3)


def prompt_of(wording: Wording) -> Hashable:
    """Only exercises for which this is equal can be duplicates or conflicts."""
    content = wording.content
    # Without a prompt of its own, as in an ordering task, the sentence is all that there is.
    return content.language, content.type, wording.prompt or wording.sentence


def key_of(wording: Wording) -> tuple[frozenset[str], ...]:
    """What is accepted in each gap."""
    content = wording.content
    if content.definition.sentence is Sentence.TEXT and not content.definition.has_one_key:
        return ()
    return tuple(_accepted(wording, gap) for gap in content.gaps)


def are_duplicates(a: Wording, b: Wording, stock: Stock) -> bool:
    """Of two with one prompt."""
    first, second = key_of(a), key_of(b)
    if len(first) != len(second) or not all(one & other for one, other in zip(first, second, strict=True)):
        return False
    if not (a.hints <= b.hints or b.hints <= a.hints) or _marks_wrong(a, b) or _marks_wrong(b, a):
        return False
    if a.content.type == "gap":
        return True
    if _setting(a.content) != _setting(b.content) and all(map(any, map(_setting, (a.content, b.content)))):
        return False
    if stock.leaves_it_to_the_options(a):
        return _wrong(a) == _wrong(b)
    # `Translate: …` and `Put into the past: …` are both lead-ins, but before a question they may be what is asked.
    return True


def contradict(a: Wording, b: Wording, stock: Stock, in_one_section: bool) -> bool:
    """Of two with one prompt: whether a learner could be marked right in one and wrong in the other."""
    if not a.content.definition.has_one_key or _shown(a) != _shown(b) or not a.prompt.strip(SLOT + " "):
        return False
    if all(one & other for one, other in zip(key_of(a), key_of(b), strict=True)):
        return False
    if a.content.is_chosen or b.content.is_chosen:
        marked = [_marks_wrong(a, b), _marks_wrong(b, a)]
        return all(marked) or (any(marked) and not stock.has_stem(a) and not _compares_options(a))
    if a.content.type == "truefalse":
        return True
    if stock.has_stem(a) or _prose(a.content) != _prose(b.content):
        return False
    # A section's topic is a cue: `Ich ___ (gehen)` has one key under Present and another under Past.
    return in_one_section or a.content.type != "gap" or (not a.hints and _differ_in_ending(a, b))


def classes_of(places: Sequence[int], wordings: Sequence[Wording], stock: Stock) -> list[list[int]]:
    """Exercises with one prompt, divided so that any two of a class are duplicates."""
    alike = defaultdict(list)
    for place in places:
        wording = wordings[place]
        alike[key_of(wording), wording.hints, _wrong(wording), _setting(wording.content)].append(place)
    by_answer: dict[str, list[tuple[list[int], list[int]]]] = defaultdict(list)
    classes = []
    for (key, *_), copies in alike.items():
        answers = sorted(key[0]) if key else [""]
        near = (each for answer in answers for each in by_answer[answer][-20:])
        for members, kinds in near:
            if all(are_duplicates(wordings[kind], wordings[copies[0]], stock) for kind in kinds[:20]):
                members += copies
                kinds.append(copies[0])
                break
        else:
            classes.append(copies)
            for answer in answers:
                by_answer[answer].append((copies, copies[:1]))
    return [sorted(members) for members in classes]


def _accepted(wording: Wording, gap: Gap) -> frozenset[str]:
    answers = frozenset(_comparable(wording, answer) for answer in (gap.answer, *gap.alternatives))
    return frozenset(["\n".join(sorted(answers))]) if getattr(gap, "all_required", False) else answers


def _comparable(wording: Wording, answer: str) -> str:
    """Capitals and punctuation count in a gap, a correction or a symbol, and where they tell the options apart."""
    answer = plain(spoken(answer))
    content = wording.content
    if content.type == "gap":
        return answer[:1].lower() + answer[1:] if _OPENS_A_SENTENCE.search(wording.frame) else answer
    loose = " ".join(words_of(answer))
    if content.definition.text_is_faulty or not loose or (len(answer) <= _SYMBOL and not content.is_chosen):
        return answer
    right = " ".join(words_of(words_in(content.gaps[0])))
    tells_apart = any(" ".join(words_of(plain(option))) == right for option in content.gaps[0].distractors)
    return answer if tells_apart else loose


def _wrong(wording: Wording) -> frozenset[str]:
    return frozenset(_comparable(wording, option) for gap in wording.content.gaps for option in gap.distractors)


def _marks_wrong(a: Wording, b: Wording) -> bool:
    """Whether `a` offers as wrong an answer that `b` accepts."""
    return any(
        _comparable(a, option) in theirs - own
        for gap, own, theirs in zip(a.content.gaps, key_of(a), key_of(b), strict=False)
        for option in gap.distractors
    )


def _compares_options(wording: Wording) -> bool:
    """`Which of these is the highest?` has another key for each set of options."""
    return bool(re.search(r"\bof (?:these|the following)\b|\bwhich one\b", wording.prompt))


def _setting(content: Content) -> tuple[str, tuple[str, ...]]:
    return " ".join(words_of(plain(content.context))), content.media


def _shown(wording: Wording) -> Hashable:
    """All that tells a learner what to answer. A capital or a comma may be the very thing that is asked about."""
    content = wording.content
    told = " ".join(words_of(plain(f"{content.instruction} {wording.lead_in}")))
    return wording.frame.rstrip(". 。"), wording.hints, told, _setting(content)


def _prose(content: Content) -> list[str]:
    """Carried text, such as a translation, may be shown as a cue."""
    return [value for _, value in sorted(content.extra.items()) if isinstance(value, str) and " " in value]


def _differ_in_ending(a: Wording, b: Wording) -> bool:
    pairs = zip(a.content.gaps, b.content.gaps, strict=True)
    return all(len(commonprefix([one.answer, other.answer])) >= min(2, len(one.answer)) for one, other in pairs)
