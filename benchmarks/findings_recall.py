"""What the pruned search for findings misses, against comparing a sample of exercises with every other.

python -m benchmarks.findings_recall BANK.jsonl... [--sample 200] [--seed 0]
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from corpus.formats.reading import read
from similarity.engine.findings import Bank, FindingKind
from similarity.engine.findings.likeness import likenesses

ROWS_AT_ONCE = 100_000


def exhaustive(table, row):
    """The owner of each row that is like this one."""
    for start in range(0, len(table), ROWS_AT_ONCE):
        others = np.arange(start, min(start + ROWS_AT_ONCE, len(table)))
        yield from (each.b for each in likenesses(table, np.full(len(others), row), table, others))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("banks", nargs="+", type=Path)
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    records = [record for path in arguments.banks for record in read(path.name, path.read_bytes()).records]
    bank = Bank([record.content for record in records], [record.section for record in records])
    findings, table = bank.findings(), bank._table
    listed = {member for each in findings if each.kind != FindingKind.DUPLICATE for member in each.members}
    duplicates = {member: each for each in findings if each.kind == FindingKind.DUPLICATE for member in each.members}

    copies = defaultdict(list)
    for place, content in enumerate(bank.contents):
        copies[content].append(place)
    twins = [(first, other) for first, *others in copies.values() for other in others]
    found = sum(a in duplicates and duplicates[a] is duplicates.get(b) for a, b in twins)
    print(f"copies in one finding: {found:,} of {len(twins):,}")

    owners = random.Random(arguments.seed).sample(sorted(set(table.owners.tolist())), arguments.sample)
    searched = {
        frozenset((each.a, each.b))
        for a, b in bank._index.pairs(table)
        for wanted in [np.isin(table.owners[a], owners) | np.isin(table.owners[b], owners)]
        for each in likenesses(table, a[wanted], table, b[wanted])
    }
    alike = {
        owner: {other for row in np.flatnonzero(table.owners == owner) for other in exhaustive(table, row)}
        for owner in owners
    }
    pairs = [frozenset((owner, other)) for owner, others in alike.items() for other in others]
    due = [owner for owner, others in alike.items() if others]
    print(
        f"exercises with a variant or reuse that are in a finding: {sum(map(listed.__contains__, due))} of {len(due)}"
    )
    print(f"their pairs that the search compared: {sum(map(searched.__contains__, pairs)):,} of {len(pairs):,}")


if __name__ == "__main__":
    main()
