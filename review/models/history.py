from django.conf import settings
from django.db import models
from django.utils import timezone

from corpus.models import Corpus


class Action(models.Model):
    """One thing that a person did, with enough of the before and after to undo it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="actions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=20)
    summary = models.TextField()
    # What it cost that the person may not have meant, such as an exercise that nothing stands in for now.
    warning = models.TextField(blank=True)
    # The least role that may undo somebody else's action of this kind, and that its own author still needs.
    role = models.PositiveSmallIntegerField()
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")
    # For an undo or a redo: the action that it takes back or does again.
    original = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    is_undoing = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    # A list of {"model", "field", "ids", "before", "after"}. It can be large: defer it in lists.
    changes = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    @classmethod
    def in_force(cls) -> models.QuerySet["Action"]:
        """The actions that were never undone, and the redos that were not."""
        return cls.objects.filter(undone_by=None, is_undoing=False)
