"""Pairing rows that have no id with the exercises that they were before a small correction."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from corpus.content import Content
from corpus.importing.sources import wording
from corpus.importing.stock import Stored

# Past this many exercises, a row is held only against some that start or end as it does, which keeps the work linear.
_POOL = 300
_END = 10


def corrections(rows: Mapping[int, Content], exercises: Sequence[Stored]) -> dict[int, Stored]:
    """Each row's exercise, where it has one. The closest pairs are taken first."""
    copies = defaultdict(list)
    for exercise in reversed(exercises):
        copies[wording(exercise.base)].append(exercise)
    texts = list(copies)
    by_end = defaultdict(list)
    for index, text in enumerate(texts):
        by_end[text[:_END]].append(index)
        by_end[text[-_END:]].append(index)

    found = []
    for number, content in rows.items():
        text = wording(content)
        ends = sorted((by_end[text[:_END]], by_end[text[-_END:]]), key=len)
        pool = range(len(texts)) if len(texts) <= _POOL else (ends[0][:_POOL] + ends[1][:_POOL])[:_POOL]
        slack = max(2, len(text) // 15)
        if best := extractOne(text, [texts[index] for index in pool], scorer=OSA.distance, score_cutoff=slack):
            found.append((best[1], number, pool[best[2]]))

    return {number: copies[texts[index]].pop() for _, number, index in sorted(found) if copies[texts[index]]}
