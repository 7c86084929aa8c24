"""Which tables a backup holds, and how their values are spelled in it."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from corpus.database import Migrations

FORMAT = "dittograph-backup"
VERSION = 1

Model = type[models.Model]
Converter = Callable[[Any], Any]

# What a run computes again, what Django fills in by itself, and what means nothing after a few hours.
LEFT_OUT = {
    *("similarity.Result", "similarity.Part", "similarity.Tagging", "similarity.Vector"),
    *("similarity.FindingSearch", "review.Need"),
    *("contenttypes.ContentType", "sessions.Session", "corpus.Worker", "corpus.PreparedExport"),
    *("accounts.SignInLink", "accounts.Attempt", "accounts.Receipt"),
}


def models_at(migrations: Migrations) -> list[Model]:
    """The models as these migrations left them, which need not be as the code has them now."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    return [model for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]


def kept(all_models: list[Model]) -> list[Model]:
    return [model for model in all_models if not is_left_out(model)]


def is_left_out(model: Any) -> bool:
    """Also where its rows cannot exist without one that is left out, as pairs and families without their result."""
    needed = (
        field.related_model for field in model._meta.local_concrete_fields if field.is_relation and not field.null
    )
    return model._meta.concrete_model._meta.label in LEFT_OUT or any(
        is_left_out(other) for other in needed if other is not model
    )


def encoder(field: models.Field) -> Converter | None:
    """None where the database's value is JSON's already. A JSON column is kept as its text."""
    if field.is_relation and is_left_out(field.related_model):
        return lambda value: None
    if isinstance(field, models.BinaryField):
        return lambda value: b64encode(value).decode()
    if isinstance(field, models.DateTimeField):
        return lambda value: (value if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()
    return date.isoformat if isinstance(field, models.DateField) else None


def decoder(field: models.Field) -> Converter | None:
    if isinstance(field, models.BinaryField):
        return b64decode
    if isinstance(field, models.DateTimeField):
        adapt = connection.ops.adapt_datetimefield_value
        return lambda value: adapt(datetime.fromisoformat(value))
    return None


def converting(converters: Sequence[Converter | None]) -> Callable[[Sequence[Any]], list[Any]]:
    needed = [(index, convert) for index, convert in enumerate(converters) if convert]

    def convert_row(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, convert in needed:
            if values[index] is not None:
                values[index] = convert(values[index])
        return values

    return convert_row


def summary(counts: Mapping[str, int]) -> str:
    """The counts by which a person can tell that it is the right backup."""
    shown = {"corpora": "corpus.Corpus", "exercises": "corpus.Exercise", "verdicts": "review.Verdict"}
    return ", ".join(f"{word}: {counts[label]:,}" for word, label in (shown | {"accounts": "auth.User"}).items())
