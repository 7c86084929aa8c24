"""Where a section lacks variety in what an author can vary. The answers are no part of that: they are its point."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from corpus.content import Content
from corpus.exercise_types import Sentence
from corpus.plain_text import UNSPACED
from similarity.engine.arrays import owners
from similarity.engine.language.grammar import pos_code
from similarity.engine.language.tags import Tags, word_hash
from similarity.engine.planning.answers import Answer
from similarity.engine.planning.slots import word_at
from similarity.engine.planning.syllabus import Syllabus

# A frame is this many words in the same places within reach of the gap. The answer may be one of them.
_FRAME_WORDS, _REACH = 3, 3
_ONE_SHAPE = 0.7
_FACTS = ("noun", "name", "number")
_NOUN, _VERB = pos_code("NOUN"), pos_code("VERB")
_WORDS_NAMED = 6
_REPEATS, _WORD_SHARE = 4, 0.2
# In passages any common word turns up in many of the texts, so a word must also be this share of all words.
_WORD_DENSITY = 0.015
_MOST, _ENOUGH_TO_TELL = 0.85, 12
# Grammar fixes the place of a verb or a conjunction, but the phrase around one of these can move.
_MOVABLE = ("determiner", "preposition", "noun", "nothing")
_ENOUGH_OF_A_FORM, _FEW_FORMS = 5, 4
_STEM = 5

# The place of a word, counted from the gap, and its hash.
Placed = tuple[int, int]


class Count(NamedTuple):
    label: str
    exercises: int


class Drill(NamedTuple):
    """Too many exercises in one frame. `members` has those most worth keeping first, and `room` of them may stay."""

    frame: str
    words: list[Placed]
    members: list[int]
    room: int

    def fits(self, placed: Collection[Placed]) -> bool:
        return sum((place, word) in placed for place, word in self.words) >= _FRAME_WORDS


class Length(NamedTuple):
    """In words."""

    shortest: int
    longest: int
    exercises: int

    def __str__(self) -> str:
        return f"{self.shortest} or {self.longest} words" if self.shortest < self.longest else f"{self.longest} words"


class Shortage(NamedTuple):
    """A form that is the answer in too few exercises."""

    form: str
    exercises: int
    lacking: int


@dataclass(frozen=True, slots=True)
class Variety:
    """Each field is empty where the section has nothing to mend. The drills' members are rows, or ids once stored."""

    drills: Sequence[Drill] = ()
    shortages: Sequence[Shortage] = ()
    # Nouns and verbs that keep coming back.
    words: Sequence[Count] = ()
    # The length and the place of the gap that nearly all have.
    length: Length | None = None
    place: Count | None = None

    def renamed(self, names: Sequence[int] | Mapping[int, int]) -> "Variety":
        """From rows to ids, or back."""
        drills = [drill._replace(members=[names[one] for one in drill.members]) for drill in self.drills]
        return replace(self, drills=drills)

    def to_json(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name))}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Variety":
        return Variety(
            [Drill(*drill) for drill in stored.get("drills", ())],
            [Shortage(*shortage) for shortage in stored.get("shortages", ())],
            [Count(*word) for word in stored.get("words", ())],
            Length(*stored["length"]) if "length" in stored else None,
            Count(*stored["place"]) if "place" in stored else None,
        )

    def spare(self, repeats: Collection[int], fixed: Collection[int], originals: Collection[int]) -> set[int]:
        """The members for which the drills have no room once the `repeats` are gone.

        Those that are `fixed` take up room first, and then the `originals` for which repeats go.
        """
        spare: set[int] = set()
        for drill in self.drills:
            members = sorted(
                (one for one in drill.members if one not in repeats),
                key=lambda one: (one not in fixed, one not in originals),
            )
            spare.update(one for one in members[drill.room :] if one not in fixed)
        return spare


def variety_of(
    contents: Sequence[Content], tags: Tags, answers: Sequence[Answer], syllabus: Syllabus, title: str
) -> Variety:
    alone = _single_gaps(answers)
    return Variety(
        _drills(tags, alone, syllabus),
        _shortages(answers, syllabus),
        _words(contents, tags, answers, title),
        _length(tags, alone),
        _place(tags, alone),
    )


def _single_gaps(answers: Sequence[Answer]) -> list[Answer]:
    """The answers of the exercises that have one gap."""
    gaps = Counter(answer.row for answer in answers)
    return [answer for answer in answers if answer.is_in_gap and gaps[answer.row] == 1]


