"""Running a program for its time and its peak memory."""

import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from benchmarks.speed.table import duration, megabytes

ROOT = Path(__file__).resolve().parents[2]
_SAMPLE_SECONDS = 0.05
# Looking for children reads the whole process table, so it is done less often.
_SAMPLES_PER_LOOK = 10


class Failed(Exception):
    """What was to be measured did not work."""


@dataclass(frozen=True)
class Timed:
    seconds: float
    peak: int
    cpu: float
    output: str

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {megabytes(self.peak)}"


class Watched(subprocess.Popen[str]):
    """`peak` is the most resident memory that the process and its children have had together. `cpu` is theirs too."""

    def __init__(self, line: Sequence[object], environment: Mapping[str, str], **streams: Any) -> None:
        super().__init__([str(word) for word in line], env=environment, cwd=ROOT, text=True, **streams)
        self.peak = 0
        self._cpu: dict[int, float] = {}
        threading.Thread(target=self._watch, args=(psutil.Process(self.pid),), daemon=True).start()

    @property
    def cpu(self) -> float:
        return sum(self._cpu.copy().values())

    def _watch(self, process: psutil.Process) -> None:
        while self.returncode is None and process.is_running():
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                for _ in range(_SAMPLES_PER_LOOK):
                    time.sleep(_SAMPLE_SECONDS)
                    self.peak = max(self.peak, sum(one.memory_info().rss for one in family))
                    self._cpu |= {one.pid: sum(one.cpu_times()[:2]) for one in family}


def timed(line: Sequence[object], environment: Mapping[str, str], errors: int | None = subprocess.PIPE) -> Timed:
    start = time.perf_counter()
    with Watched(line, environment, stdout=subprocess.PIPE, stderr=errors) as process:
        output, said = process.communicate()
    if process.returncode:
        raise Failed(f"{' '.join(map(str, line))} ended with status {process.returncode}:\n{said or ''}")
    return Timed(time.perf_counter() - start, process.peak, process.cpu, output)


@contextmanager
def running(line: Sequence[object], environment: Mapping[str, str]) -> Iterator[Watched]:
    with Watched(line, environment, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.terminate()
