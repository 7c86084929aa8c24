"""From the files and what the corpus holds to a plan. Nothing is written here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from corpus.content import Content
from corpus.importing.choices import ALL, Choices
from corpus.importing.matches import Match, Matcher
from corpus.importing.merge import Silences, echoes, merge
from corpus.importing.order import order
from corpus.importing.plan import Addition, Difference, Line, Plan
from corpus.importing.sections import Placer
from corpus.importing.sheets import File, sheets_of
from corpus.importing.snapshot import Snapshot, Stored
from corpus.importing.sources import Source
from corpus.models import Exercise


def make_plan(snapshot: Snapshot, files: Sequence[File], choices: Choices) -> Plan:
    matcher = Matcher(snapshot, choices.same_source)
    plan = Plan(snapshot, frozenset(choices.take_file), matcher.match(sheets_of(files)))
    numbered: list[Line | None] = [None] * sum(len(match.sheet.rows) for match in plan.matches)
    for match in plan.matches:
        matcher.claimed -= _decline_proposals(plan, match, frozenset(choices.add_as_new))
        silences = Silences(match.sheet, match.is_extract)
        known = {index: stored.content for index, stored in match.exercises.items()} if match.is_extract else {}
        echoed = echoes(match.sheet, known)
        for index, (number, row) in enumerate(zip(match.sheet.numbers, match.sheet.rows, strict=True)):
            stored = match.exercises.get(index)
            line = numbered[number] = (Line if stored else Addition)(row, match, stored)
            if line.exercise:
                if not _is_echo(row.content, echoed.get(index)):
                    _update_content(plan, line, line.exercise, silences)
                _update(plan, line, line.exercise)
        if match.replaces:
            _follow_ids(plan, match, matcher.sources)
    plan.lines = list(filter(None, numbered))
    Placer(plan).place(plan.lines)
    order(plan, plan.lines)
    for line in plan.lines:
        if line.exercise and line.adopts:
            _adopt(plan, line, line.exercise)
    _settle_missing(plan, matcher.missing(plan.matches), choices.retire_missing)
    return plan


def _settle_missing(plan: Plan, missing: Sequence[Stored], retires: bool) -> None:
    plan.held += [(each, "The file no longer has it.") for each in missing if each.locked]
    plan.missing, plan.retires = [each for each in missing if not each.locked], retires
    for stored in plan.missing if retires else ():
        plan.expect(stored, "revision_id")
        plan.expect(stored, "locked")
        plan.set(stored, "state", Exercise.State.RETIRED.value)


def _decline_proposals(plan: Plan, match: Match, declined: frozenset[str]) -> set[Stored]:
    """Returns the exercises that are left without a row after all."""
    freed = set()
    for index in sorted(match.proposed):
        stored, row = match.exercises[index], match.sheet.rows[index]
        place = Line(row, match, stored).place
        plan.proposals.append(Difference(f"edit-{stored.pk}", "Text", place, stored.base, row.content))
        if ALL in declined or plan.proposals[-1].key in declined:
            freed.add(match.exercises.pop(index))
    return freed


def _is_echo(said: Content, echo: Content | None) -> bool:
    return echo is not None and said == replace(echo, extra=said.extra, language=said.language)


def _update(plan: Plan, line: Line, stored: Stored) -> None:
    plan.matched += 1
    plan.still_retired += not stored.is_active
    level, section = line.row.level, plan.snapshot.sections[stored.section_id]
    is_our_own = level == section.level and (level != section.imported_level or not stored.imported_level)
    if level and level != stored.imported_level and not is_our_own:
        plan.set(stored, "imported_level", level)
        plan.changed.setdefault(
            stored.pk, Difference(f"level-of-{stored.pk}", "Level", line.place, stored.imported_level, level)
        )


def _update_content(plan: Plan, line: Line, stored: Stored, silences: Silences) -> None:
    said, is_extract = line.row.content, line.match.is_extract
    if said == stored.base:
        return
    completed = silences.filled(said, stored.content)
    if completed == stored.content:
        # The base stays, so that the source's older text does not pass for news if it comes again.
        line.agrees = stored.revision_id != stored.imported_revision_id
        return
    theirs = silences.filled(said, stored.base)
    merged = merge(stored.base, stored.content, theirs)
    key = f"text-{stored.pk}-{stored.revision_id}"
    agreed = plan.snapshot.agreed_anywhere if is_extract else plan.snapshot.agreed_at_source
    if merged is None and (
        stored.revision_id in agreed or plan.file_wins(Difference(key, "Text", line.place, stored.content, theirs))
    ):
        merged = completed
    if merged is not None and merged != stored.content:
        plan.expect(stored, "revision_id")
        plan.revisions[stored.pk] = merged
        plan.changed[stored.pk] = Difference(key, "Text", line.place, stored.content, merged)
        if is_extract:
            line.agrees = merged == completed
        elif merged == completed:
            plan.expect(stored, "imported_revision_id")
            plan.rebased.add(stored.pk)


def _adopt(plan: Plan, line: Line, stored: Stored) -> None:
    plan.set(stored, "source", line.match.name)
    plan.set(stored, "imported_section_id", line.section_id)
    if stored.pk not in plan.rebased:
        plan.set(stored, "imported_revision_id", stored.revision_id)


def _follow_ids(plan: Plan, match: Match, sources: Mapping[str, Source]) -> None:
    """Each exercise takes its row's id, and one that the sheet lacks gives its id up to the row that has it now."""
    found = set(match.exercises.values())
    known = sources[match.name].by_id if match.name in sources else {}
    for index, row in enumerate(match.sheet.rows):
        stored = match.exercises.get(index)
        if stored and row.id:
            plan.set(stored, "source_id", row.id)
        if (
            (former := known.get(row.id))
            and former not in found
            and former.pk not in plan.writes[Exercise, "source_id"]
        ):
            plan.set(former, "source_id", "")
