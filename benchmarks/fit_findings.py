"""Fit the findings' weights on labelled pairs, and measure them with each bank left out of the fit in turn.

    python -m benchmarks.fit_findings PAIRS.jsonl NAME=BANK.jsonl... [--out FOLDER] [--write]

A pair is {"bank": NAME, "a": id, "b": id, "labels": [...]}, and counts where its labels agree.
"""

import argparse
import csv
import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from corpus.content import Content, Gap
from corpus.formats.reading import read
from corpus.formats.records import Record
from similarity.engine.findings import SIGNALS, Bank, FindingKind, likeness
from similarity.engine.findings.signals import measure

# Short questions, which are part of every fit and of no measurement.
QUESTIONS = Path(__file__).with_name("labelled") / "findings" / "questions.tsv"


class Labelled:
    def __init__(self, records, pairs):
        self.ids = [record.id for record in records]
        self.bank = Bank([record.content for record in records], [record.section for record in records])
        places = {name: place for place, name in enumerate(self.ids)}
        self.pairs = [(places[pair["a"]], places[pair["b"]], pair["labels"][0]) for pair in pairs]
        self.examples = list(self._examples())

    def _examples(self):
        """The signals of each pair's closest statements. Pairs with the very same words teach the weights nothing."""
        for a, b, label in self.pairs:
            link, signals = self.bank.relate(a, b), measure(*self.bank.side_by_side(a, b)).signals
            if len(signals) and not (link and not link.signals):
                yield signals[signals[:, SIGNALS.index("likeness")].argmax()], label != "keep"

    def outcomes(self, findings):
        """For each pair: its label, whether a finding holds both or their duplicates, and whether one goes."""
        holding = defaultdict(set)
        for number, finding in enumerate(findings):
            for member in finding.members:
                holding[member].add(number)
        retired = set()
        for finding in findings:
            if finding.kind == FindingKind.DUPLICATE:
                holding |= dict.fromkeys(finding.members, set().union(*(holding[each] for each in finding.members)))
                retired |= {frozenset((place, other)) for place in finding.retire for other in finding.members}
        return [(label, bool(holding[a] & holding[b]), frozenset((a, b)) in retired) for a, b, label in self.pairs]

    def as_scanned(self, findings):
        def named(places):
            return [self.ids[place] for place in places]

        rows = [
            {"finding": each.kind, "exercises": named(each.members), "retire": named(each.retire)} for each in findings
        ]
        return json.dumps({"findings": rows})


@cache
def own_questions():
    rows = list(
        csv.DictReader(QUESTIONS.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    )
    records = [Record(Content(row[side], (Gap(row["answer"]),)), row[side]) for row in rows for side in "ab"]
    return Labelled(records, [row | {"labels": [row["label"]]} for row in rows])


def fit(banks):
    banks = [*banks, own_questions()]
    signals, wanted = zip(*(example for bank in banks for example in bank.examples), strict=True)
    model = LogisticRegression().fit(np.array(signals), wanted)
    return model.coef_[0], model.intercept_[0]


def figures(outcomes):
    labels, found, retired = map(np.array, zip(*outcomes, strict=True))
    precision, recall, f1, _ = precision_recall_fscore_support(
        labels != "keep", found, average="binary", zero_division=0
    )
    same = labels == "same"
    return (
        f"{len(labels):4} pairs  F1 {f1:.3f}  precision {precision:.3f}  recall {recall:.3f}  "
        f"same found {found[same].sum()}/{same.sum()}  retired that are same {retired[same].sum()}/{retired.sum()}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("banks", nargs="+", metavar="NAME=BANK.jsonl")
    parser.add_argument("--out", type=Path, help="a folder for each bank's findings, as `scan --json` prints them")
    parser.add_argument("--write", action="store_true", help="fit on all banks, and save the weights in the engine")
    arguments = parser.parse_args()
    pairs = [json.loads(line) for line in arguments.pairs.read_text(encoding="utf-8").splitlines()]
    banks = {
        name: Labelled(
            read(path, Path(path).read_bytes()).records,
            [pair for pair in pairs if pair["bank"] == name and len(set(pair["labels"])) == 1],
        )
        for name, _, path in (argument.partition("=") for argument in arguments.banks)
    }
    outcomes = []
    for name, left_out in banks.items():
        weights = fit(bank for bank in banks.values() if bank is not left_out)
        with mock.patch.object(likeness, "weights", return_value=weights):
            findings = left_out.bank.findings()
        outcomes += (own := left_out.outcomes(findings))
        print(f"{name:20} {figures(own)}")
        if arguments.out:
            (arguments.out / f"{name}.json").write_text(left_out.as_scanned(findings), encoding="utf-8")
    print(f"{'all':20} {figures(outcomes)}")
    if arguments.write:
        slopes, intercept = fit(banks.values())
        model = {"intercept": round(intercept, 3), "weights": dict(zip(SIGNALS, slopes.round(3).tolist(), strict=True))}
        likeness.MODEL_FILE.write_text(json.dumps(model, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
