"""Whether a row says the same as an exercise, is an edit of it, or has nothing to do with it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from rapidfuzz.distance import OSA, Indel
from rapidfuzz.process import extract

from corpus.content import Content, normalise
from corpus.formats.records import Problem, Record
from corpus.importing.snapshot import Stored
from corpus.plain_text import UNSPACED

_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_MOST_WORDS = 0.6
# Past this many exercises, a row is held only against those that have its rarest words, which keeps the work linear.
_POOL = 100
_CLOSEST = 5


def wording(content: Content) -> str:
    """What stays the same when an exercise passes through another format."""
    return normalise(content.inline)


def is_same(content: Content, stored: Stored) -> bool:
    base = stored.base
    if (content.text, content.gaps, content.pairs) == (base.text, base.gaps, base.pairs):
        return True
    return wording(content) in (wording(base), wording(stored.content))


def is_typo(content: Content, stored: Stored) -> bool:
    """At most one character in ten differs."""
    text = wording(content)
    slack = max(1, len(text) // 10)
    return any(OSA.distance(text, wording(known), score_cutoff=slack) <= slack for known in _texts(stored))


def is_alike(content: Content, stored: Stored) -> bool:
    return _shared_words(content, stored) > _MOST_WORDS or is_typo(content, stored)


def closest_pairs(rows: Mapping[int, Record], exercises: Sequence[Stored]) -> dict[int, Stored]:
    """Each row's exercise, where one is alike. The closest pairs are taken first, and of equals those with one id."""
    if not rows or not exercises:
        return {}
    copies = defaultdict(list)
    for exercise in exercises:
        for text in {wording(known) for known in _texts(exercise)}:
            copies[text].append(exercise)
    index, by_id = _WordIndex(list(copies)), {each.source_id: each for each in exercises if each.source_id}
    found: list[tuple[float, int, list[Stored]]] = []
    for number, row in rows.items():
        text = wording(row.content)
        near = extract(text, index.sharing(text), scorer=Indel.normalized_similarity, limit=_CLOSEST)
        groups = [copies[other] for other, _, _ in near] + ([[by_id[row.id]]] if row.id in by_id else [])
        for group in groups:
            stored, has_its_id = group[0], bool(row.id) and row.id == group[0].source_id
            # A new sentence must not vanish into a retired one of the same pattern.
            if (is_alike if stored.is_active or has_its_id else is_typo)(row.content, stored):
                closeness = max(Indel.normalized_similarity(text, wording(known)) for known in _texts(stored))
                found.append((-_shared_words(row.content, stored) - closeness - has_its_id / 1000, number, group))
    pairs, taken = dict[int, Stored](), set[Stored]()
    for _, number, group in sorted(found, key=lambda entry: entry[:2]):
        while group and group[0] in taken:
            del group[0]
        if group and number not in pairs:
            taken.add(pairs.setdefault(number, group[0]))
    return pairs


def damaged(problems: Sequence[Problem], exercises: Sequence[Stored]) -> set[Stored]:
    """Those that these bad rows may be: by their words, else by their id. Any, if nothing of a row can be made out."""
    if not problems or not all(problem.cells for problem in problems):
        return set(exercises if problems else ())
    by_text = defaultdict(list)
    for exercise in exercises:
        by_text[exercise.base.text].append(exercise)
    index, by_id = _WordIndex(list(by_text)), {each.source_id: each for each in exercises if each.source_id}
    found: set[Stored] = set()
    for problem in problems:
        said = " ".join(problem.cells)
        words = set(_words(said))
        shares = {text: _share_in(words, text) for text in index.sharing(said)}
        if (best := max(shares.values(), default=0)) > _MOST_WORDS:
            found.update(each for text, share in shares.items() if share == best for each in by_text[text])
        else:
            found.update(by_id[cell] for cell in problem.cells if cell in by_id)
    return found


class _WordIndex:
    def __init__(self, texts: list[str]) -> None:
        self.texts, self.by_word = texts, defaultdict(list)
        for text in texts if len(texts) > _POOL else ():
            for word in set(_words(text)):
                self.by_word[word].append(text)

    def sharing(self, text: str) -> list[str]:
        if len(self.texts) <= _POOL:
            return self.texts
        holders = sorted((self.by_word.get(word, []) for word in dict.fromkeys(_words(text))), key=len)
        return list(dict.fromkeys(islice(chain.from_iterable(holders), _POOL)))


def _texts(stored: Stored) -> Iterator[Content]:
    yield stored.base
    if stored.content is not stored.base:
        yield stored.content


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _telling_words(content: Content) -> list[str]:
    """Many questions share a stem such as "Which is right?", so there the options count too."""
    options = () if content.type == "gap" else sorted(wrong for gap in content.gaps for wrong in gap.distractors)
    return _words(" ".join([wording(content), *options]))


def _shared_words(content: Content, stored: Stored) -> float:
    words = _telling_words(content)
    return max(Indel.normalized_similarity(words, _telling_words(known)) for known in _texts(stored)) if words else 0


def _share_in(words: set[str], text: str) -> float:
    own = _words(text)
    return sum(word in words for word in own) / len(own) if own else 0
