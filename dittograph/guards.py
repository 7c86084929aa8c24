"""Input that no view could use is refused or mended here, once."""

from collections.abc import Callable
from typing import Any

from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponseBase, QueryDict

from corpus.access import LARGEST_ID, problem


class Guards:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.respond(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]) -> Any:
        if "\0" in request.path or any(isinstance(value, int) and value > LARGEST_ID for value in kwargs.values()):
            raise Http404
        # PostgreSQL can neither store nor look for a NUL.
        if _has_nul(request.GET) or _has_nul(request.POST):
            return problem(request, 400, "The text holds a NUL character", "Remove it and try again.")
        if request.POST and not request.path.startswith("/api/"):
            request.POST = _with_plain_line_breaks(request.POST)  # type: ignore[assignment]
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if isinstance(error, OverflowError | DataError):
            return problem(request, 400, "A value is out of range", "Use a smaller number or a shorter text.")
        return None


def _has_nul(fields: QueryDict) -> bool:
    return any("\0" in value for _, values in fields.lists() for value in values)


def _with_plain_line_breaks(fields: QueryDict) -> QueryDict:
    """A browser counts a line break as one character, and sends it as two."""
    plain = QueryDict(mutable=True)
    for name, values in fields.lists():
        plain.setlist(name, [value.replace("\r\n", "\n") for value in values])
    return plain
