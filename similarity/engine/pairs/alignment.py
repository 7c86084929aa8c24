"""The wording that two texts share, and where it stands in each as its author wrote it."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import groupby

from corpus.content import normalise
from corpus.plain_text import UNSPACED

# Accents, vowel signs, points and invisible joiners are inside words, though `\w` does not match them.
_MARKS = (
    "\u0300-\u036f\u0591-\u05bd\u05bf-\u05c2\u05c7\u0610-\u061a\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff"
    "\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u3099\u309a\u00ad\u200b-\u200d\u2060"
)
# In a script without spaces each sign counts as a word, but katakana spell one together.
_KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
_TOKEN = re.compile(
    rf"[{_KATAKANA}][{_KATAKANA}{_MARKS}]*|[{UNSPACED}][{_MARKS}]*"
    rf"|(?:[^\W{UNSPACED}{_KATAKANA}]|[{_MARKS}]|(?<=\w)['’](?=\w))+|\S"
)
_LONE_KANA = re.compile("[\u3041-\u3096]")
_SENTENCE_OPENERS = frozenset(".!?:\"'¿¡–—-")
_SEED_LENGTHS = (12, 6, 4, 3, 2, 1)
_SENTENCE_TOKENS = 16
_PHRASE_WORDS = 3
_TELLING_LETTERS = 6
_REACH = 3


@dataclass(frozen=True, slots=True)
class Alignment:
    """Stretches of one text, as ranges of its characters, that another text has and that it lacks."""

    shared: list[range]
    different: list[range]


def align(text: str, other: str) -> Alignment:
    places = [match.span() for match in _TOKEN.finditer(text)]
    own, others = [normalise(text[start:end]) for start, end in places], list(map(normalise, _TOKEN.findall(other)))
    starts = [0, *(number for number, word in enumerate(own, 1) if word in _SENTENCE_OPENERS)]
    other_starts = [0, *(number for number, word in enumerate(others, 1) if word in _SENTENCE_OPENERS)]
    matched = {
        i + step
        for i, j, length in shared_runs([word.lower() for word in own], [word.lower() for word in others])
        for step in range(length)
        # A capital matters (sie, Sie) unless it only opens a sentence.
        if own[i + step] == others[j + step] or i + step in starts or j + step in other_starts
    }
    found = Alignment([], [])
    for is_shared, group in groupby(range(len(own)), matched.__contains__):
        tokens = list(group)
        stretch = range(places[tokens[0]][0], places[tokens[-1]][1])
        # A full stop that both have is no difference, but it is no likeness either.
        if not is_shared or any(map(str.isalnum, text[stretch.start : stretch.stop])):
            (found.shared if is_shared else found.different).append(stretch)
    return found


def shared_runs(a: list[str], b: list[str]) -> list[tuple[int, int, int]]:
    """Runs of tokens that both have, in any order, as (start in a, start in b, length). No token is in two runs.

    Long runs are taken first. Between passages, a stray small word counts only where it continues a run.
    """
    runs: list[tuple[int, int, int]] = []
    partner: dict[int, int] = {}
    taken: set[int] = set()
    is_sentence = max(len(a), len(b)) <= _SENTENCE_TOKENS

    def take(i: int, j: int) -> None:
        length = 0
        while i + length < len(a) and j + length < len(b) and a[i + length] == b[j + length]:
            if i + length in partner or j + length in taken:
                break
            partner[i + length] = j + length
            taken.add(j + length)
            length += 1
        runs.append((i, j, length))

    for size in _SEED_LENGTHS:
        starts: dict[tuple[str, ...], deque[int]] = defaultdict(deque)
        for j in range(len(b) - size + 1):
            starts[tuple(b[j : j + size])].append(j)
        for i in range(len(a) - size + 1):
            seed = tuple(a[i : i + size])
            places = starts.get(seed)
            if not places or not partner.keys().isdisjoint(range(i, i + size)) or not _telling(seed, is_sentence):
                continue
            while places and not taken.isdisjoint(range(places[0], places[0] + size)):
                places.popleft()
            if places:
                take(i, places.popleft())

    # The ends of the texts anchor small words too, but only once there is something in common.
    anchors = {-1: -1, len(a): len(b)} if runs else {}
    for step, order in ((1, range(len(a))), (-1, reversed(range(len(a))))):
        for i in order:
            near = (i - step * distance for distance in range(1, _REACH + 1))
            anchor = next((partner.get(k, anchors.get(k)) for k in near if k in partner or k in anchors), None)
            if i in partner or anchor is None:
                continue
            for j in range(anchor + step, anchor + step * (_REACH + 1), step):
                if 0 <= j < len(b) and j not in taken and a[i] == b[j]:
                    take(i, j)
                    break
    return sorted(runs)


def _telling(seed: tuple[str, ...], is_sentence: bool) -> bool:
    words = [token for token in seed if token[:1].isalnum()]
    if is_sentence:
        return bool(words) and not _LONE_KANA.fullmatch("".join(words))
    return len(words) >= _PHRASE_WORDS or any(len(word) >= _TELLING_LETTERS for word in words)
