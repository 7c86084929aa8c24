"""Where each proposed order stands, and putting it into effect."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import StrEnum

from django.contrib.auth.models import User
from django.db.models import QuerySet

from corpus.bulk import among, collector_paused
from corpus.errors import Refused
from corpus.models import Exercise, Section
from corpus.wording import counted
from review.decisions.history import acting, in_force
from review.models import Action, Reordering, SectionOrder
from review.reordering import constraints


class Standing(StrEnum):
    READY = "ready"
    APPLIED = "applied"
    STALE = "stale"
    UNCHANGED = "unchanged"


@collector_paused()
def standings(job: Reordering, section_ids: Collection[int] = ()) -> dict[int, Standing]:
    """By section id: of these sections, or else of all that the job proposed for."""
    orders = job.orders.filter(section__in=among(section_ids)) if section_ids else job.orders.all()
    rows = list(orders.values_list("section_id", "fingerprint", "moves", "action_id"))
    now = constraints.of_sections(job.corpus, section_ids or job.section_ids)
    applied = in_force({action for *_, action in rows})
    # Applying raises a section's version by one. Where nothing has happened since, its exercises need not be read.
    changed = [
        pk
        for pk, fingerprint, _, action in rows
        if action in applied and (pk not in now or now[pk].fingerprint_at(now[pk].version - 1) != fingerprint)
    ]
    moved = _moved_since(job.orders.filter(section__in=among(changed))) if changed else set()
    found = {}
    for pk, fingerprint, moves, action in rows:
        if action in applied:
            found[pk] = Standing.STALE if pk in moved else Standing.APPLIED
        elif not moves:
            found[pk] = Standing.UNCHANGED
        else:
            found[pk] = Standing.READY if pk in now and now[pk].fingerprint == fingerprint else Standing.STALE
    return found


def check_complete(job: Reordering) -> None:
    if job.state != Reordering.State.COMPLETE:
        raise Refused(job.error or "This proposal is not finished yet.")


def apply(job: Reordering, user: User, section_id: int | None = None, skip_stale: bool = False) -> Action:
    """One section's order or all of them, as one action. `skip_stale` leaves out what would refuse it."""
    check_complete(job)
    with acting(job.corpus, user, "reorder") as edit:
        found = standings(job, [section_id] if section_id else [])
        if section_id and not found:
            raise Refused("This proposal has no order for that section.")
        if not skip_stale and (stale := [pk for pk, standing in found.items() if standing == Standing.STALE]):
            others = f", as in {counted(len(stale) - 1, 'other section')}" if stale[1:] else ""
            raise Refused(
                f"“{Section.everything.get(pk=stale[0])}”, its locks or its verdicts have changed since this order was "
                f"proposed{others}. Nothing was moved. Propose again."
            )
        ready = [pk for pk, standing in found.items() if standing == Standing.READY]
        rows = job.orders.filter(section_id__in=among(ready))
        if orders := list(rows.select_related("section").defer("present")):
            what = f"“{orders[0].section}”" if len(orders) == 1 else counted(len(orders), "section")
            edit.action.summary = f"Reordered {what}"
            edit.set_each(Exercise, "position", _positions(orders))
            edit.set(Section, ready, ordered_here=True)
            edit.action.save()
            rows.update(action=edit.action)
    return edit.action


def _moved_since(orders: QuerySet[SectionOrder]) -> set[int]:
    """The sections whose exercises no longer follow each other as these orders put them."""
    proposed = dict(orders.values_list("section_id", "order"))
    now = defaultdict(list)
    rows = Exercise.objects.active().filter(section__in=among(proposed)).order_by("position", "id")
    for section_id, pk in rows.values_list("section_id", "pk"):
        now[section_id].append(pk)
    return {
        pk
        for pk, order in proposed.items()
        if list(filter(set(now[pk]).__contains__, order)) != list(filter(set(order).__contains__, now[pk]))
    }


def _positions(orders: Sequence[SectionOrder]) -> dict[int, int]:
    """Retired exercises keep their places, so that restoring one puts it back where it was."""
    standing = Exercise.objects.filter(section_id__in=among([order.section_id for order in orders]))
    sections = defaultdict(list)
    for section_id, pk in standing.order_by("position", "id").values_list("section_id", "pk"):
        sections[section_id].append(pk)
    positions = {}
    for order in orders:
        successor = dict(
            zip(filter(set(order.order).__contains__, sections[order.section_id]), order.order, strict=True)
        )
        positions.update({successor.get(pk, pk): place for place, pk in enumerate(sections[order.section_id])})
    return positions
