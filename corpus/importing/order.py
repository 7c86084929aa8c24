"""Each section's order after an import: the file's, unless people have ordered the section here."""

from collections import defaultdict
from collections.abc import Sequence

from corpus.fingerprints import fingerprint
from corpus.importing.plan import Addition, Difference, Line, Plan
from corpus.importing.snapshot import Stored

Item = Stored | Addition


def order(plan: Plan, lines: Sequence[Line]) -> None:
    by_section = defaultdict(list)
    for line in lines:
        by_section[line.section_id].append(line)
    leaving = {line.exercise for line in lines if line.exercise and line.exercise.section_id != line.section_id}
    for pk, members in by_section.items():
        _order_section(
            plan, pk, members, [each for each in plan.snapshot.by_section.get(pk, ()) if each not in leaving]
        )


def as_imported(exercises: Sequence[Stored]) -> list[Stored]:
    """Those of a section's exercises that an import put there, in the order that it gave them."""
    native = [each for each in exercises if each.imported_section_id == each.section_id]
    return sorted(native, key=lambda each: (each.imported_position or 0, each.pk))


def _order_section(plan: Plan, pk: int, lines: Sequence[Line], here: list[Stored]) -> None:
    present, imported = set(here), as_imported(here)
    native = set(imported)
    # A row that was moved into this section here has no say in its order, unless the file knows it there too.
    title = plan.snapshot.sections[pk].title if here else None
    listed = [
        line.item
        for line in lines
        if line.item in native or line.item not in present or line.adopts or line.row.section == title
    ]
    arriving = [item for item in listed if item not in present]
    difference = _first_difference(here, listed)
    file_changed_it, differs = bool(_first_difference(imported, listed)), bool(difference)
    section = plan.snapshot.sections.get(pk)
    locked = [each for each in here if each.locked and each.is_active]
    is_ours = bool(section and section.ordered_here) or bool(locked)

    follows = not is_ours and len(listed) == len(lines) and not _first_difference(imported, here)
    if locked and difference and file_changed_it:
        plan.held.append((locked[0], f"The file has “{title}” in another order, so the section keeps its own."))
    elif section and difference and (file_changed_it or follows):
        key = f"order-{pk}-{fingerprint([each.pk for each in here])}"
        place, ours, theirs = difference
        change = Difference(key, "Order", f"{section.title}, from place {place} on", ours.content, theirs.content)
        follows = follows or plan.file_wins(change)
        if follows:
            plan.section_changes.append(change)
            plan.set(section, "ordered_here", False)
    if section and (arriving or (follows and differs)):
        plan.expect(section, "hidden")
        plan.expect(section, "ordered_here")

    if follows and (arriving or differs):
        _number(plan, _woven(here, listed), "position", here)
    else:
        _number(plan, [*here, *arriving], "position", here)
    if all(line.match.is_extract for line in lines):
        return
    adopted = dict.fromkeys(
        line.exercise for line in lines if line.exercise and line.adopts and line.exercise in present
    )
    if follows if file_changed_it else arriving or adopted:
        known = [item for item in listed if item in native or item not in present or item in adopted]
        _number(plan, _woven(imported, known), "imported_position", imported)
    else:
        _number(plan, [*imported, *arriving, *adopted], "imported_position", imported)


def _first_difference(one: Sequence[Item], other: Sequence[Item]) -> tuple[int, Stored, Stored] | None:
    """The first place where the active exercises that both hold come in another order, and who stands there."""
    shared = set(one) & set(other)
    ours, theirs = (
        [item for item in items if item in shared and isinstance(item, Stored) and item.is_active]
        for items in (one, other)
    )
    return next(((place, a, b) for place, (a, b) in enumerate(zip(ours, theirs, strict=True), 1) if a is not b), None)


def _woven(old: Sequence[Stored], listed: Sequence[Item]) -> list[Item]:
    """The listed items fill their places in their new order. A newcomer follows the item that it is listed after."""
    known = set(old)
    runs: list[list[Item]] = [[]]
    for item in listed:
        if item in known:
            runs.append([])
        runs[-1].append(item)
    if len(runs) == 1:
        return [*old, *listed]
    waiting, moving = iter([runs[0] + runs[1], *runs[2:]]), set(listed)
    return [item for each in old for item in (next(waiting) if each in moving else [each])]


def _number(plan: Plan, items: Sequence[Item], name: str, old: Sequence[Stored]) -> None:
    """Where items were only added at the end, the others keep their numbers."""
    first, rest = 0, items
    if old and list(items[: len(old)]) == list(old):
        first, rest = (getattr(old[-1], name) or 0) + 1, items[len(old) :]
    for position, item in enumerate(rest, first):
        if isinstance(item, Addition):
            setattr(item, name, position)
        else:
            plan.set(item, name, position)
            plan.expect(item, "section_id")
