"""Named arrays as bytes, and the index arithmetic of tables whose rows differ in length."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
import orjson

FORMAT_VERSION = 1
_MAGIC = b"DTGA"
_ALIGNMENT = 8

Rows = Sequence[int] | np.ndarray


class FormatError(ValueError):
    """The bytes are not stored arrays of this format version."""


def pack(**arrays: np.ndarray) -> bytes:
    """A header that names each array, then the arrays' own bytes. np.savez costs twenty times as much per call."""
    entries, bodies = [], []
    for name, value in arrays.items():
        array = np.asarray(value)
        if array.dtype.kind in "OV":
            raise TypeError(f"The array {name!r} holds objects or records; only plain values can be stored.")
        entries.append((name, array.dtype.str, array.shape))
        bodies += [array.tobytes(), bytes(-array.nbytes % _ALIGNMENT)]
    header = orjson.dumps(entries)
    header += b" " * (-(len(header) + 12) % _ALIGNMENT)
    return b"".join([_MAGIC, FORMAT_VERSION.to_bytes(4, "little"), len(header).to_bytes(4, "little"), header, *bodies])


def unpack(data: bytes | memoryview) -> dict[str, np.ndarray]:
    """Read-only views of `data`."""
    data = bytes(data)
    if data[:4] != _MAGIC or int.from_bytes(data[4:8], "little") != FORMAT_VERSION:
        raise FormatError(f"These are not stored arrays of format {FORMAT_VERSION}. Run a full analysis.")
    offset = 12 + int.from_bytes(data[8:12], "little")
    arrays = {}
    try:
        for name, dtype, shape in orjson.loads(data[12:offset]):
            array = arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
            offset += array.nbytes + -array.nbytes % _ALIGNMENT
    except ValueError as error:
        raise FormatError("The stored arrays are damaged. Run a full analysis.") from error
    return arrays


def json_array(value: Any) -> np.ndarray:
    """Text and scalars, in a form that `pack` takes."""
    return np.frombuffer(orjson.dumps(value), np.uint8)


def json_value(array: np.ndarray) -> Any:
    return orjson.loads(array.tobytes())


def offsets_of(lengths: Rows) -> np.ndarray:
    """Where each run starts when runs of these lengths are laid end to end, and where the last one stops."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def owners(offsets: np.ndarray) -> np.ndarray:
    """For each element, the run that it belongs to."""
    return np.repeat(np.arange(len(offsets) - 1), offsets[1:] - offsets[:-1])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """All of range(start, start + length), end to end."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def take_runs(offsets: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The elements of the chosen runs, and the offsets that those runs have among themselves."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    return ranges(starts, lengths), offsets_of(lengths)


def join_offsets(parts: Sequence[np.ndarray]) -> np.ndarray:
    return offsets_of(np.concatenate([np.zeros(0, np.int64), *(part[1:] - part[:-1] for part in parts)]))


def positions(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where each value stands in a sorted table, or -1."""
    if not len(table):
        return np.full(len(values), -1)
    places = np.minimum(np.searchsorted(table, values), len(table) - 1)
    return np.where(table[places] == values, places, -1)


def places_of(table: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`positions` in a table that is not sorted."""
    order = np.argsort(table)
    return np.append(order, -1)[positions(table[order], values)]


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values starts."""
    differs = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
    return np.flatnonzero(differs)


def distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """np.unique with its inverse, for integers from 0 up."""
    bits = len(values).bit_length()
    if not len(values) or int(values.max()).bit_length() + bits > 64:
        return np.unique(values, return_inverse=True)
    # Sorting each value with its position in the low bits is several times quicker than an argsort.
    ordered = values.astype(np.uint64) << bits
    ordered |= np.arange(len(values), dtype=np.uint64)
    ordered.sort()
    places = ordered.view(np.int64) & ((1 << bits) - 1)
    ordered >>= bits
    starts = run_starts(ordered)
    inverse = np.empty(len(values), np.int32)
    inverse[places] = np.repeat(np.arange(len(starts), dtype=np.int32), np.diff(starts, append=len(values)))
    return ordered[starts].astype(values.dtype), inverse


def numbered(items: Iterable[Hashable]) -> np.ndarray:
    """Equal numbers for equal items, from 0 up in the order in which they first occur."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """For shares of a whole, which are 0 where that is."""
    return above / np.where(below > 0, below, 1)


def plain(scores: np.ndarray) -> np.ndarray:
    """Scores as the decimals that they stand for, so that one that equals the threshold reaches it."""
    return scores.astype(float).round(6)
