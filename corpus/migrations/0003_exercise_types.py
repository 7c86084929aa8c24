"""A type, a context, tokens and pairs were carried columns, and become an exercise's own fields.

Digests stay as they were stored, since verdicts and keeps name their texts by them.
"""

from typing import Any

from django.db import migrations, models

from corpus.models.exercises import content_of, search_text_of

_TYPES = ("gap", "question", "truefalse", "order", "correction", "translation", "matching", "open")
_NAMES = ["type", "context", "tokens", "pairs"]


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, str) for item in value)


def _fits(name: str, value: Any, text: str) -> bool:
    """Anything else stays carried, and so is exported as it was."""
    if name == "type":
        return value in _TYPES and (value == "gap") == ("___" in text)
    if name == "pairs":
        return isinstance(value, list) and bool(value) and all(_are_texts(pair) and len(pair) == 2 for pair in value)
    return _are_texts(value) if name == "tokens" else isinstance(value, str) and bool(value)


def lift(apps: Any, _: Any) -> None:
    revisions = apps.get_model("corpus", "Revision").objects
    affected = models.Q(details__extra__has_any_keys=_NAMES) | ~models.Q(text__contains="___")
    has_markup = models.Q(search_text__regex=r"[<&]|\*\*")
    ids = list(revisions.filter(affected | has_markup).values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        for revision in revisions.filter(pk__in=ids[start : start + 500]):
            details = revision.details
            extra = details.pop("extra", {})
            details |= {name: extra.pop(name) for name in _NAMES if _fits(name, extra.get(name), revision.text)}
            details |= {"extra": extra} if extra else {}
            details |= {"states_type": True} if "type" in details else {}
            content = content_of(revision.text, revision.language, details)
            details |= {} if content.type == "gap" else {"type": content.type}
            revisions.filter(pk=revision.pk).update(details=details, search_text=search_text_of(content))


class Migration(migrations.Migration):
    dependencies = [("corpus", "0002_rewrite_requests")]

    operations = [
        migrations.AddField("corpus", "protected_columns", models.JSONField(blank=True, default=list)),
        migrations.RunPython(lift, migrations.RunPython.noop),
    ]
