"""Importing the drafts that a person chose, as one action that can be undone."""

from collections.abc import Collection, Iterable, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet

from corpus.bulk import among
from corpus.errors import Refused
from corpus.formats.records import Reading, Record
from corpus.importing.choices import ALL, Choices
from corpus.importing.sheets import File
from corpus.models import Exercise, Section
from corpus.wording import counted
from review.decisions.history import in_force
from review.decisions.imports import Outcome, count_as_written_here, import_files
from review.models import Action, Batch, Screened
from review.screening.batches import RESULTS, homes_of, placed, record_of, record_results
from review.screening.judgements import against_corpus, rank_of

# A draft is always a new exercise, even where it has the id or nearly the words of one that is there.
_ADD_ALL = Choices(same_source={ALL: False}, add_as_new=[ALL])
_LOOKED_UP = 200
_NAMED = 10


class FoundAgain(Refused):
    """Drafts have new findings, which are stored with them."""


def imported(drafts: Iterable[Screened]) -> set[int]:
    """The numbers of those that are in the corpus: imported, and not undone."""
    actions = {draft.number: draft.action_id for draft in drafts}
    standing = in_force(actions.values())
    return {number for number, action in actions.items() if action in standing}


def waiting(batch: Batch) -> QuerySet[Screened]:
    return batch.drafts.exclude(action__in=_imports_of(batch))


def sections_of(batch: Batch) -> QuerySet[Section]:
    """Those that the first of its imported drafts are in."""
    records = batch.drafts.filter(action__in=_imports_of(batch)).values_list("record", flat=True)[:_LOOKED_UP]
    digests = [record_of(record).content.digest for record in records]
    # The newest of each, since a draft that was imported although it failed has an older copy.
    copies = Exercise.objects.active().filter(corpus=batch.corpus, revision__digest__in=digests).order_by("pk")
    return batch.corpus.sections.filter(pk__in=set(dict(copies.values_list("revision__digest", "section")).values()))


def tick(batch: Batch, shown: Collection[int], ticked: Collection[int]) -> None:
    """Of the drafts that were shown, these are to be imported. Those on other pages stay as they are."""
    with transaction.atomic():
        batch.drafts.filter(number__in=among(shown)).update(ticked=False)
        batch.drafts.filter(number__in=among(ticked)).update(ticked=True)


def accept(batch: Batch, user: User, numbers: Collection[int] | None = None, section: str = "") -> Action:
    """Without `numbers`, all that are ticked. `section` is the title for drafts that name none."""
    corpus, drafts = batch.corpus, _chosen(batch, numbers)
    records = placed(corpus, [record_of(draft.record) for draft in drafts], section)
    if not all(record.section for record in records):
        raise Refused("Some of these drafts name no section. Say which section they go into.")
    imports = corpus.actions.filter(kind="import")
    known = imports.aggregate(last=Max("pk", default=0))["last"]
    _check_again(batch, drafts, records)
    rows = Screened.objects.filter(pk__in=among([draft.pk for draft in drafts]))

    def mark(outcome: Outcome) -> None:
        """In the transaction that publishes the import, so a second click adds nothing."""
        if imported(rows.only("number", "action")):
            raise Refused("Some of these drafts have been imported in the meantime.")
        if imports.filter(pk__gt=known).count() > 1:
            raise Refused("Other exercises were imported at this very moment. Try again, to check against them too.")
        rows.update(action=outcome.action)
        count_as_written_here(corpus, outcome)

    files = [File(batch.name[:140], Reading(records=records))]
    action = import_files(corpus, user, files, _ADD_ALL, on_publish=mark).action
    assert action is not None
    return action


def _imports_of(batch: Batch) -> Collection[int]:
    return in_force(batch.drafts.values_list("action_id", flat=True).distinct())


def _chosen(batch: Batch, numbers: Collection[int] | None) -> list[Screened]:
    if unknown := [number for number in numbers or () if number > batch.size]:
        raise Refused(f"This batch has no draft {unknown[0]}.")
    asked = batch.drafts.filter(ticked=True) if numbers is None else batch.drafts.filter(number__in=among(numbers))
    drafts = list(asked.order_by("number"))
    done = imported(drafts)
    if not (drafts := [draft for draft in drafts if draft.number not in done]):
        raise Refused("These drafts are in the corpus already." if done else "Tick at least one draft to import.")
    return drafts


def _check_again(batch: Batch, drafts: Sequence[Screened], records: Sequence[Record]) -> None:
    """The corpus may have gained a draft's twin since it was screened, from another batch for one."""
    corpus = batch.corpus
    judgements = against_corpus(corpus, [record.content for record in records], homes_of(corpus, records))
    worse = [
        (draft, record, now)
        for draft, record, now in zip(drafts, records, judgements, strict=True)
        if draft.passed and not now.ticked and rank_of(now.finding) < rank_of(draft.finding)
    ]
    if not worse:
        return
    changed, *given = zip(*worse, strict=True)
    record_results(corpus, changed, *given)
    with transaction.atomic():
        Screened.objects.bulk_update(changed, RESULTS, 200)
        Batch.objects.filter(pk=batch.pk).update(failed=batch.drafts.filter(passed=False).count())
    listed = ", ".join(str(draft.number) for draft in changed[:_NAMED]) + ", …" * (len(changed) > _NAMED)
    raise FoundAgain(
        f"Nothing was imported. The corpus has changed, and now has an exercise like {counted(len(changed), 'draft')} "
        f"({listed}), no longer ticked. Look at the reasons, and import again."
    )
