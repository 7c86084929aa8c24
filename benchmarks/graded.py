"""Graded pairs, read from the project's own files or from a labelled folder, and compared as a run would."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from corpus.content import GAP, Content, Gap
from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.pipelines import Sources
from similarity.engine.language.scored_text import find_lead_ins
from similarity.engine.pairs.comparison import Comparisons, compare
from similarity.engine.scores.features import vectorise
from similarity.engine.scores.profile import fit

OWN_FOLDER = Path(__file__).with_name("labelled")
HELD_OUT_FOLDER = OWN_FOLDER / "held-out"
_ANSWER = re.compile(r"\[([^\]]*)\]")


@dataclass(frozen=True)
class Pair:
    """`a` and `b` are rows of its bank. Pairs that share a section are never split between fitting and testing."""

    a: int
    b: int
    redundant: bool
    source: str
    slice: str = ""


@dataclass
class Bank:
    """The exercises that are analysed together, as one corpus."""

    name: str
    contents: list[Content] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)

    def add(self, content: Content, section: str) -> int:
        self.contents.append(content)
        self.sections.append(section)
        return len(self.contents) - 1

    def compared(self) -> Comparisons:
        members = defaultdict(list)
        for section, content in zip(self.sections, self.contents, strict=True):
            members[section].append(content)
        lead_ins = frozenset().union(*map(find_lead_ins, members.values()))
        tags = tag(self.contents, lead_ins, Sources())
        features = vectorise(tags, fit(tags, lead_ins))
        return compare(self.contents, tags, features, [pair.a for pair in self.pairs], [pair.b for pair in self.pairs])


def own_bank(folder: Path = OWN_FOLDER, name: str = "own") -> Bank:
    bank = Bank(name)
    for path in sorted(folder.glob("*.tsv")):
        with path.open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
                gaps = tuple(map(Gap, _ANSWER.findall(row["text"])))
                content = Content(_ANSWER.sub(GAP, row["text"]), gaps, row["language"])
                if not row["grade"]:
                    first = bank.add(content, f"{path.stem} {len(bank.contents)}")
                    continue
                second = bank.add(content, bank.sections[first])
                bank.pairs.append(Pair(first, second, int(row["grade"]) > 1, path.stem, row["slice"]))
    return bank


def folder_bank(folder: Path) -> Bank:
    """From exercises.jsonl and pairs.jsonl. A pair whose grades disagree on redundant-or-not is left out."""
    bank, rows = Bank(folder.name), {}
    for record in _records(folder / "exercises.jsonl"):
        distractors = record.get("distractors") or []
        if not distractors or isinstance(distractors[0], str):
            distractors = [distractors] * len(record["answers"])
        gaps = tuple(
            Gap(answer, distractors=tuple(wrong)) for answer, wrong in zip(record["answers"], distractors, strict=True)
        )
        rows[record["id"]] = bank.add(Content(record["text"], gaps, record["language"]), record["section"])
    for record in _records(folder / "pairs.jsonl"):
        verdicts = {grade > 1 for grade in record["grades"]}
        if len(verdicts) == 1:
            source = record.get("source", folder.name)
            bank.pairs.append(Pair(rows[record["a"]], rows[record["b"]], verdicts.pop(), source))
    return bank


def _records(path: Path) -> list[dict]:
    return [orjson.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