def placed_words(tags: Tags, answer: Answer) -> list[Placed]:
    start = max(answer.first - _REACH, tags.offsets.item(answer.row))
    stop = min(answer.last + _REACH, tags.offsets.item(answer.row + 1))
    words, is_word = tags.words[start:stop].tolist(), tags.is_word[start:stop].tolist()
    first, last = answer.first - start, answer.last - start
    if "'" in (text := tags.texts[answer.row]):
        # The tagger's `n't` or `'s` is no word of its own to an author.
        spans = zip(tags.starts[start:stop].tolist(), tags.stops[start:stop].tolist(), strict=True)
        is_word = [own and "'" not in text[a:b] for own, (a, b) in zip(is_word, spans, strict=True)]
    # Hashes are cut to what JSON holds exactly.
    return [
        *((place - first, words[place] >> 16) for place in range(first) if is_word[place]),
        (0, sum(words[first:last]) % 2**64 >> 16),
        *((place - last + 1, words[place] >> 16) for place in range(last, len(words)) if is_word[place]),
    ]


def lengths_of(tags: Tags) -> np.ndarray:
    """In words as spaces part them, so a script without spaces has no lengths to speak of."""
    return np.array([text.count(" ") + 1 for text in tags.texts], int)


def place_of(tags: Tags, answer: Answer) -> str:
    before = tags.is_word[tags.offsets.item(answer.row) : answer.first].any()
    after = tags.is_word[answer.last : tags.offsets.item(answer.row + 1)].any()
    return "" if before == after else "at the very end" if before else "at the very start"


