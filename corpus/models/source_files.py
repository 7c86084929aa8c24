"""The files that exercises came from."""

import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from typing import IO, cast

import orjson
import zstandard
from django.db import models
from django.db.models.functions import Length
from django.db.models.lookups import GreaterThan
from django.utils import timezone

from corpus.bulk import batches
from corpus.formats.records import Address
from corpus.models.corpora import Corpus

# Up to so many rows are searched for, which is much quicker than parsing all those of a large file.
_FEW_ROWS = 500


class SourceFile(models.Model):
    """One imported file. Of an extract, such as one of our exports that came back edited, only `agreed` is kept."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="source_files")
    name = models.CharField(max_length=200)
    # How it was read: the format's folder, the ReadOptions, and each header with its role.
    family = models.CharField(max_length=40)
    options = models.JSONField()
    columns = models.JSONField()
    # How many exercises it had, and fingerprints of some of their texts, by which its next version is known.
    size = models.PositiveIntegerField()
    sample = models.JSONField()
    # The `Exercise.source` of each of its sheets.
    sources = models.JSONField()
    # The revisions that it says too, although they are not the text that their source first gave.
    agreed = models.JSONField()
    packed_rows = models.BinaryField()
    # Empty for a format that cannot be given back.
    packed_data = models.BinaryField()
    # Staged, undone, or replaced by its next version.
    hidden = models.BooleanField(default=False)
    staging = models.ForeignKey("Staging", models.DO_NOTHING, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)

    # Set by `shown`.
    has_data: bool

    @classmethod
    def shown(cls, corpus: Corpus) -> list["SourceFile"]:
        files = cls.objects.filter(corpus=corpus, hidden=False).defer("packed_rows", "packed_data")
        return list(
            files.annotate(has_data=GreaterThan(Length("packed_data"), len(zstandard.compress(b"")))).order_by("pk")
        )

    @staticmethod
    def pack_data(data: bytes) -> bytes:
        # A copy, since the compressor's own result keeps the size of its input.
        return bytes(memoryview(zstandard.compress(data)))

    @staticmethod
    def pack_rows(rows: Iterable[tuple[int, str, Address]]) -> bytes:
        """A line of JSON for each batch."""
        packer = zstandard.ZstdCompressor().compressobj()
        return b"".join([*(packer.compress(orjson.dumps(some) + b"\n") for some in batches(rows)), packer.flush()])

    @property
    def headers(self) -> list[str]:
        return [header for header, _ in self.columns]

    def opener(self) -> Callable[[], IO[bytes]]:
        """It opens the file as often as needed, even once its next version has replaced it."""
        return partial(_opened, self._column("packed_data"))

    def rows(self) -> Iterator[tuple[int, str, Address]]:
        """Each exercise, its place in words, and its address."""
        for batch in _opened(self._column("packed_rows")):
            yield from ((pk, place, tuple(address)) for pk, place, address in orjson.loads(batch))

    def places(self, exercise_ids: Collection[int]) -> dict[int, str]:
        if len(exercise_ids) <= _FEW_ROWS and (found := self._places_in_order(sorted(exercise_ids))):
            return found
        wanted = set(exercise_ids)
        return {pk: place for pk, place, _ in self.rows() if pk in wanted}

    def _places_in_order(self, exercise_ids: list[int]) -> dict[int, str]:
        """In one pass. Nothing, unless all of them stand in the file in this order, as they usually do."""
        packed, found, reached = _opened(self._column("packed_rows")).read(), {}, 0
        for pk in exercise_ids:
            if not (row := re.compile(rb'\[%d,("(?:[^"\\]|\\.)*"),\[' % pk).search(packed, reached)):
                return {}
            found[pk], reached = orjson.loads(row[1]), row.end()
        return found

    def _column(self, column: str) -> bytes:
        """Read when it is needed and not held on to, since it may be large."""
        return bytes(SourceFile.objects.values_list(column, flat=True).get(pk=self.pk))


def _opened(packed: bytes) -> IO[bytes]:
    return io.BufferedReader(cast(io.RawIOBase, zstandard.ZstdDecompressor().stream_reader(packed)))
