"""Reading a page's address or form with the serializer of its endpoint, so that both take the same input."""

from typing import Any

from rest_framework import serializers

from corpus.errors import Refused

MAX_TARGET_SIZE = 10_000


Shape = type[serializers.Serializer[Any]]


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=2**53, **options)


class Ids(serializers.ListField):
    """Also as `1,2,3`, since a field for each of thousands would make an address or a form too large."""

    child = Id()

    def to_internal_value(self, data: Any) -> list[int]:
        if isinstance(data, list):
            data = [part for each in data for part in (each.split(",") if isinstance(each, str) else [each])]
        return super().to_internal_value(data)


class Fraction(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if not 0 <= (value := super().to_internal_value(data)) <= 1:
            raise serializers.ValidationError("Give a number from 0 to 1.")
        return value


def checked(shape: Shape, data: Any, partial: bool = False) -> dict[str, Any]:
    """For an endpoint's query: a fault is answered with a 400."""
    serializer = shape(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def read(shape: Shape, data: Any, partial: bool = False) -> dict[str, Any]:
    """For a page: a fault is a refusal that names the field."""
    serializer = shape(data=data, partial=partial)
    if not serializer.is_valid():
        faults = (f"{name.replace('_', ' ').capitalize()}: {_first(each)}" for name, each in serializer.errors.items())
        raise Refused(" ".join(faults))
    return dict(serializer.validated_data)


def _first(faults: Any) -> str:
    if isinstance(faults, str):
        return faults
    return _first(next(filter(None, faults.values() if isinstance(faults, dict) else faults)))
