"""Points at which long work can be called off, without every function on the way having to know why."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

ASK_SECONDS = 0.1


class _Unwanted(Exception):
    pass


@dataclass
class _Question:
    is_wanted: Callable[[], bool]
    due: float = 0


_question: ContextVar[_Question | None] = ContextVar("question", default=None)


@contextmanager
def as_long_as(is_wanted: Callable[[], bool]) -> Iterator[None]:
    """The block is left at the first `checkpoint` of this thread at which it is no longer wanted."""
    token = _question.set(_Question(is_wanted))
    try:
        with suppress(_Unwanted):
            yield
    finally:
        _question.reset(token)


def checkpoint(surely: bool = False) -> None:
    """Cheap enough for a loop: unless `surely`, the question is asked every ASK_SECONDS at most."""
    if (question := _question.get()) and (surely or time.monotonic() >= question.due):
        if not question.is_wanted():
            raise _Unwanted
        question.due = time.monotonic() + ASK_SECONDS
