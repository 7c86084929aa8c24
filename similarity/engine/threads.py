"""Array work on several cores. NumPy and SciPy release the interpreter lock, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from similarity.engine.checkpoints import checkpoint

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_THREADS = 4


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """For work with large products."""
    keep_blas_to_one_thread()
    return threaded(work, items)


def threaded(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, in order, with a checkpoint after each item. It changes no setting of a program that uses us."""
    checkpoint()
    if len(items) < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(min(cores(), MAX_THREADS))
    try:
        for result in pool.map(work, items):
            yield result
            checkpoint()
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    """Those that this process may use, which in a container can be few of the machine's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


@cache
def keep_blas_to_one_thread() -> None:
    """BLAS threads spin between products, which takes the cores from our own threads and from the pages."""
    ThreadpoolController().limit(limits=1, user_api="blas")
