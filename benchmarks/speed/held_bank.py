"""`held_bank CORPUS.jsonl` prints the seconds that reading the bank takes, and then those of each draft."""

import random
import sys
import time
from itertools import pairwise
from pathlib import Path

import orjson

import dittograph

DRAFTS = 500


def main(path: str) -> None:
    records = map(orjson.loads, random.Random(0).choices(Path(path).read_bytes().splitlines(), k=DRAFTS + 1))
    # With a word more, so that each has to be compared with its neighbours.
    drafts = [record | {"text": record["text"] + " Ok."} for record in records]
    times = [time.perf_counter()]
    bank = dittograph.Bank(path)
    for draft in drafts:
        bank.check(draft)
        times.append(time.perf_counter())
    print(orjson.dumps([end - start for start, end in pairwise(times)]).decode())


if __name__ == "__main__":
    main(*sys.argv[1:])
