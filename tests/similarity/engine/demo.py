"""The demo corpus, analysed once for all the tests that read it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from corpus.content import Content
from corpus.formats.reading import read
from similarity.engine.language.tags import Tags
from similarity.engine.scores.families import cut
from similarity.engine.scores.features import Features, cross_scores
from similarity.engine.scores.sections import SectionScores, score_section
from tests.similarity.engine.builders import analyse

TARGET = 25


@dataclass(frozen=True)
class DemoSection:
    contents: list[Content]
    tags: Tags
    features: Features
    result: SectionScores

    @property
    def scores(self):
        return cross_scores(self.features, self.features)

    @property
    def families(self):
        """The rows of each family of two or more, largest first."""
        return [family.rows for family in cut(self.result, self.features, 0.5)]


@cache
def demo_reading():
    return read("exercises.jsonl", (files("corpus") / "demo/exercises.jsonl").read_bytes())


@cache
def demo_sections():
    """By the prefix of their exercises' ids."""
    records = demo_reading().records
    whole = analyse([record.content for record in records])
    rows_of = defaultdict(list)
    for row, record in enumerate(records):
        rows_of[record.id.partition("-")[0]].append(row)
    sections = {}
    for prefix, rows in rows_of.items():
        contents, features = [whole.contents[row] for row in rows], whole.features.take(rows)
        result = score_section(features, [content.digest for content in contents])
        sections[prefix] = DemoSection(contents, whole.tags.take(rows), features, result)
    return sections
