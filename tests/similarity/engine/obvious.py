"""The score of docs/reference/score.md, in loops over readable tokens. It shares only the tags with the engine."""

import math
from collections import Counter
from dataclasses import replace
from statistics import mean

import numpy as np

from similarity.engine.language.scored_text import Asks

TOPICAL = ("", "NOUN", "PROPN", "NUM", "ADJ", "VERB", "ADV", "SYM", "X")


def words(tokens, gaps):
    beside = {place for gap in gaps for place in (gap.start - 1, gap.stop)}
    kept = []
    for place, token in enumerate(tokens):
        if token.is_word or token.gap >= 0:
            near = 3 if token.gap >= 0 else 2 if place in beside else 1
            kept.append((token.text.lower(), near, 1 if token.pos in ("NOUN", "PROPN", "NUM", "ADJ") else 3))
    counts = Counter()
    for size in (1, 2):
        for start in range(len(kept) - size + 1):
            texts, nearness, framing = zip(*kept[start : start + size], strict=True)
            counts[texts] += max(nearness) * min(framing)
    return counts


def answers(texts):
    padded = [f" {text.lower() or '∅'} " for text in texts]
    return Counter(text[at : at + size] for text in padded for size in (2, 3, 4) for at in range(len(text) - size + 1))


def topic(tokens):
    texts = [token.text.lower() for token in tokens if token.is_word and token.pos in TOPICAL]
    return Counter([(text,) for text in texts] + list(zip(texts, texts[1:], strict=False)))


def structure(text, spans, tokens, distractors):
    used = [token.text.lower() for token in tokens if token.is_word]
    places = [
        math.log1p(len(spans)) / 0.5,
        math.log1p(mean(stop - start for start, stop in spans)) / 0.4,
        math.log1p(len(text)) / 0.3,
        mean(start / max(len(text) - (stop - start), 1) for start, stop in spans) / 0.15,
        math.log1p(distractors) / 0.7,
        len(set(used)) / max(len(used), 1) / 0.15,
    ]
    return {
        (measure, step): round(4095 * math.cos((step - place) * math.pi / 3) ** 2)
        for measure, place in enumerate(places)
        for step in range(-1, 60)
        if abs(step - place) < 1.5
    }


def syntax(tokens, gaps):
    counts = Counter()
    if not any(token.pos for token in tokens):
        return counts
    word = {place: token.text.lower() for place, token in enumerate(tokens)}.get
    form = {place: (token.pos, *token.morph.items()) for place, token in enumerate(tokens)}.get
    marked = [(token.pos, token.gap >= 0) for token in tokens]
    counts.update(tuple(marked[at : at + size]) for size in (2, 3) for at in range(len(marked) - size + 1))
    for place, token in enumerate(tokens):
        if token.gap >= 0:
            counts["form", form(place)] += 8
            for feature, values in token.morph.items():
                counts.update({("feature", feature, value): 2 for value in values.split(",")})
    for gap in gaps:
        for step, outer in ((-1, gap.start - 1), (1, gap.stop)):
            inner = outer - step if gap else None
            counts[step, "word", word(outer)] += 1
            counts[step, "form", form(outer)] += 6
            counts[step, "further", form(outer + step)] += 4
            counts[step, "forms", form(outer), form(inner)] += 4
            counts[step, "answer", form(outer), word(inner)] += 8
    return counts


def blocks(tags, row):
    tokens, gaps = tags.tokens(row), tags.gap_tokens(row)
    spans = tags.gaps[tags.gap_offsets[row] : tags.gap_offsets[row + 1], :2].tolist()
    shape = structure(tags.texts[row], spans, tokens, float(tags.distractors[row]))
    if tags.asks[row] == Asks.FACT:
        return [topic(tokens), answers(tags.answers(row)), shape, syntax([replace(one, gap=-1) for one in tokens], [])]
    return [words(tokens, gaps), answers(tags.answers(row)), shape, syntax(tokens, gaps)]


def parts(tags, weights):
    """[a, b, block] is what the block adds to the score of rows a and b."""
    counted = [blocks(tags, row) for row in range(len(tags))]
    vectors = []
    for row, own in enumerate(counted):
        peers = [other for place, other in enumerate(counted) if tags.languages[place] == tags.languages[row]]
        is_fact = tags.asks[row] == Asks.FACT
        scaled = np.multiply(weights, (1, 1, 1 / 3, 1 / 3) if is_fact else 1)
        present = sum(weight for weight, counts in zip(scaled, own, strict=True) if counts)
        vectors.append([])
        for block, counts in enumerate(own):
            values = {}
            for term, count in counts.items():
                idf = 1 + math.log((1 + len(peers)) / (1 + sum(term in peer[block] for peer in peers)))
                values[tags.languages[row], term] = math.sqrt(count * (1 if block == 2 else idf**2 if is_fact else idf))
            length = math.hypot(*values.values())
            scale = math.sqrt(scaled[block] / present)
            vectors[-1].append({term: value / length * scale for term, value in values.items()})

    def dot(a, b):
        return sum(value * b.get(term, 0) for term, value in a.items())

    return np.array([[list(map(dot, a, b)) for b in vectors] for a in vectors])
