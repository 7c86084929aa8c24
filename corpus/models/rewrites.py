"""Exercises that somebody is asked to rewrite."""

from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models.corpora import Corpus
from corpus.models.exercises import Exercise, Revision

_UNCHANGED = models.Q(exercise__revision__digest=models.F("revision__digest"))


class RewriteRequests(models.QuerySet["RewriteRequest"]):
    """No state is stored, so an edit, an import and the undoing of either all take effect with nothing to call."""

    def open(self) -> Self:
        return self.filter(_UNCHANGED, withdrawn=False, exercise__state=Exercise.State.ACTIVE)

    def handed_on(self) -> set[int]:
        """The exercises that wait to be rewritten."""
        return set(self.open().values_list("exercise_id", flat=True))

    def rewritten(self) -> Self:
        return self.filter(~_UNCHANGED, withdrawn=False, exercise__state=Exercise.State.ACTIVE)


class RewriteRequest(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="rewrite_requests")
    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="rewrite_requests")
    # What the exercise said when it was marked.
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    # The exercise that it is too like, where it was marked from a finding.
    twin = models.ForeignKey(Exercise, models.DO_NOTHING, null=True, related_name="+")
    comment = models.TextField()
    assignee = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # A person replaced it, took it back or undid it.
    withdrawn = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects: ClassVar[RewriteRequests] = RewriteRequests.as_manager()  # type: ignore[assignment]

    @property
    def remark(self) -> str:
        """The comment and the member, on one line of a table."""
        return f"For {self.assignee.get_username()}: {self.comment}" if self.assignee else self.comment
