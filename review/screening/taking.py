"""Importing the drafts that a person chose, as one action that can be undone."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import QuerySet

from corpus.bulk import among, batches
from corpus.errors import Refused
from corpus.formats.records import Reading
from corpus.importing.choices import ALL, Choices
from corpus.importing.sheets import File
from corpus.models import Exercise, Section
from review.decisions.history import in_force
from review.decisions.imports import Outcome, count_as_written_here, import_files
from review.models import Action, Batch, Screened
from review.screening.batches import record_of

# A draft is always a new exercise, even where it has the id or nearly the words of one that is there.
_ADD_ALL = Choices(same_source={ALL: False}, add_as_new=[ALL])
_LOOKED_UP = 200


def imported(drafts: Iterable[Screened]) -> set[int]:
    """The numbers of those that are in the corpus: imported, and not undone."""
    actions = {draft.number: draft.action_id for draft in drafts}
    standing = in_force(actions.values())
    return {number for number, action in actions.items() if action in standing}


def sections_of(batch: Batch) -> QuerySet[Section]:
    """Those that the first of its imported drafts are in."""
    standing = in_force(batch.drafts.values_list("action_id", flat=True).distinct())
    records = batch.drafts.filter(action__in=standing).values_list("record", flat=True)[:_LOOKED_UP]
    digests = [record_of(record).content.digest for record in records]
    # The newest of each, since a draft that was imported although it failed has an older copy.
    copies = Exercise.objects.active().filter(corpus=batch.corpus, revision__digest__in=digests).order_by("pk")
    return batch.corpus.sections.filter(pk__in=set(dict(copies.values_list("revision__digest", "section")).values()))


def take(batch: Batch, user: User, numbers: Collection[int] | None = None, section: str = "") -> Action:
    """Without `numbers`, all that passed. `section` is the title for drafts that name none."""
    drafts = _chosen(batch, numbers)
    records = [record_of(draft.record) for draft in drafts]
    if not section and not all(record.section for record in records):
        raise Refused("Some of these drafts name no section. Say which section they go into.")
    _check_still_new(
        batch, {record.content.digest: one.number for one, record in zip(drafts, records, strict=True) if one.passed}
    )
    reading = Reading(records=[replace(record, section=record.section or section) for record in records])
    rows = Screened.objects.filter(pk__in=among([draft.pk for draft in drafts]))

    def mark(outcome: Outcome) -> None:
        """In the transaction that publishes the import, so a second click adds nothing."""
        if imported(rows.only("number", "action")):
            raise Refused("Some of these drafts have been imported in the meantime.")
        rows.update(action=outcome.action)
        count_as_written_here(batch.corpus, outcome)

    action = import_files(batch.corpus, user, [File(batch.name[:140], reading)], _ADD_ALL, on_publish=mark).action
    assert action is not None
    return action


def _chosen(batch: Batch, numbers: Collection[int] | None) -> list[Screened]:
    if unknown := [number for number in numbers or () if number > batch.size]:
        raise Refused(f"This batch has no draft {unknown[0]}.")
    asked = batch.drafts.filter(passed=True) if numbers is None else batch.drafts.filter(number__in=among(numbers))
    drafts = list(asked.order_by("number"))
    done = imported(drafts)
    if not (drafts := [draft for draft in drafts if draft.number not in done]):
        raise Refused("These drafts are in the corpus already." if done else "Choose at least one draft to import.")
    return drafts


def _check_still_new(batch: Batch, numbers: dict[str, int]) -> None:
    """The same drafts may have been screened twice, and imported from the other batch."""
    digests = Exercise.objects.active().filter(corpus=batch.corpus).values_list("revision__digest", flat=True)
    for some in batches(numbers):
        if digest := digests.filter(revision__digest__in=some).first():
            raise Refused(f"A copy of draft {numbers[digest]} has come into the corpus since. Screen the batch again.")
