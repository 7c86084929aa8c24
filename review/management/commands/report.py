from argparse import ArgumentParser
from typing import Any

import orjson
from django.db.models import Count

from corpus import commands
from corpus.models import Corpus, Exercise
from corpus.terminal import printable
from review.decisions.pair_states import count_open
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


class Command(commands.Command):
    help = "Print each section's size and similarity, from its last complete result."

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
            heading = f"{'exercises':>9} {'effective':>9} {'mean':>5} {'max':>5} {'open pairs':>10}  section"
            self.stdout.write("\n".join([heading, *map(_line, sections)]))
        if outdated := sum(section["outdated"] for section in sections):
            self.stderr.write(f"Sections out of date: {outdated:,}. Run `dittograph analyze` to bring them up to date.")


def _sections(corpus: Corpus) -> list[dict[str, Any]]:
    """The figures are None for a section that has not been analysed."""
    current = SectionResult.objects.current(corpus)
    results = {row["section"]: row for row in current.values("id", "section", "version", *_FIGURES.values())}
    sizes = dict(Exercise.objects.active().filter(corpus=corpus).values_list("section").annotate(Count("pk")))
    waiting = count_open(row["id"] for row in results.values())
    sections = []
    for pk, title, level, version in corpus.sections.values_list("pk", "title", "level", "version"):
        result = results.get(pk, {})
        sections.append(
            {"title": title, "level": level, "exercises": sizes.get(pk, 0)}
            | {name: result.get(column) for name, column in _FIGURES.items()}
            | {"open_pairs": waiting.get(result.get("id", 0), 0), "outdated": result.get("version") != version}
        )
    return sections


def _line(section: dict[str, Any]) -> str:
    title = printable(section["title"])
    if section["mean"] is None:
        return f"{section['exercises']:>9,} {'':>32}  {title} (not analysed)"
    figures = "{exercises:>9,} {effective_size:>9,.1f} {mean:>5.2f} {max:>5.2f} {open_pairs:>10,}".format_map(section)
    return f"{figures}  {title}{' (out of date)' if section['outdated'] else ''}"
