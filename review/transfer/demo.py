"""The demo corpus that ships with the product."""

from importlib.resources import files

from django.contrib.auth.models import User

from corpus.importing.choices import Choices
from corpus.models import Corpus
from review.decisions.imports import import_files, read_files

NAME = "Demo course (model-written)"


def load_demo(user: User) -> Corpus:
    """The user's demo corpus. It is imported only once, so what they did with it stays."""
    corpus = Corpus.objects.filter(name=NAME, members__user=user).first() or Corpus.start(NAME, user.pk)
    if not corpus.actions.filter(kind="import").exists():
        data = (files("corpus") / "demo" / "exercises.jsonl").read_bytes()
        import_files(corpus, user, read_files([("exercises.jsonl", data)], Choices()), Choices())
    return corpus
