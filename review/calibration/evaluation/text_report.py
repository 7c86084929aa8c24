"""A report as lines of text."""

from collections.abc import Iterator
from typing import Any

from corpus.wording import counted
from review.calibration.thresholds import Source


def lines(report: dict[str, Any]) -> Iterator[str]:
    source = Source(report["source"]).label.lower()
    yield f"Threshold {report['threshold']:.2f} ({source}), under profile {report['profile']}."
    for name in ("precision", "recall"):
        if figure := (report["estimate"] or {}).get(name):
            yield f"Estimated {name} in the corpus: {figure['value']:.0%} ({figure['low']:.0%} to {figure['high']:.0%})"
    yield from _on_labels(report) if report["pairs"] else ["No pair has been judged yet."]
    yield ""
    if not (search := report["search"]):
        yield "Search across sections: not checked, since the analysis is out of date."
    else:
        yield (
            f"Search across sections: found {search['found']:,} of {search['matched']:,} nearest matches "
            f"that exact search has for {counted(search['sampled'], 'exercise')}."
        )
    if matching := report["matching"]:
        yield f"Matching a draft: p95 {matching['p95_ms']:.0f} ms, median {matching['median_ms']:.0f} ms."


def _on_labels(report: dict[str, Any]) -> Iterator[str]:
    yield f"\n{'Labelled pairs':<32}  pairs  redundant  false  missed  precision  recall"
    for row in [{"title": "All"} | report["pairs"], *report["slices"]]:
        counts = f"{row['pairs']:>7,}{row['redundant']:>11,}{row['false_matches']:>7,}{row['misses']:>8,}"
        yield f"{row['title']:<32}{counts}{_share(row['precision']):>11}{_share(row['recall']):>8}"
    if report["scorers"]:
        yield f"\n{'Scorer':<32}  pairs  average precision   recall at 90% precision"
    for row in report["scorers"]:
        yield f"{row['title']:<32}{row['pairs']:>7,}{row['average_precision']:>19.3f}{row['recall_at_90']:>26.0%}"
    yield from report["remarks"]
    families = report["families"]
    yield (
        f"\nFamilies: {families['wrongful_merges']:,} of {counted(families['together'], 'pair')} wrongly merged, "
        f"{families['wrongful_splits']:,} of {counted(families['redundant'], 'redundant pair')} split."
    )
    if trial := report["weights"]:
        yield (
            f"Block weights: held-out average precision {trial['fitted']:.3f} fitted, {trial['present']:.3f} in use. "
            + ("The fitted ones are better." if trial["is_better"] else "No clear gain.")
        )


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.0%}"
