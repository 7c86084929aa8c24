"""What all background work has in common. The row is the record of the job; the broker only wakes a worker."""

from typing import Any, ClassVar

from django.db import models
from django.utils import timezone


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        COMPLETE = "complete"
        FAILED = "failed"

    # The dotted path of the function that does the work. It takes the job, and is safe to start over.
    handler: ClassVar[str]
    # How often it is started before it counts as the reason why its workers die.
    tries: ClassVar[int] = 4
    # The field, such as "corpus", for each value of which only one job of this kind runs at a time.
    one_at_a_time: ClassVar[str] = ""

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    step = models.CharField(max_length=200, blank=True)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    # The token of the one attempt that may write. Empty in a running job that was handed back.
    claim = models.CharField(max_length=32, blank=True)
    created = models.DateTimeField(default=timezone.now)
    heartbeat = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def offered(cls) -> models.QuerySet[Any]:
        """The unfinished jobs that any worker may take, unless another one is still at work on them."""
        pending = cls._base_manager.filter(state__in=PENDING)
        if not cls.one_at_a_time:
            return pending
        busy = cls._base_manager.filter(state=cls.State.RUNNING).values(cls.one_at_a_time)
        return pending.exclude(state=cls.State.QUEUED, **{f"{cls.one_at_a_time}__in": busy})

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING


PENDING = (Job.State.QUEUED, Job.State.RUNNING)


class Worker(models.Model):
    """When a worker last looked for jobs."""

    name = models.CharField(max_length=255, primary_key=True)
    seen = models.DateTimeField()
