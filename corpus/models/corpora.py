"""A corpus, who works on it, and the rule that they judge by."""

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

DEFAULT_RULE = """\
Picture a learner who has just finished one exercise of the pair. Would the other teach or test anything more?

It would not when the gap sits in the same pattern and takes the same form for the same reason, however many \
content words were swapped. It would when the learner must produce another form, react to another trigger or \
handle another construction, even if only one word changed.

A shared grammar point, topic or answer is not enough on its own. If only the gap moved, ask whether the new \
gap tests something else."""


class Role(models.IntegerChoices):
    """Each role may do all that the roles before it may."""

    VIEWER = 1
    REVIEWER = 2
    EDITOR = 3
    OWNER = 4


class Corpus(models.Model):
    # Not unique: a refused name would tell an outsider that the corpus exists.
    name = models.CharField(max_length=200)
    threshold = models.FloatField(default=0.5)
    target_size = models.PositiveIntegerField(default=25)
    protected = models.PositiveIntegerField(default=0b11111, help_text="The differences that make a contrast, as bits.")
    # Carried columns: exercises that differ in one are not retired for each other by default.
    protected_columns = models.JSONField(default=list, blank=True)
    overlap = models.PositiveSmallIntegerField(default=20, help_text="The percentage of pairs that two reviewers get.")
    is_demo = models.BooleanField(default=False)
    blind = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.pk])

    @classmethod
    def start(cls, name: str, owner_id: int) -> "Corpus":
        with transaction.atomic():
            corpus = cls.objects.create(name=name)
            Member.objects.create(corpus=corpus, user_id=owner_id, role=Role.OWNER)
            Rule.objects.create(corpus=corpus, version=1, text=DEFAULT_RULE)
        return corpus

    @property
    def rule(self) -> "Rule":
        return self.rules.filter(withdrawn=False).latest("version")

    def lock(self) -> None:
        """Make other writers to this corpus wait for the end of the transaction, on either database."""
        Corpus.objects.filter(pk=self.pk).update(changed=models.F("changed"))


class Member(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "user"], name="one_role_per_corpus")]

    @property
    def can_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def can_edit(self) -> bool:
        return self.role >= Role.EDITOR

    @property
    def owns(self) -> bool:
        return self.role >= Role.OWNER

    @property
    def is_blind(self) -> bool:
        """Whether they see others' verdicts on a pair only after their own. Editors must see what they act on."""
        return self.corpus.blind and self.role == Role.REVIEWER


class Rule(models.Model):
    """One version of a corpus's written redundancy rule."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="rules")
    version = models.PositiveIntegerField()
    text = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # Its writing was undone. It stays, for the verdicts that were given under it.
    withdrawn = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "version"], name="one_rule_per_version")]
