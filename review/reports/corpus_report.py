"""The report of a stored corpus or section: the findings that still wait, what was fixed, and what is to rewrite."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from django.db.models import Count, F, Q, QuerySet, Sum

from corpus import models
from corpus.bulk import among, collector_paused
from corpus.errors import Refused
from corpus.models import Corpus, RewriteRequest, Section
from corpus.models.exercises import content_of, public_id
from corpus.places import places
from corpus.wording import counted
from review.decisions import duplicates, lookup, queue
from review.models import Entry
from review.reports.pictures import MOST_DOTS
from review.reports.report import Fixes, Report, ToRewrite
from review.reports.results import Exercise, Finding
from similarity import results, runs
from similarity.engine.findings import FindingKind

# Exercises in findings. All are read within one request.
MOST_MEMBERS = 100_000
_FIXES_SHOWN = 2


class _Exercises:
    """Active exercises as a report has them, each read once. Those beyond `section` count as its bank."""

    def __init__(self, corpus: Corpus, section: Section | None) -> None:
        self._corpus, self._section = corpus, section
        self.within = (section or corpus).exercises.active()
        self._by_pk: dict[int, Exercise] = {}
        # The ids of its section, of itself and of its revision.
        self._keys: dict[Exercise, tuple[int, int, int]] = {}
        counts = dict(self.within.values_list("section").annotate(Count("pk")))
        self._titles = dict(corpus.sections.values_list("pk", "title"))
        self.sizes: Counter[str] = Counter()
        for pk, title in self._titles.items():
            if pk in counts:
                self.sizes[title] += counts[pk]
        self._members: dict[str, list[Exercise]] = defaultdict(list)
        if self.sizes.total() <= MOST_DOTS:
            self._read_sections(self.within)

    def by_pk(self, ids: Iterable[int]) -> dict[int, Exercise]:
        """With all that were read before."""
        # Not through the corpus, by whose index SQLite would read all of it.
        self._read(models.Exercise.objects.active().filter(pk__in=among(set(ids) - self._by_pk.keys())))
        return self._by_pk

    def in_section(self, title: str) -> list[Exercise]:
        if title not in self._members:
            self._read_sections(self.within.filter(section__title=title))
        return self._members[title]

    def scores(self, exercises: Sequence[Exercise]) -> np.ndarray | None:
        """Nothing where the analysis has not seen one of these texts."""
        keys = [self._keys[each] for each in exercises]
        loaded = results.load_many([keys[0][0]]).get(keys[0][0])
        if not loaded or not {revision for *_, revision in keys} <= set(loaded.revision_ids):
            return None
        rows = [loaded.row_of[pk] for _, pk, _ in keys]
        return loaded.cells(rows, rows)

    def _read_sections(self, rows: models.exercises.ExerciseQuerySet) -> None:
        for exercise in self._read(rows.in_order()):
            self._members[exercise.section].append(exercise)

    def _read(self, rows: QuerySet[models.Exercise]) -> list[Exercise]:
        said = ("revision__text", "revision__language", "revision__details")
        read = list(rows.values_list("pk", "source", "source_id", "section", "revision", *said))
        in_files = places(self._corpus.pk, {pk: source for pk, source, *_ in read if pk not in self._by_pk})
        found = []
        for pk, _, source_id, section_id, revision_id, *parts in read:
            if pk not in self._by_pk:
                is_beyond = self._section is not None and section_id != self._section.pk
                title = self._titles.get(section_id, "")
                place = in_files.get(pk, "")
                self._by_pk[pk] = Exercise(
                    public_id(source_id, pk), title, content_of(*parts), "", place, is_beyond, source_id * bool(place)
                )
                self._keys[self._by_pk[pk]] = section_id, pk, revision_id
            found.append(self._by_pk[pk])
        return found


@collector_paused()
def report_of(corpus: Corpus, section: Section | None = None, blind: bool = False) -> Report:
    """A `blind` reviewer's has no finding that a verdict made, and no advice that rests on one."""
    entries = queue.entries(corpus, section=section.pk if section else None, blind=blind)
    is_fresh = runs.findings_are_fresh(corpus)
    exercises = _Exercises(corpus, section)
    if exercises.sizes and not is_fresh and not corpus.entries.exists():
        raise Refused("The search for findings has not finished yet. Try again in a moment.")
    tallies = queue.tallies(entries)
    stale = "Exercises have changed since the last search, so some findings may be missing."
    return Report(
        section.title if section else corpus.name,
        _findings(corpus, section, entries.filter(state=Entry.State.WAITING), exercises, blind),
        tallies,
        exercises.sizes,
        exercises.in_section,
        about=f"A section of {corpus}" if section else counted(len(exercises.sizes), "section"),
        caveats=[] if is_fresh or not exercises.sizes else [stale],
        leaves_some_out=any(each.done for each in tallies),
        fixes=_fixes(
            corpus.exercises.filter(Q(section=section) if section else Q()), sum(each.kept for each in tallies)
        ),
        to_rewrite=_to_rewrite(corpus, section, exercises),
        scores=exercises.scores,
    )


