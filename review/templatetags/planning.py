from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from corpus.models import Exercise
from review.models import Batch
from review.planning import families, wishes
from similarity.engine.planning.diagnosis import Condition, Diagnosis

register = template.Library()

_TONES = {
    Condition.UNDERFILLED: "accent",
    Condition.OVER_CLUSTERED: "bad",
    Condition.LITTLE_VARIATION: "warn",
    Condition.UNEVEN: "warn",
    Condition.HEALTHY: "good",
}


@register.filter
def diagnosis(found: Diagnosis) -> SafeString:
    return format_html('<span class="tag {}">{}</span>', _TONES[found.condition], found.title)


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