def _drills(tags: Tags, answers: Sequence[Answer], syllabus: Syllabus) -> list[Drill]:
    crowd = max(5, int(min(len(tags) / 10, 6 + len(tags) / 50)))
    if len(answers) < crowd:
        return []
    placed = {answer: placed_words(tags, answer) for answer in answers}
    counts = Counter(word for words in placed.values() for word in words)
    frames = defaultdict(list)
    for answer, words in placed.items():
        for frame in combinations([word for word in words if counts[word] >= crowd], _FRAME_WORDS):
            frames[frame].append(answer)
    drills, taken = [], set[Answer]()
    for members in sorted((some for some in frames.values() if len(some) >= crowd), key=len, reverse=True):
        if len(members := [answer for answer in members if answer not in taken]) >= crowd:
            taken.update(members)
            if _are_a_drill(tags, members):
                shared = sorted(set.intersection(*(set(placed[answer]) for answer in members)))
                forms = {syllabus.form_of(answer.text) for answer in members} - {None}
                room = max(3, crowd // 2, len(forms))
                if room < len(members):
                    drills.append(Drill(_frame(tags, members[0], shared), shared, _best_first(tags, members), room))
    return drills


def _are_a_drill(tags: Tags, members: Sequence[Answer]) -> bool:
    # One frame around many facts or many words to learn is a way of asking, and no fault.
    if 2 * sum(answer.word_class in _FACTS for answer in members) >= len(members) or _are_prompts(tags, members):
        return False
    # In sentences of all lengths the frame is the construction that is taught, such as `there seem to be`.
    lengths = np.array([tags.offsets[answer.row + 1] - tags.offsets[answer.row] for answer in members])
    return bool(np.mean(abs(lengths - np.median(lengths)) <= 1) >= _ONE_SHAPE)


def _are_prompts(tags: Tags, members: Sequence[Answer]) -> bool:
    """As in `The past tense of go is ___` or `Artikel von Lehrer: ___`, where the one word that changes is the task."""
    return all(place_of(tags, answer) == "at the very end" for answer in members) and (
        len({answer.text for answer in members}) > len(members) / 2
        or not any(tags.is_word.item(answer.first - 1) for answer in members)
    )


def _frame(tags: Tags, answer: Answer, shared: Sequence[Placed]) -> str:
    """`mit [dem] … nach`"""
    places = {place for place, _ in shared}
    parts = []
    for place in range(min(0, *places), max(0, *places) + 1):
        if not place:
            parts.append(f"[{answer.text}]" if 0 in places else "___")
        elif place in places:
            token = answer.first + place if place < 0 else answer.last + place - 1
            parts.append(word_at(tags, tags.texts[answer.row], token).text)
        elif parts[-1] != "…":
            parts.append("…")
    return " ".join(parts)


def _best_first(tags: Tags, members: Sequence[Answer]) -> list[int]:
    """One for each answer, and then the rest, each time by how few of the others have their words."""
    words = {one: set(tags.words[tags.offsets[one.row] : tags.offsets[one.row + 1]].tolist()) for one in members}
    counts = Counter(word for some in words.values() for word in some)
    ranked = sorted(members, key=lambda one: -round(sum(1 / counts[word] for word in sorted(words[one])), 6))
    firsts = {one.text: one for one in reversed(ranked)}
    return [one.row for one in sorted(ranked, key=lambda one: firsts[one.text] != one)]


def _shortages(answers: Iterable[Answer], syllabus: Syllabus) -> list[Shortage]:
    """A form is short with less than a third of an even share, and is then brought up to half of one."""
    if not syllabus.forms:
        return []
    counts = Counter(form for _, form in {(answer.row, syllabus.form_of(answer.text)) for answer in answers})
    even = sum(counts[form] for form in syllabus.forms) / len(syllabus.forms)
    return [
        Shortage(form, counts[form], max(min(round(even / 2), _ENOUGH_OF_A_FORM) - counts[form], 1))
        for form in syllabus.forms
        if not counts[form] or counts[form] < min(even / 3, _ENOUGH_OF_A_FORM)
        # One answer among many forms is too little to hold a section to.
        if form in syllabus.named or counts[form] > 1 or len(syllabus.forms) <= _FEW_FORMS
    ]


def _words(contents: Sequence[Content], tags: Tags, answers: Sequence[Answer], title: str) -> list[Count]:
    """Without the words of questions, where they name the subject, and without the title's words and the answers."""
    is_sentence = np.array([each.definition.sentence in (Sentence.FILLED, Sentence.ANSWER) for each in contents], bool)
    rows = owners(tags.offsets)
    tokens = np.flatnonzero(np.isin(tags.pos, (_NOUN, _VERB)) & (tags.stops - tags.starts > 1) & is_sentence[rows])
    limit = max(_REPEATS, _WORD_SHARE * len(tags), _WORD_DENSITY * tags.is_word.sum())
    words, counts = np.unique(tags.words[tokens], return_counts=True)
    if not len(common := words[counts >= limit]):
        return []
    asked = set(map(word_hash, {answer.text for answer in answers}))
    found = []
    for word in common.tolist():
        places = [token for token in tokens[tags.words[tokens] == word].tolist() if not _is_speaker(tags, rows, token)]
        if word not in asked and (count := len(set(rows[places].tolist()))) >= limit:
            text = word_at(tags, tags.texts[rows[places[0]]], places[0]).text
            # Where words are not spaced, a verb's token is only its stem.
            is_stem = tags.pos[places[0]] == _VERB and re.search(f"[{UNSPACED}]", text)
            if not is_stem and text.lower()[:_STEM] not in title.lower():
                found.append(Count(text, count))
    return sorted(found, key=lambda each: (-each.exercises, each.label))[:_WORDS_NAMED]


def _is_speaker(tags: Tags, rows: np.ndarray, token: int) -> bool:
    """As `Katze` in `die Katze: Wo ist meine Brille?`"""
    return tags.texts[rows[token]].startswith(":", tags.stops.item(token))


def _length(tags: Tags, answers: Sequence[Answer]) -> Length | None:
    """The fullest band of two lengths, among sentences with one gap. Bare prompts are short on purpose."""
    if len(answers) < max(_ENOUGH_TO_TELL, _MOST * len(tags)):
        return None
    lengths = np.sort(lengths_of(tags)[[answer.row for answer in answers]])
    counts = lengths.searchsorted(lengths + 1, "right") - np.arange(len(lengths))
    first, count = int(counts.argmax()), int(counts.max())
    shortest, longest = int(lengths[first]), int(lengths[first + count - 1])
    return Length(shortest, longest, count) if count >= _MOST * len(tags) and shortest > _REACH else None


def _place(tags: Tags, answers: Sequence[Answer]) -> Count | None:
    if len(answers) < _ENOUGH_TO_TELL:
        return None
    lengths = lengths_of(tags)
    movable = [
        answer
        for answer in answers
        if answer.word_class in _MOVABLE and lengths[answer.row] > _REACH and not tags.texts[answer.row].endswith("?")
    ]
    if len(movable) < _MOST * len(tags) or _are_prompts(tags, movable):
        return None
    place, count = Counter(place_of(tags, answer) for answer in movable).most_common(1)[0]
    return Count(place, count) if place and count >= _MOST * len(tags) else None
