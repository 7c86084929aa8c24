"""Background work. The row is the record of a job, and the broker only wakes a worker for it."""

from corpus.jobs.execution import (
    KILLED,
    ClaimLost,
    Echo,
    enqueue,
    execute,
    explain,
    finish,
    hand_back,
    hold,
    is_passing,
    kinds,
    publishing,
    report,
    unclaimed,
)

__all__ = [
    "KILLED",
    "ClaimLost",
    "Echo",
    "enqueue",
    "execute",
    "explain",
    "finish",
    "hand_back",
    "hold",
    "is_passing",
    "kinds",
    "publishing",
    "report",
    "unclaimed",
]
