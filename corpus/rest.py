"""How every endpoint reads JSON, pages a list and reports a refusal."""

import re
from typing import IO, Any

import orjson
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404
from rest_framework import exceptions, pagination, parsers
from rest_framework.response import Response

from corpus.errors import Refused

# Each escape in turn, so that an escaped backslash before `u0000` is not taken for a NUL.
_ESCAPE = re.compile(rb"\\(u0000|.)")


class JSONParser(parsers.BaseParser):
    """orjson refuses lone surrogates, NaN and endless nesting, all of which would fail later and less clearly."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        body = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestDataTooBig
        try:
            data = orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise exceptions.ParseError(f"The body is not valid JSON: {error}.") from None
        if not isinstance(data, dict):
            raise exceptions.ParseError("The body must be a JSON object.")
        if b"u0000" in _ESCAPE.findall(body):
            raise exceptions.ParseError("The body holds a NUL character.")
        return data


class Pagination(pagination.PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 1000


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    # The views import this module's classes as they load.
    from rest_framework.views import exception_handler

    if isinstance(error, Refused):
        return Response({"detail": str(error)}, status=409)
    # Django's own wording would tell an outsider which look-up failed.
    return exception_handler(exceptions.NotFound() if isinstance(error, Http404) else error, context)
