"""Fills the fields that 0003 adds, and renames the moved models in the history."""

from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Q

MOVED = {
    "similarity.Kept": "review.Kept",
    "similarity.Evidence": "review.Evidence",
    "review.Upheld": "review.AcceptedContradiction",
}


def fill(apps: Any, schema_editor: Any) -> None:
    actions = apps.get_model("review", "Action").objects.order_by("pk")
    _link_undos(actions)
    _rename_and_date(actions, apps.get_model("review", "Kept").objects)
    _sum_up(apps.get_model("review", "Verdict").objects, apps.get_model("review", "Consensus").objects)
    if schema_editor.connection.vendor == "postgresql":
        # A restore migrates in one transaction, and no table can be altered while its checks are due.
        schema_editor.connection.check_constraints()


def _link_undos(actions: Any) -> None:
    links: dict[int, tuple[int, bool]] = {}
    for pk, undone in list(actions.exclude(undoes=None).values_list("pk", "undoes_id")):
        original, was_undoing = links.get(undone, (undone, False))
        links[pk] = original, not was_undoing
        actions.filter(pk=pk).update(original_id=original, is_undoing=not was_undoing)


def _rename_and_date(actions: Any, kept: Any) -> None:
    naming = Q(*(Q(changes__icontains=label) for label in MOVED), _connector=Q.OR)
    for pk in list(actions.filter(naming).values_list("pk", flat=True)):
        action = actions.get(pk=pk)
        for change in action.changes:
            change["model"] = MOVED.get(change["model"], change["model"])
            if change["model"] == "review.Kept" and not action.undoes_id:
                rows = kept.filter(corpus_id=action.corpus_id, pk__range=(min(change["ids"]), max(change["ids"])))
                rows.update(created=action.created)
        action.save(update_fields=["changes"])


def _sum_up(verdicts: Any, consensus: Any) -> None:
    """Each voice's last verdict counts, unless the texts were settled since."""
    counting: dict[tuple[Any, ...], dict[tuple[int, str], Any]] = defaultdict(dict)
    rows = verdicts.filter(withdrawn=False).order_by("pk")
    texts = ("a_id", "b_id", "revision_a__digest", "revision_b__digest")
    for row in rows.values_list(*texts, "reviewer_id", "imported_from", "origin", "direction", "created", named=True):
        if row.origin == "settling":
            counting[row[:4]].clear()
        counting[row[:4]][row.reviewer_id, row.imported_from] = row
    for (a, b, digest_a, digest_b), voices in counting.items():
        found = consensus.filter(a_id=a, b_id=b, digest_a=digest_a, digest_b=digest_b)
        found.update(decided=max(row.created for row in voices.values()))
        if len(directions := {row.direction for row in voices.values()} - {""}) == 1:
            found.filter(label__in=["duplicate", "redundant"]).update(direction=directions.pop())


class Migration(migrations.Migration):
    dependencies = [("review", "0003_decisions_arrive")]

    operations = [migrations.RunPython(fill)]
