"""The demo corpus that ships with the product."""

from importlib.resources import files

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from corpus.access import CorpusRequest
from corpus.importing.choices import Choices
from corpus.models import Corpus
from review.decisions.imports import import_files, read_files

NAME = "Demo course (model-written)"


def load_demo(user: User) -> Corpus:
    """The user's demo corpus. It is imported only once, so what they did with it stays, its name included."""
    if not (corpus := Corpus.objects.filter(is_demo=True, members__user=user).first()):
        with transaction.atomic():
            corpus = Corpus.start(NAME, user.pk)
            Corpus.objects.filter(pk=corpus.pk).update(is_demo=True)
    if not corpus.actions.filter(kind="import").exists():
        data = (files("corpus") / "demo" / "exercises.jsonl").read_bytes()
        import_files(corpus, user, read_files([("exercises.jsonl", data)], Choices()), Choices())
    return corpus


@login_required
@require_POST
def open_demo(request: CorpusRequest) -> HttpResponse:
    return redirect(load_demo(request.user))
