"""What is measured, and how it is printed."""

import os
import platform
import statistics
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import psutil


class Skipped(Exception):
    """A row needs something that this machine or corpus lacks."""


@dataclass(frozen=True)
class Line:
    work: str
    corpus: str
    measured: str
    memory: str = ""
    peer: str = ""
    ratio: str = ""

    @property
    def markdown(self) -> str:
        return _row(astuple(self))


def table(lines: Sequence[Line]) -> str:
    names = [field.name for field in fields(Line)]
    return "\n".join([_row(names), _row(["---"] * len(names)), *(line.markdown for line in lines), "", hardware()])


def hardware() -> str:
    cpus = Path("/proc/cpuinfo").read_text().splitlines() if Path("/proc/cpuinfo").exists() else []
    model = next((line.partition(": ")[2] for line in cpus if line.startswith("model name")), platform.machine())
    memory = megabytes(psutil.virtual_memory().total)
    return f"{model}, {os.cpu_count()} cores, {memory}, {platform.system()}, Python {platform.python_version()}."


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB" if size < 1e9 else f"{size / 1e9:.1f} GB"


def p95(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0]


def spread(seconds: Sequence[float]) -> str:
    return f"median {duration(statistics.median(seconds))}, p95 {duration(p95(seconds))}"


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"