def _findings(
    corpus: Corpus, section: Section | None, waiting: QuerySet[Entry], exercises: _Exercises, blind: bool
) -> list[Finding]:
    if waiting.aggregate(members=Sum("size", default=0))["members"] > MOST_MEMBERS:
        raise Refused(f"More than {MOST_MEMBERS:,} exercises are in findings. Make a report of one section instead.")
    entries = list(waiting.defer("signals"))
    members = queue.members_of(entries)
    by_pk = exercises.by_pk(pk for ids in members.values() for pk in ids)
    going = {each.loser.pk for each in duplicates.sure(corpus, section.pk if section else None, blind=blind).going}
    findings = []
    for entry in entries:
        ids = [pk for pk in members[entry.pk] if pk in by_pk]
        goes = {pk: entry.kind == Entry.Kind.DUPLICATE and pk in going for pk in ids}
        if len(ids) > 1:
            # The advice is to keep the first, and a lock can make any of them the keeper.
            own = tuple(by_pk[pk] for pk in sorted(ids, key=goes.__getitem__))
            retire = tuple(by_pk[pk] for pk in ids if goes[pk])
            findings.append(Finding(FindingKind(entry.kind), own, retire, entry.reason, entry.fingerprint))
    return findings


def _fixes(exercises: QuerySet[models.Exercise], kept: int) -> Fixes:
    active, retired = (exercises.filter(state=state) for state in ("active", "retired"))
    rewritten = lookup.rewritten(exercises)
    latest = rewritten.select_related("revision", "imported_revision").order_by("-revision")[:_FIXES_SHOWN]
    replaced = retired.filter(kept_instead__state="active").select_related("revision", "kept_instead__revision")
    return Fixes(
        retired=retired.count(),
        rewritten=rewritten.count(),
        added=active.filter(imported_revision=None, source="").count(),
        kept=kept,
        retirements=[
            (each.content, each.kept_instead.content)
            for each in replaced.order_by("pk")[:_FIXES_SHOWN]
            if each.kept_instead
        ],
        rewritings=[(each.imported_revision.content, each.content) for each in latest if each.imported_revision],
    )


def _to_rewrite(corpus: Corpus, section: Section | None, exercises: _Exercises) -> list[ToRewrite]:
    """Each member's together, so that they find their own."""
    rows = RewriteRequest.objects.open().filter(Q(exercise__section=section) if section else Q(), corpus=corpus)
    order = (F("assignee__username").asc(nulls_last=True), "exercise__section__position", "exercise__position")
    requests = list(rows.order_by(*order).values_list("exercise", "comment", "assignee__username", "twin"))
    by_pk = exercises.by_pk(pk for own, *_, twin in requests for pk in (own, twin) if pk)
    return [
        ToRewrite(by_pk[pk], comment, assignee or "", by_pk[twin].content if twin in by_pk else None)
        for pk, comment, assignee, twin in requests
        if pk in by_pk
    ]
