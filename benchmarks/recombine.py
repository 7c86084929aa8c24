"""A larger corpus from a real one: python -m benchmarks.recombine CORPUS.jsonl COUNT [--seed 0] > LARGER.jsonl

The real exercises come first. Then their sections come again and again, each exercise with its gap, its answers and the
words beside the gap. The rest of its text is drawn anew, each word from those that stand beside the last in real texts.
"""

import argparse
import random
import sys
from collections import defaultdict
from itertools import count, islice
from pathlib import Path

import orjson

GAP = "___"
LONGEST_SIDE = 15
LEFT, RIGHT = -1, 1


def neighbours(records):
    """By language, side and word. None stands for the text's end."""
    found = defaultdict(list)
    for record in records:
        for side in (LEFT, RIGHT):
            words = record["text"].split()[::side]
            for word, following in zip(words, [*words[1:], None], strict=True):
                if GAP not in (following or ""):
                    found[record["language"], side, word].append(following)
    return found


def redrawn(record, beside, rng):
    words = record["text"].split()
    gaps = [place for place, word in enumerate(words) if GAP in word]
    words = words[max(gaps[0] - 1, 0) : gaps[-1] + 2]
    for side in (LEFT, RIGHT):
        words.reverse()
        for _ in range(LONGEST_SIDE):
            if GAP in words[-1] or not (word := rng.choice(beside.get((record["language"], side, words[-1]), [None]))):
                break
            words.append(word)
    return " ".join(words)


def recombined(records, seed):
    beside, rng = neighbours(records), random.Random(seed)
    yield from records
    for copy in count(2):
        for record in records:
            names = {"id": f"{record['id']}.{copy}", "section": f"{record['section']}.{copy}"}
            yield record | names | {"text": redrawn(record, beside, rng)}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, help="gap exercises as native records with id, section and language")
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    records = list(map(orjson.loads, given.corpus.read_bytes().splitlines()))
    for record in islice(recombined(records, given.seed), given.count):
        sys.stdout.buffer.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    main()
