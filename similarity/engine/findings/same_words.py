"""Exercises with the same words: whether they are one exercise, or contradict each other."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from os.path import commonprefix

from corpus.content import Gap, spoken
from corpus.copies import cues_clash
from corpus.exercise_types import Sentence
from similarity.engine.findings.wording import Wording
from similarity.engine.findings.words import SLOT, plain, size_of, words_of

# A stem is stock where it has this many different answers, or has two and fewer words than a telling one.
_STOCK, _TELLING_STEM = 3, 2
# So many different forms of one exercise, or keys for one prompt, are compared with each other.
_FORMS = 30
# Capitals tell such short answers apart: Co and CO.
_SYMBOL = 3
_OPENS_A_SENTENCE = re.compile(rf"(?:^|[.!?:] )[\"¿¡–—\- ]*{SLOT}")
_COMPARES_OPTIONS = re.compile(r"\bof (?:these|the following)\b|\bwhich one\b")


def prompt_of(wording: Wording) -> Hashable:
    """Only exercises for which this is equal can be duplicates or conflicts."""
    content = wording.content
    return content.language, content.type, wording.prompt or " ".join(wording.statements[0].words)


class Key:
    """What an exercise accepts and what it marks wrong, gap by gap."""

    def __init__(self, wording: Wording) -> None:
        self.wording, self.content = wording, wording.content
        gaps = self.content.gaps if self.content.definition.needs_answer else ()
        self._is_exact = self._every_letter_counts()
        self.right = tuple(map(self._accepted, gaps))
        self.wrong = tuple(frozenset(map(self._comparable, gap.distractors)) for gap in gaps)

    @cached_property
    def shown(self) -> Hashable:
        """All that tells a learner what to answer. A capital or a comma may be the very thing that is asked about."""
        wording = self.wording
        told = " ".join(words_of(plain(f"{self.content.instruction} {wording.lead_in}")))
        return wording.frame.rstrip(". 。"), wording.hints, told, wording.setting

    def agrees_with(self, other: "Key") -> bool:
        return len(self.right) == len(other.right) and all(map(frozenset.intersection, self.right, other.right))

    def marks_wrong(self, other: "Key") -> bool:
        """Whether it offers as wrong an answer that the other accepts."""
        return any(
            wrong & theirs - own for wrong, own, theirs in zip(self.wrong, self.right, other.right, strict=False)
        ) or any(
            gap.all_required and wrong & {*map(other._comparable, (its.answer, *its.alternatives))}
            for wrong, gap, its in zip(self.wrong, self.content.gaps, other.content.gaps, strict=False)
        )

    def _every_letter_counts(self) -> bool:
        """Capitals and punctuation count in a gap, a correction or a symbol, and where they tell options apart."""
        definition, gap = self.content.definition, self.content.gaps[0]
        if definition.has_gaps or definition.text_is_faulty:
            return True
        right = words_of(plain(gap.answer))
        if not gap.distractors:
            return not right or len(gap.answer) <= _SYMBOL
        return any(words_of(plain(option)) == right for option in gap.distractors)

    def _accepted(self, gap: Gap) -> frozenset[str]:
        answers = frozenset(map(self._comparable, (gap.answer, *gap.alternatives)))
        return frozenset(["\n".join(sorted(answers))]) if gap.all_required else answers

    def _comparable(self, answer: str) -> str:
        answer = plain(spoken(answer))
        if not self._is_exact:
            return " ".join(words_of(answer))
        return answer[:1].lower() + answer[1:] if _OPENS_A_SENTENCE.search(self.wording.frame) else answer


class Prompt:
    """The exercises that have one prompt, by their places."""

    def __init__(self, wordings: dict[int, Wording]) -> None:
        known: dict[Hashable, Key] = {}
        self.keys = {}
        for place, wording in wordings.items():
            if (same := (wording.content, wording.hints)) not in known:
                known[same] = Key(wording)
            self.keys[place] = known[same]
        keys, words = len({key.right for key in known.values()}), self.keys[place].wording.statements[0].given
        self._is_stock = keys >= _STOCK or (keys > 1 and size_of(list(filter(str.isalnum, words))) < _TELLING_STEM)

    def duplicates(self) -> list[list[int]]:
        """Divided so that any two of a list are duplicates."""
        copies = defaultdict(list)
        for place, key in self.keys.items():
            copies[key.right, key.wrong, key.wording.hints, key.wording.setting].append(place)
        by_answer: dict[str, list[tuple[list[int], list[Key]]]] = defaultdict(list)
        lists = []
        for places in copies.values():
            key = self.keys[places[0]]
            answers = sorted(key.right[0]) if key.right else [""]
            for members, forms in (each for answer in answers for each in by_answer[answer][-_FORMS:]):
                if all(self.are_duplicates(form, key) for form in forms[:_FORMS]):
                    members += places
                    forms.append(key)
                    break
            else:
                lists.append(places)
                entry = places, [key]
                for answer in answers:
                    by_answer[answer].append(entry)
        return [sorted(members) for members in lists]

    def conflicts(self, sections: Sequence[Hashable]) -> Iterator[list[int]]:
        """Each list has an exercise, and those that contradict it."""
        alike: dict[Hashable, dict[tuple[Hashable, ...], int]] = defaultdict(dict)
        for place, key in self.keys.items():
            alike[key.shown].setdefault((key.right, key.wrong, sections[place]), place)
        for forms in alike.values():
            opposed = defaultdict(list)
            for a, b in combinations(_each_key_first(forms), 2):
                if self.contradict(self.keys[a], self.keys[b], sections[a] == sections[b]):
                    opposed[a].append(b)
                    opposed[b].append(a)
            listed: set[int] = set()
            for first in sorted(opposed, key=lambda place: (-len(opposed[place]), place)):
                if first not in listed:
                    listed.update(members := [first, *sorted(opposed[first])])
                    yield members

    def are_duplicates(self, a: Key, b: Key) -> bool:
        if not a.agrees_with(b) or a.marks_wrong(b) or b.marks_wrong(a):
            return False
        first, second = a.wording, b.wording
        if not (first.hints <= second.hints or second.hints <= first.hints) or cues_clash(a.content, b.content):
            return False
        if a.content.definition.sentence in (Sentence.FILLED, Sentence.ANSWER):
            return True
        # A question is another question when it is about another passage, or when its options say what it is about.
        if first.setting and second.setting and first.setting != second.setting:
            return False
        is_open = self._is_stock and len(first.statements) == 1
        return a.wrong == b.wrong or not (is_open or first.is_about_its_options)

    def contradict(self, a: Key, b: Key, in_one_section: bool) -> bool:
        """Whether a learner could be marked right in one and wrong in the other."""
        definition, prompt = a.content.definition, a.wording.prompt
        if not definition.has_one_key or a.shown != b.shown or a.agrees_with(b) or not prompt.strip(SLOT + " "):
            return False
        if definition.fixed_answers:
            return True
        if a.content.is_chosen or b.content.is_chosen:
            marked = [a.marks_wrong(b), b.marks_wrong(a)]
            if self._is_stock and not definition.has_gaps:
                return all(marked) and _options(a) == _options(b)
            # `Which of these is the highest?` has another key for each set of options.
            return all(marked) or (any(marked) and not _COMPARES_OPTIONS.search(prompt))
        if (self._is_stock and not definition.has_gaps) or _prose(a) != _prose(b):
            return False
        # A section's topic is a cue: `Ich ___ (gehen)` has one key under Present and another under Past.
        return in_one_section or not definition.has_gaps or (not a.wording.hints and _differ_in_ending(a, b))


def _each_key_first(forms: dict[tuple[Hashable, ...], int]) -> list[int]:
    """A few places, among which no key is left out for the sake of another's many copies."""
    firsts = {right: place for (right, *_), place in reversed(forms.items())}
    return list(dict.fromkeys([*sorted(firsts.values()), *forms.values()]))[:_FORMS]


def _options(key: Key) -> list[frozenset[str]]:
    return list(map(frozenset.union, key.right, key.wrong))


def _prose(key: Key) -> list[str]:
    """Carried text, such as a translation, may be shown as a cue."""
    return [value for _, value in sorted(key.content.extra.items()) if isinstance(value, str) and " " in value]


def _differ_in_ending(a: Key, b: Key) -> bool:
    """`dem` and `den`, or `ein` and `einen`, but not `der` and `dein`."""
    pairs = ([one.answer, other.answer] for one, other in zip(a.content.gaps, b.content.gaps, strict=True))
    stems = ((len(commonprefix(pair)), max(map(len, pair))) for pair in pairs)
    return all(length - stem <= min(2, max(stem - 1, 0)) for stem, length in stems)
