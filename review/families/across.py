"""Corpus-wide families as people see them, and how the pass that made them went."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from corpus.bulk import among
from corpus.models import Corpus, Exercise, Section
from review.decisions.lookup import with_sections
from similarity import runs
from similarity.models import Branch, CorpusFamily, Joining, Run
from similarity.results import joining_on_show

ORDERS = {"sections": "Most sections", "size": "Most exercises", "score": "Closest"}
_ORDER_BY = {"sections": ("-section_count", "-size"), "size": ("-size",), "score": ("-score", "-size")}
PREVIEWED_BRANCHES = 4


@dataclass(frozen=True)
class Standing:
    state: str
    error: str
    joining: Joining | None


@dataclass(frozen=True)
class ShownBranch:
    """`exercises` are the first of the `size` members that are still active and in the section."""

    section: Section
    size: int
    exercises: list[Exercise]

    @property
    def more(self) -> int:
        return self.size - len(self.exercises)


@dataclass(frozen=True)
class ShownFamily:
    family: CorpusFamily
    # Ids change with every pass, so a family is addressed by one of its exercises.
    exercise_id: int
    branches: list[ShownBranch]


def standing(corpus: Corpus) -> Standing:
    found = next(iter(joining_on_show(corpus).defer("arrays")), None)
    if runs.joining_is_fresh(corpus) and not runs.outdated_sections(corpus).exists():
        return Standing("complete", "", found)
    summary = corpus.runs.filter(state=Run.State.COMPLETE).order_by("pk").values_list("summary", flat=True).last() or {}
    error = summary.get("joining_error") or summary.get("across_error", "")
    return Standing("failed" if error else "waiting", error, found)


def families(corpus: Corpus, section: int | None = None, order: str = "sections") -> QuerySet[CorpusFamily]:
    rows = CorpusFamily.objects.filter(joining__in=joining_on_show(corpus).values("pk"))
    if section:
        rows = rows.filter(pk__in=Branch.objects.filter(section_id=section).values("family_id"))
    return rows.order_by(*_ORDER_BY[order], "key")


def around(corpus: Corpus, exercise_id: int) -> CorpusFamily | None:
    """The corpus-wide family that has this exercise."""
    home = corpus.exercises.filter(pk=exercise_id).values("section_id")
    branches = Branch.objects.filter(section__in=home, family__joining__in=joining_on_show(corpus).values("pk"))
    return next((one.family for one in branches.select_related("family") if exercise_id in one.members), None)


def previews(page: Iterable[CorpusFamily], members: int = 2) -> list[ShownFamily]:
    page = list(page)
    branches = list(Branch.objects.filter(family__in=page, place__lt=PREVIEWED_BRANCHES).order_by("place"))
    firsts = {one.family_id: one.centre_id for one in reversed(branches)}
    shown = defaultdict(list)
    for branch, seen in _shown(branches, members):
        shown[branch.family_id].append(seen)
    return [ShownFamily(family, firsts[family.pk], shown[family.pk]) for family in page if family.pk in firsts]


def shown(branches: Iterable[Branch], members: int) -> list[ShownBranch]:
    return [seen for _, seen in _shown(list(branches), members)]


def _shown(branches: list[Branch], members: int) -> list[tuple[Branch, ShownBranch]]:
    """Retiring takes effect here at once, without waiting for the next pass."""
    active = Exercise.objects.active().filter(pk__in=among(pk for one in branches for pk in one.members))
    homes = dict(active.values_list("pk", "section_id"))
    left = [(one, ids) for one in branches if (ids := [pk for pk in one.members if homes.get(pk) == one.section_id])]
    wanted = Exercise.objects.filter(pk__in=among(pk for _, ids in left for pk in ids[:members]))
    found = with_sections({one.pk: one for one in wanted.select_related("revision")})
    return [
        (one, ShownBranch(found[ids[0]].section, len(ids), [found[pk] for pk in ids[:members]])) for one, ids in left
    ]
