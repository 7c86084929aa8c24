"""The forms that a section teaches, and a suggestion for them from its answers and its title."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import orjson

from corpus.content import Content, spoken
from similarity.engine.language.grammar import morph_bits
from similarity.engine.language.tags import Tags
from similarity.engine.pairs.lexicon import POLITE
from similarity.engine.planning.answers import AUXILIARY, ENDING, NOTHING, PHRASE, Answer

# Classes with more members than a section could list, and their names in a sentence.
OPEN_CLASSES = {
    "noun": "nouns",
    "verb": "verbs",
    "participle": "participles",
    "adjective": "adjectives",
    "comparative": "comparatives",
    "number": "numbers",
}
CLASSES = OPEN_CLASSES | {
    "adverb": "adverbs",
    "preposition": "prepositions",
    "conjunction": "conjunctions",
    "determiner": "articles and determiners",
    "pronoun": "pronouns",
}
MOST_FORMS = 60

# Taggers mix these up, and one grammar point often spans them.
_GROUPS = {"pronoun": "determiner", NOTHING: "determiner", AUXILIARY: "verb", ENDING: "adjective"}
# What a tagger's class often turns out to be, in a section on that other class.
_MAY_BE = {
    "verb": ("participle",),
    "adjective": ("participle", "comparative"),
    "adverb": ("adjective", "comparative"),
    "noun": ("comparative",),
    "name": ("noun",),
    ENDING: ("adjective", "verb", "noun"),
}
_MOST_SUGGESTED = 24
_FEWEST_ANSWERS, _ENOUGH_TO_TELL = 3, 8
# The two commonest groups hold this share of a section that has one point. A smaller group than the next is a stray.
_FOCUSED, _STRAY = 0.75, 0.2
_ONE_CASE = 0.75
_STEM = 4
_CASES = [morph_bits(f"Case={case}") for case in ("Nom", "Acc", "Dat", "Gen")]
_LIST_SIGN = r"\s*[,/&]\s*(?:(?:and|or|und|oder)\s+)?|\s+(?:vs\.?|and|or|und|oder|y|et|ou)\s+"
_LIST_IN_TITLE = re.compile(rf"[\w']+(?:(?:{_LIST_SIGN})[\w']+)+")


@dataclass(frozen=True)
class Syllabus:
    """Single `forms`, of which "" is the empty answer, and whole word `classes`. A section of facts has neither."""

    forms: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    # The forms that somebody named: the planner, or the author in the section's title.
    named: tuple[str, ...] = ()
    # False where most answers occur once, so that the section has shown only a sample of its forms.
    is_whole: bool = True
    is_suggested: bool = True

    def __bool__(self) -> bool:
        return bool(self.forms or self.classes)

    @staticmethod
    def written(forms: Iterable[str], classes: Iterable[str]) -> "Syllabus":
        """As a planner sets it. A word for nothing, such as a dash, is the empty answer."""
        distinct = tuple(dict.fromkeys(map(spoken, forms)))
        return Syllabus(distinct, tuple(dict.fromkeys(classes)), distinct, is_suggested=False)

    def to_json(self) -> str:
        """What `Section.syllabus` holds."""
        return orjson.dumps({"forms": self.forms, "classes": self.classes}).decode()

    def form_of(self, text: str) -> str | None:
        """Capitals count only between forms that differ in nothing else, such as `sie` and `Sie`."""
        return self._spellings.get(text, self._spellings.get(text.lower()))

    def class_of(self, answer: Answer) -> str | None:
        word_class = "verb" if answer.word_class == AUXILIARY else answer.word_class
        return next((name for name in (word_class, *_MAY_BE.get(answer.word_class, ())) if name in self.classes), None)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {form.lower(): form for form in self.forms} | {form: form for form in self.forms}


def syllabus_of(
    contents: Sequence[Content], tags: Tags, answers: Sequence[Answer], title: str, stored: str
) -> Syllabus:
    """What the planner wrote, or else a suggestion."""
    if stored:
        return Syllabus.written(**orjson.loads(stored))
    in_gaps = [answer for answer in answers if answer.is_in_gap]
    if len(in_gaps) >= _FEWEST_ANSWERS and 3 * len({answer.row for answer in in_gaps}) >= len(contents):
        counts, classes = _from_gaps(in_gaps, tags)
    else:
        counts, classes = _from_questions(answers, len(contents)), []
    named = _named_in_title(title, counts, contents) if counts else []
    singles = sum(count == 1 and form not in named for form, count in counts.items())
    forms = tuple(dict.fromkeys([*sorted(counts, key=lambda form: (-counts[form], form)), *named]))
    is_whole = counts.keys() <= set(named) or counts.total() >= max(3 * singles + 1, _ENOUGH_TO_TELL)
    return Syllabus(forms, tuple(classes), tuple(named), is_whole=bool(counts) and is_whole and not classes)


def _from_gaps(answers: Sequence[Answer], tags: Tags) -> tuple[Counter[str], list[str]]:
    uses = _by_spelling(answers, tags.languages[answers[0].row])
    class_of = {text: _commonest(answer.word_class for answer in some) for text, some in uses.items()}
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for text, word_class in class_of.items():
        groups[_GROUPS.get(word_class, word_class)][text] = len(uses[text])
    largest = sorted(groups, key=lambda group: (-groups[group].total(), group))[:2]
    if sum(groups[group].total() for group in largest) < _FOCUSED * len(answers):
        return Counter(), []

    forms: Counter[str] = Counter()
    classes = []
    for group, counts in groups.items():
        if group not in largest or counts.total() < max(_STRAY * len(answers), 2):
            forms.update({text: count for text, count in counts.items() if count >= max(3, len(answers) / 10)})
        elif _is_small_set(counts) and group != "number":
            forms.update(counts)
        elif group in OPEN_CLASSES:
            small = {text: count for text, count in counts.items() if class_of[text] in (AUXILIARY, ENDING)}
            if 3 * sum(small.values()) >= 2 * counts.total() and len(small) <= _MOST_SUGGESTED:
                # Beside participles, a verb that is no auxiliary is a participle that the tagger missed.
                forms.update(small if "participle" in largest else counts)
            else:
                classes.append(group)
        elif group not in ("", "name", PHRASE) and len(counts) <= _MOST_SUGGESTED:
            forms.update(counts)
        elif group in CLASSES:
            classes += sorted({class_of[text] for text in counts} & CLASSES.keys())
    for text in _in_another_case({text: uses[text] for text in forms}, tags):
        del forms[text]
    return forms, classes


def _by_spelling(answers: Sequence[Answer], language: str) -> dict[str, list[Answer]]:
    """Under the commonest spelling, since capitals make another form only in a polite address."""
    polite = POLITE.get(language, "").split()
    folded = defaultdict(list)
    for answer in answers:
        folded[answer.text if answer.text.lower() in polite else answer.text.lower()].append(answer)
    return {_commonest(answer.text for answer in some): some for some in folded.values()}


def _from_questions(answers: Sequence[Answer], size: int) -> Counter[str]:
    """Only prompts such as `Lehrer` → `der`, where nearly all share a few answers."""
    counts = Counter(answer.text for answer in answers)
    is_drill = counts.total() >= max(_FOCUSED * size, 1) and counts.total() >= 3 * len(counts) and _is_small_set(counts)
    return counts if is_drill and not any(map(str.isdigit, "".join(counts))) else Counter()


def _is_small_set(counts: Counter[str]) -> bool:
    singles = sum(count == 1 for count in counts.values())
    return len(counts) <= _MOST_SUGGESTED and 4 * singles <= counts.total() and counts.total() >= 2.5 * len(counts)


def _in_another_case(uses: dict[str, list[Answer]], tags: Tags) -> list[str]:
    """In a section on one case, a lone answer in another is a slip or an aside."""
    morphs = {
        text: [tags.morph.item(answer.last - 1) for answer in some] for text, some in uses.items() if text and some
    }
    with_case = [morph for some in morphs.values() for morph in some if morph & sum(_CASES)]
    for case in _CASES if len(with_case) > _FEWEST_ANSWERS else ():
        if sum(bool(morph & case) for morph in with_case) >= _ONE_CASE * len(with_case):
            return [text for text, some in morphs.items() if len(some) == 1 and some[0] & (sum(_CASES) - case)]
    return []


def _named_in_title(title: str, answers: Iterable[str], contents: Sequence[Content]) -> list[str]:
    """The members of a list such as `for, since, yet and already`, where the exercises bear the list out."""
    lists = [re.split(_LIST_SIGN, found) for found in _LIST_IN_TITLE.findall(title.lower())]
    if not lists:
        return []
    spellings = {answer.lower(): answer for answer in answers}
    offered = {spoken(wrong).lower() for content in contents for gap in content.gaps for wrong in gap.distractors}
    named = []
    for words in lists:
        if right := sum(word in spellings for word in words):
            # A list's ends may be parts of longer phrases, as in `the or no article`.
            inner = words[1:-1] if right > 1 else []
            ends = [word for word in words if right > 1 and _stands_alone(word, title.lower())]
            named += [word for word in words if word in spellings or word in offered or word in (*inner, *ends)]
    # `dein` in a title stands for `deine` too.
    stems = {word for word in named if len(word) >= _STEM and any(answer.startswith(word) for answer in spellings)}
    return [spellings.get(word, word) for word in named if word in spellings or word not in stems]


def _stands_alone(word: str, title: str) -> bool:
    return bool(re.search(rf"(?:^[\d. ]*|[:(—–]\s*|{_LIST_SIGN}){re.escape(word)}(?:$|\s*[:)—–]|{_LIST_SIGN})", title))


def _commonest(values: Iterable[str]) -> str:
    some = list(values)
    return some[0] if len(some) == 1 else max(sorted(set(some), reverse=True), key=some.count)
