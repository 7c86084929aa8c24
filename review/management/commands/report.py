from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

import orjson
from django.db.models import Count

from corpus import commands
from corpus.models import Corpus, Exercise
from corpus.terminal import printable
from review.decisions import queue
from review.decisions.pair_states import count_open
from review.tiers import TIERS
from similarity.models import SectionResult

_FIGURES = {
    "mean": "mean",
    "median": "median",
    "max": "maximum",
    "effective_size": "effective_size",
    "closeness": "closeness",
    "pair_buckets": "pair_buckets",
    "nearest_buckets": "nearest_buckets",
    "family_sizes": "family_sizes",
    "untagged_languages": "untagged_languages",
}
_HEADINGS = ("Exercises", *(tier.title for tier in TIERS.values()), "Average score", "Highest")


class Command(commands.Command):
    help = "Print each section's size, its findings and how alike its exercises are."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument("--json", action="store_true", help="print every figure, as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        sections = _sections(corpus)
        if options["json"]:
            report = {"corpus": corpus.name, "threshold": corpus.threshold, "sections": sections}
            self.stdout.write(orjson.dumps(report).decode())
        else:
            self.stdout.write("\n".join([_line(_HEADINGS, "Section"), *map(_row, sections)]))
        if outdated := sum(section["outdated"] for section in sections):
            self.stderr.write(f"Sections out of date: {outdated:,}. Run `dittograph analyze` to bring them up to date.")


def _sections(corpus: Corpus) -> list[dict[str, Any]]:
    """The figures are None for a section that has not been analysed."""
    current = SectionResult.objects.current(corpus)
    results = {row["section"]: row for row in current.values("id", "section", "version", *_FIGURES.values())}
    sizes = dict(Exercise.objects.active().filter(corpus=corpus).values_list("section").annotate(Count("pk")))
    waiting = count_open(row["id"] for row in results.values())
    findings = queue.counts_by_section(queue.waiting(corpus))
    sections = []
    for pk, title, level, version in corpus.sections.values_list("pk", "title", "level", "version"):
        result = results.get(pk, {})
        sections.append(
            {"title": title, "level": level, "exercises": sizes.get(pk, 0)}
            | {name: result.get(column) for name, column in _FIGURES.items()}
            | {"findings": {tier: findings[pk][tier] for tier in TIERS}}
            | {"open_pairs": waiting.get(result.get("id", 0), 0), "outdated": result.get("version") != version}
        )
    return sections


def _line(cells: Sequence[str], title: str) -> str:
    aligned = (cell.rjust(len(heading)) for cell, heading in zip(cells, _HEADINGS, strict=True))
    return "  ".join([*aligned, printable(title)])


def _row(section: dict[str, Any]) -> str:
    counts = [f"{count:,}" for count in (section["exercises"], *section["findings"].values())]
    if section["mean"] is None:
        return _line([*counts, "", ""], f"{section['title']} (not analysed)")
    scores = [f"{section[name]:.2f}" for name in ("mean", "max")]
    return _line([*counts, *scores], section["title"] + " (out of date)" * section["outdated"])
