"""From the files and what the corpus holds to a plan. Nothing is written here."""

from collections.abc import Sequence

from corpus.importing.choices import ALL, Choices
from corpus.importing.matching import Match, Matcher
from corpus.importing.merging import Silences, merge
from corpus.importing.ordering import order
from corpus.importing.placing import Line, Placer
from corpus.importing.plans import Difference, Plan
from corpus.importing.sheets import File, sheets_of
from corpus.importing.stock import Stock, Stored
from corpus.models import Exercise


def make_plan(stock: Stock, files: Sequence[File], choices: Choices) -> Plan:
    matcher = Matcher(stock, choices.same_source)
    plan = Plan(stock, frozenset(choices.take_file), matcher.match(sheets_of(files, choices.language)))
    numbered = {}
    for match in plan.matches:
        matcher.claimed -= _decline_proposals(plan, match, frozenset(choices.add_as_new))
        silences = Silences(match.sheet)
        for index, (number, row) in enumerate(zip(match.sheet.numbers, match.sheet.rows, strict=True)):
            line = numbered[number] = Line(row, match, match.exercises.get(index))
            if line.exercise:
                _update(plan, line, line.exercise, silences)
        _follow_ids(plan, match)
    lines = [numbered[number] for number in range(len(numbered))]
    Placer(plan).place(lines)
    order(plan, lines)
    plan.missing, plan.retires = matcher.missing(plan.matches), choices.retire_missing
    for stored in plan.missing if plan.retires else ():
        plan.expect(stored, "revision_id")
        plan.set(stored, "state", Exercise.State.RETIRED.value)
    return plan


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


def _update(plan: Plan, line: Line, stored: Stored, silences: Silences) -> None:
    plan.matched += 1
    plan.still_retired += not stored.is_active
    _update_content(plan, line, stored, silences)
    level, section = line.row.level, plan.stock.sections[stored.section_id]
    is_our_own = level == section.level and (level != section.imported_level or not stored.imported_level)
    if level and level != stored.imported_level and not is_our_own:
        plan.set(stored, "imported_level", level)
        plan.changed.setdefault(
            stored.pk, Difference(f"level-of-{stored.pk}", "Level", line.place, stored.imported_level, level)
        )


def _update_content(plan: Plan, line: Line, stored: Stored, silences: Silences) -> None:
    said = line.row.content
    if said == stored.base:
        return
    is_converted = silences.is_converted(stored)
    if silences.filled(said, stored.content, is_converted) == stored.content:
        # The base stays: this may be our own export, and the source's older text must not then pass for news.
        return
    theirs = silences.filled(said, stored.base, is_converted)
    merged = merge(stored.base, stored.content, theirs)
    key = f"text-{stored.pk}-{stored.revision_id}"
    if merged is None and plan.file_wins(Difference(key, "Text", line.place, stored.content, theirs)):
        merged = theirs
    if merged is not None and merged != stored.content:
        plan.expect(stored, "revision_id")
        plan.revisions[stored.pk] = merged
        plan.changed[stored.pk] = Difference(key, "Text", line.place, stored.content, merged)
        if merged == theirs:
            plan.expect(stored, "imported_revision_id")
            plan.rebased.add(stored.pk)


def _follow_ids(plan: Plan, match: Match) -> None:
    """An exercise that was found by its content takes its row's id, and whoever had that id gives it up."""
    found = set(match.exercises.values())
    for index, stored in match.exercises.items():
        given = match.sheet.rows[index].id
        if given and given != stored.source_id and given != plan.stock.ids[stored.pk]:
            plan.set(stored, "source_id", given)
            for source in match.sources:
                if source.name == stored.source and (former := source.by_id.get(given)) and former not in found:
                    plan.set(former, "source_id", "")
