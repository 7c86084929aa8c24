"""Error pages. They read nothing from the database, which may be the very thing that failed."""

import sys

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse

from corpus.access import problem
from corpus.machine_faults import fault_of


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return problem(request, 413, "That is too much at once", "Send it in smaller parts.")
    advice = "Check the address. On a server, DITTOGRAPH_URL must be the address that people use."
    return problem(request, 400, "The request was not understood", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        request, 403, "You may not do that", f"{exception} An owner of the corpus can change your role.".strip()
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "Nothing here", "It does not exist, or it belongs to a corpus that you are not in.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was saved. Go back, copy what you typed, reload the page and try again. Cookies must be allowed."
    return problem(request, 403, "The form has expired", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if (error := sys.exception()) and (fault := fault_of(error)):
        return problem(request, fault.status, fault.title, fault.advice)
    return problem(request, 500, "Something went wrong", "The fault is ours, and the server's log has the details.")
