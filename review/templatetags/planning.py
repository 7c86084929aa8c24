from typing import Any

from django import template

from corpus.models import Exercise
from review.models import Batch, Need
from review.planning import families, wishes
from similarity.engine.planning.diagnosis import Fault

register = template.Library()

_TONES = {Fault.CONFLICT: "bad", Fault.SHORT: "accent"}


@register.inclusion_tag("planning/faults.html")
def faults(need: Need) -> dict[str, Any]:
    named = ((Fault(name), reason) for name, reason in need.reason_for.items())
    return {"faults": [(fault.in_words, _TONES.get(fault, "warn"), reason) for fault, reason in named]}


@register.filter
def signed(change: float) -> str:
    return f"{change:+,.0f}".replace("-", "−") if round(change) else "0"


@register.inclusion_tag("planning/family_note.html", takes_context=True)
def family_note(context: template.Context, exercise: Exercise) -> dict[str, Any]:
    """The summary and the note of this exercise's family, with the form to change the note."""
    return {"request": context["request"], "family": families.of_exercise(exercise)}


@register.inclusion_tag("planning/wishes.html")
def batch_wishes(batch: Batch) -> dict[str, Any]:
    """Which wishes of their sections' briefs these drafts meet."""
    return {"reports": wishes.of_batch(batch), "corpus_id": batch.corpus_id}
