"""A report's pictures, as SVG that is sharp in print and needs no script."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape

import numpy as np
from django.utils.safestring import SafeString

from corpus.formats.languages import UNDETERMINED
from corpus.wording import excerpt
from review import scale
from review.reports.report import Report, SectionRepeats
from review.reports.results import Exercise
from similarity.engine.findings import FindingKind
from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.pipelines import Sources
from similarity.engine.language.scored_text import find_lead_ins
from similarity.engine.scores.features import cross_scores, vectorise
from similarity.engine.scores.linkage import average_linkage, leaf_order
from similarity.engine.scores.profile import fit

MOST_DOTS = 3600
LARGEST_HEATMAP = 48

_DOTS_ASPECT = 8
_FEWEST_COLUMNS = 40
_SHADES = 24


@dataclass(frozen=True)
class Heatmap:
    section: SectionRepeats
    size: int
    svg: SafeString


def dots(report: Report) -> SafeString:
    """A dot for each exercise, in the order of the course. A large bank is drawn to scale, its findings first."""
    kinds: list[FindingKind | None]
    if report.size <= MOST_DOTS:
        kinds = [report.repeats.get(each) for title in report.sizes for each in report.exercises_in(title)]
    else:
        counts = Counter(report.repeats.values())
        shares = [kind for kind in FindingKind for _ in range(math.ceil(counts[kind] * MOST_DOTS / report.size))]
        kinds = [*shares, *[None] * MOST_DOTS][:MOST_DOTS]
    rows = math.ceil(math.sqrt(len(kinds) / _DOTS_ASPECT)) or 1
    columns = max(_FEWEST_COLUMNS, math.ceil(len(kinds) / rows))
    strokes = defaultdict(list)
    for place, kind in enumerate(kinds):
        strokes[kind or "sound"].append(f"M{place % columns} {place // columns}h0")
    paths = (f'<path class="{kind}" d="{"".join(each)}"/>' for kind, each in strokes.items())
    return _svg(f"-.5 -.5 {columns} {math.ceil(len(kinds) / columns)}", report.headline, paths)


def heatmaps(report: Report, sections: Sequence[SectionRepeats]) -> list[Heatmap]:
    """Of a large section, only exercises that repeat are drawn."""
    shown = [
        report.exercises_in(each.title) if each.size <= LARGEST_HEATMAP else _most_pressing(each) for each in sections
    ]
    squares = [square for each in shown if (square := report.scores(each)) is not None]
    if len(squares) < len(shown):
        squares = _scores_without_a_pipeline(shown)
    return [_heatmap(*parts) for parts in zip(sections, shown, squares, strict=True)]


def _most_pressing(section: SectionRepeats) -> list[Exercise]:
    """A few of each finding, so that one flood of copies does not fill the picture."""
    members = dict.fromkeys(each for _, some in section.inside for each in some[: LARGEST_HEATMAP // 4])
    return list(members)[:LARGEST_HEATMAP]


def _scores_without_a_pipeline(groups: Sequence[Sequence[Exercise]]) -> list[np.ndarray]:
    """On words, answers and structure, as for a language that has no pipeline."""
    exercises = [each for group in groups for each in group]
    lead_ins = frozenset[str]().union(*(find_lead_ins([each.content for each in group]) for group in groups))
    tags = tag([replace(each.content, language=UNDETERMINED) for each in exercises], lead_ins, Sources())
    features, row_of = vectorise(tags, fit(tags, lead_ins)), {each: row for row, each in enumerate(exercises)}
    return [cross_scores(own, own) for own in (features.take([row_of[each] for each in group]) for group in groups)]


def _heatmap(section: SectionRepeats, exercises: Sequence[Exercise], square: np.ndarray) -> Heatmap:
    """Alike exercises stand together, and a dot marks the two of a finding."""
    size = len(exercises)
    order = leaf_order(average_linkage(square[np.triu_indices(size, 1)]), size)
    cells = defaultdict(list)
    for (y, x), shade in np.ndenumerate(np.rint(square[np.ix_(order, order)] * _SHADES)):
        cells["var(--line)" if x == y else scale.colour(shade / _SHADES)].append(f"M{x} {y}h1v1h-1z")
    parts = [f'<path style="fill:{colour}" d="{"".join(each)}"/>' for colour, each in cells.items()]
    places = {exercises[row]: place for place, row in enumerate(order)}
    pairs = {
        (first, other)
        for _, (first, *others) in section.inside
        for other in others
        if first in places and other in places
    }
    width = min(0.45, size / 45)
    for a, b in sorted(pairs, key=lambda pair: (places[pair[0]], places[pair[1]])):
        title = f"<title>{escape(excerpt(a.content))}\n{escape(excerpt(b.content))}</title>"
        x, y = places[a] + 0.5, places[b] + 0.5
        parts.append(f'<path class="pair" stroke-width="{width:.2f}" d="M{x} {y}h0M{y} {x}h0">{title}</path>')
    label = f"How alike each two exercises of {section.title} are"
    return Heatmap(section, size, _svg(f"0 0 {size} {size}", label, parts))


def _svg(box: str, label: str, parts: Iterable[str]) -> SafeString:
    return SafeString(f'<svg viewBox="{box}" role="img" aria-label="{escape(label)}">{"".join(parts)}</svg>')
