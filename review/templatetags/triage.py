from collections.abc import Iterable

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from review.templatetags.ui import gap
from similarity.engine.pairs.alignment import Span

register = template.Library()


@register.filter
def differing(spans: Iterable[Span]) -> SafeString:
    """The words, with those that the other exercise lacks in bold. A template loop is slow over a large family."""
    return mark_safe("".join(map(_word, spans)))


def _word(span: Span) -> str:
    if span.gap is not None:
        return gap(span.text)
    if span.shared or not span.text.strip():
        return escape(span.text)
    return format_html('<span class="differs">{}</span>', span.text)
