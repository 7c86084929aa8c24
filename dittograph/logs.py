"""One line for each request, and never a secret in any line."""

import logging
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

log = logging.getLogger("dittograph.requests")

# Every token and link is made by `accounts.models.Secret.issue`, in this shape.
_SECRET = re.compile(r"dg_[0-9a-f]{16,}")
_URL_PASSWORD = re.compile(r"(?<=://)[^/\s@]*:[^/\s@]+(?=@)")


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _URL_PASSWORD.sub("[hidden]", _SECRET.sub("[hidden]", super().format(record)))


def log_requests(respond: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    def logged(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = respond(request)
        # The query is left out: it holds what people searched for.
        path = request.get_full_path().partition("?")[0]
        level = logging.DEBUG if path == "/health/" else logging.INFO
        milliseconds = 1000 * (time.perf_counter() - start)
        address = request.META.get("REMOTE_ADDR")
        log.log(level, "%s %s %s %d %.0f ms", address, request.method, path, response.status_code, milliseconds)
        return response

    return logged
