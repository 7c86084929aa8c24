"""Who may see and do what. To someone outside a corpus, it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from corpus.errors import Refused
from corpus.models import Corpus, Member, Role

LARGEST_ID = 2**63 - 1

View = Callable[..., HttpResponseBase]


class CorpusRequest(HttpRequest):
    user: User
    member: Member
    corpus: Corpus


def membership(user: Any, corpus_id: int, role: Role) -> Member:
    member = get_object_or_404(Member.objects.select_related("corpus", "user"), user=user, corpus_id=corpus_id)
    if member.role < role:
        raise PermissionDenied(
            f"This needs the {role.label.lower()} role, and you have the {member.get_role_display().lower()} role."
        )
    return member


def corpus_view(get: Role | None = None, post: Role | None = None) -> Callable[[View], View]:
    """Name each method's least role. The view gets `request.corpus` and `request.member`, and may raise Refused."""
    roles = {method: role for method, role in {"GET": get, "HEAD": get, "POST": post}.items() if role}

    def decorate(view: View) -> View:
        @login_required
        @require_http_methods(list(roles))
        @wraps(view)
        def checked(request: CorpusRequest, corpus_id: int, **arguments: Any) -> HttpResponseBase:
            request.member = membership(request.user, corpus_id, roles[str(request.method)])
            request.corpus = request.member.corpus
            try:
                response = view(request, **arguments)
            except Refused as refusal:
                if is_fetch(request):
                    return JsonResponse({"detail": str(refusal)}, status=409)
                messages.error(request, str(refusal))
                return go_back(request) if request.method == "POST" else redirect(request.corpus)
            if is_fetch(request) and request.method == "POST" and response.status_code == 302:
                # A fetch would follow the redirect itself, and use up the messages meant for the next page.
                return JsonResponse({"location": response["Location"]})
            return response

        return checked

    return decorate


def is_fetch(request: HttpRequest) -> bool:
    """Whether a page's script asked, and so wants a fragment or JSON in place of a whole page."""
    return request.headers.get("X-Requested-With") == "fetch"


def wants_page(request: HttpRequest) -> bool:
    return not is_fetch(request) and not request.path.startswith("/api/")


def go_back(request: CorpusRequest) -> HttpResponseBase:
    """Redirect to the form's `next` field, or else to the page that held the form."""
    target = request.POST.get("next") or request.GET.get("next") or request.headers.get("Referer")
    return redirect(own_url(request, target) or request.corpus)


def own_url(request: HttpRequest, url: str | None) -> str:
    """The address if it is one of this site's, or else nothing."""
    # `redirect` would take a bare word for the name of a view.
    if url and url.startswith(("/", "http://", "https://")):
        return url if url_has_allowed_host_and_scheme(url, {request.get_host()}) else ""
    return ""


def problem(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if not wants_page(request):
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    return HttpResponse(render_to_string("error.html", {"title": title, "advice": advice}), status=status)
