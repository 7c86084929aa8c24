"""The pieces that every page is built from. docs/pages.md shows them in use."""

import html
from collections.abc import Sequence
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from corpus import carried
from corpus.content import Content
from review import drawing, navigation, scale
from review.freshness import freshness
from similarity import profiles
from similarity.engine.findings import FindingKind
from similarity.engine.pairs.kinds import Kind

_LISTED_SECTIONS = 300

register = template.Library()
register.filter(profiles.why_untagged)


@register.simple_tag
def controls_script(name: str) -> SafeString:
    """The page is drawn once this script has run, so that no button or key shows before it works."""
    return format_html('<script type="module" blocking="render" src="{}"></script>', static(f"js/{name}"))


@register.filter
def gapped(content: Content, against: Content | None = None) -> SafeString:
    """An exercise on one line, with each answer standing in its gap. What differs from `against` is marked."""
    return drawing.one_line(content, against)


@register.simple_tag
def exercise(content: Content, against: Content | None = None, explained: bool = False) -> SafeString:
    return drawing.whole(content, against or None, explained)


@register.inclusion_tag("parts/carried.html", takes_context=True)
def carried_columns(context: template.Context, content: Content, only_protected: bool = False) -> dict[str, Any]:
    protected = context["request"].corpus.protected_columns
    values = ((name, ", ".join(carried.values_of(content, name))) for name in content.extra)
    rows = [(name, value, name in protected) for name, value in values if value]
    return {"values": [row for row in rows if row[2] or not only_protected]}


@register.inclusion_tag("parts/carried_filter.html", takes_context=True)
def carried_filter(context: template.Context, chosen: str) -> dict[str, Any]:
    """A select named `carried`, whose value `corpus.carried.having` takes."""
    found = carried.choices(context["request"].corpus)
    # As a list: in a template, a column called "items" would hide a dictionary's method.
    columns = [(name, {f"{name}={value}": f"{name}: {value}" for value in found[name]}) for name in found]
    return {"columns": columns, "chosen": chosen}


@register.filter
def gap(answer: str) -> SafeString:
    return format_html('<mark class="gap">{}</mark>', answer or "∅")


@register.filter
def score(value: float | None) -> SafeString:
    if value is None:
        return mark_safe('<span class="muted">–</span>')
    return format_html('<span class="score" style="{}">{}</span>', scale.style(value), f"{value:.2f}")


@register.filter
def kind(value: str) -> SafeString:
    return format_html('<span class="tag kind-{}">{}</span>', Kind(value).value, Kind(value).label)


@register.filter
def finding(value: str | None) -> SafeString:
    """The tag for a kind of finding, or for none."""
    colour = {"conflict": "bad", "duplicate": "bad", "variant": "warn", "reuse": "accent"}.get(value or "", "good")
    return format_html('<span class="tag {}">{}</span>', colour, finding_name(value) if value else "no finding")


@register.filter
def finding_name(value: str) -> str:
    return FindingKind(value).noun


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def buckets(counts: Sequence[int]) -> SafeString:
    """A stacked bar of the five score buckets."""
    parts = [(name, at, count) for (name, at), count in zip(scale.BUCKETS, counts, strict=False) if count]
    words = ", ".join(f"{name}: {count:,}" for name, _, count in parts) or "Nothing to compare"
    bars = format_html_join("", '<i style="flex:{};background:{}"></i>', ((n, scale.colour(at)) for _, at, n in parts))
    return format_html('<span class="buckets" role="img" aria-label="{0}" title="{0}">{1}</span>', words, bars)


@register.simple_tag
def bucket_legend() -> SafeString:
    items = ((scale.colour(at), name) for name, at in scale.BUCKETS)
    swatches = format_html_join("", '<span><i style="background:{}"></i>{}</span>', items)
    return format_html('<span class="legend">{}</span>', swatches)


@register.simple_tag(takes_context=True)
def pair_link(context: template.Context, a: int, b: int) -> SafeString:
    """The attributes that make an <a> open the pair dialog."""
    url = reverse("pair", args=[context["request"].corpus.pk, a, b])
    return format_html('href="{}" data-pair="{}-{}"', url, a, b)


@register.inclusion_tag("parts/sort_header.html", takes_context=True)
def sort_header(context: template.Context, key: str, title: str, first: str = "-", hint: str = "") -> dict[str, Any]:
    """A column heading that sets `?sort=`. The view puts the order in use in the context as `sort`."""
    current = context["sort"]
    direction = {key: "ascending", f"-{key}": "descending"}.get(current)
    following = {"ascending": f"-{key}", "descending": key, None: first + key}[direction]
    return {"request": context["request"], "title": title, "direction": direction, "next": following, "hint": hint}


@register.simple_tag(takes_context=True)
def corpus_menu(context: template.Context) -> navigation.Menu:
    return navigation.menu(context["request"].member, context["request"].path)


@register.inclusion_tag("parts/status.html", takes_context=True)
def run_status(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return {"request": request, **freshness(request, request.corpus)}


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, title: str, *arguments: int) -> SafeString:
    url = reverse(name, args=arguments)
    current = mark_safe(' aria-current="page"' if url == context["request"].path else "")
    return format_html('<a href="{}"{}>{}</a>', url, current, title)


@register.simple_tag(takes_context=True)
def score_cells(
    context: template.Context, row_id: int, cells: list[tuple[int, float] | None], walked: bool = False
) -> SafeString:
    """An exercise's scores against others, by their ids. A template loop would take many times as long."""
    pairs = f"{context['request'].corpus.get_absolute_url()}pairs/{row_id:d}"
    link = '<td><a href="{0}/{2:d}/" data-pair="{1:d}-{2:d}" class="score" style="{3}"{5}>{4:.2f}</a></td>'
    return mark_safe(
        "".join(
            link.format(pairs, row_id, cell[0], scale.style(cell[1]), cell[1], " data-row" * (walked and not place))
            if cell and cell[0] != row_id
            else "<td></td>"
            for place, cell in enumerate(cells)
        )
    )


@register.simple_tag(takes_context=True)
def section_options(context: template.Context, chosen: int | str | None) -> SafeString:
    """The options of a select of sections. Past the first few hundred, static/js/section-search.js finds the others."""
    corpus = context["request"].corpus
    rows = corpus.sections.values_list("pk", "title")
    titles = dict(rows[:_LISTED_SECTIONS])
    if len(titles) < _LISTED_SECTIONS:
        return options(titles, chosen)
    titles |= dict(rows.filter(pk=chosen or None))
    more = '{}<option value="" disabled data-more="{}">{} more: type to find one</option>'
    rest = rows.count() - len(titles)
    url = reverse("api:sections", args=[corpus.pk])
    return format_html(more if rest else "{}", options(titles, chosen), url, f"{rest:,}")


@register.simple_tag(takes_context=True)
def section_levels(context: template.Context) -> dict[str, str]:
    """The levels of the corpus's sections, for `options`."""
    levels = context["request"].corpus.sections.exclude(level="").order_by().values_list("level", flat=True)
    return {level: level for level in sorted(levels.distinct())}


@register.simple_tag
def options(choices: dict[Any, str], chosen: object) -> SafeString:
    """A select's options."""
    option = '<option value="{}"{}>{}</option>'.format
    return mark_safe(
        "".join(
            option(html.escape(str(key)), " selected" * (key == chosen), html.escape(str(choices[key])))
            for key in choices
        )
    )
