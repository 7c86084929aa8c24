"""The active exercises in a format of one's choice, read and written a batch at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any, BinaryIO

from django.db.models import Count, QuerySet, TextField
from django.db.models.functions import Cast

from corpus.bulk import among, batches
from corpus.exporting.own_files import Cleaner, came_from, obstacle, original_of, own_files
from corpus.formats.losses import Losses
from corpus.formats.moodle.answers import LEVEL_SEPARATOR
from corpus.formats.records import Record
from corpus.formats.updates import updater_of
from corpus.formats.writing import family_of, writer_of
from corpus.importing.snapshot import Stored, guid_prefix, stored_rows
from corpus.importing.sources import Origin
from corpus.models import Corpus, Exercise, Section
from corpus.models.exercises import public_id

# It is told how many exercises are done, and of how many.
Progress = Callable[[int, int], None]

_BATCH = 2_000
_LONGEST_MOODLE_ID = 100
_ALREADY_IN_ANKI = "The notes from {} are left out: Anki has them, and they would arrive twice."


class Conversion:
    """What came from Moodle goes back to Moodle as it was, and what came from Anki as an update of its notes."""

    def __init__(self, corpus: Corpus, format: str, section: Section | None, losses: Losses, with_files: bool) -> None:
        self.corpus, self.format, self.section, self.losses = corpus, format, section, losses
        self.family, self.origins = family_of(format), own_files(corpus)
        self.module, self._write = writer_of(format)
        self._given: list[Any] = []
        self._left_out: set[int] = set()
        self._specialities: dict[int, list[str]] = defaultdict(list)
        for origin in self.origins:
            self._consider(origin, with_files)

    def write(self, out: BinaryIO, progress: Progress | None = None) -> None:
        records = self._records(self._exercises(), progress)
        self._write(records, out, *[self._given] * bool(self._given))

    def try_out(self) -> None:
        """Finds the losses without writing. Tables and JSON Lines carry all but the source's own fields."""
        exercises = self._exercises()
        if self.family in ("json", "table") and not self._specialities:
            exercises = exercises.alias(stored=Cast("revision__details", TextField()))
            exercises = exercises.filter(stored__contains='"extra"') if self.family == "table" else exercises.none()
        for _ in self._records(exercises):
            pass

    def _consider(self, origin: Origin, with_files: bool) -> None:
        family = origin.kept.family if origin.kept else ""
        if with_files and self.family == "anki" and self._is_in_anki(origin):
            self._left_out.update(self._brought_by(origin))
            if self.format == "anki" and not obstacle(origin):
                self._join(origin)
            else:
                self.losses.add(_ALREADY_IN_ANKI.format(origin.name))
                self.losses.add(obstacle(origin) or "To update them, export your own file.")
        elif with_files and self.family == family == "moodle" and origin.kept and not obstacle(origin):
            self._left_out.update(pk for pk, _, _ in origin.kept.rows())
            self._join(origin)
        elif origin.kept and not obstacle(origin) and (find := getattr(updater_of(family), "specialities", None)):
            exercises = {address: pk for pk, _, address in origin.kept.rows()}
            for address, sentence in find(original_of(origin.kept), exercises):
                self._specialities[exercises[address]].append(sentence)
        elif self.family == "moodle" and not origin.kept and origin.name.lower().endswith(".xml"):
            self.losses.add(f"{obstacle(origin)} Until then its questions lose their marks, settings and files.")

    def _is_in_anki(self, origin: Origin) -> bool:
        """Of a file that was not kept, only its name and its ids can tell."""
        if origin.kept:
            return came_from(origin, "anki")
        suffix = PurePath(origin.name).suffix.lower()
        with_ids = self.corpus.exercises.filter(source__in=origin.sources, source_id__regex=r"^\S{9,10}$")
        return suffix in (".apkg", ".colpkg") or (suffix == ".txt" and with_ids.exists())

    def _brought_by(self, origin: Origin) -> Iterator[int]:
        brought = self.corpus.exercises.filter(source__in=origin.sources, imported_section__isnull=False)
        return brought.values_list("pk", flat=True).iterator()

    def _join(self, origin: Origin) -> None:
        assert origin.kept is not None
        data = Cleaner(self.corpus, self.section, [], self.losses).cleaned(origin)
        updater: Any = updater_of(origin.kept.family)
        self._given += updater.joinable(original_of(origin.kept), data, PurePath(origin.name).stem)

    def _exercises(self) -> QuerySet[Exercise]:
        exercises = Exercise.objects.active().filter(corpus=self.corpus).in_order()
        return exercises.filter(section=self.section) if self.section else exercises

    def _records(self, exercises: QuerySet[Exercise], progress: Progress | None = None) -> Iterator[Record]:
        sections = self.corpus.sections.in_bulk()
        ids = _Ids(self.corpus, self.family, self.section)
        # Only a title that came from a path of categories stands for several levels.
        nested = {
            name
            for each in self.origins
            if each.kept and each.kept.family in ("moodle", "gift")
            for name in each.sources
        }
        is_first = True
        wanted = [pk for pk in exercises.values_list("pk", flat=True) if pk not in self._left_out]
        for number, pks in enumerate(batches(wanted, _BATCH)):
            if progress:
                progress(number * _BATCH, len(wanted))
            found = {each.pk: each for each in stored_rows(Exercise.objects.filter(pk__in=among(pks)))}
            for stored in (found[pk] for pk in pks if pk in found and found[pk].section_id in sections):
                section = sections[stored.section_id]
                as_it_came = stored.imported_section_id == section.pk and section.level == section.imported_level
                level = stored.imported_level if as_it_came else section.level or stored.imported_level
                record = Record(
                    stored.content, ids.of(stored), section.title, level, stored.source * ids.name_the_source
                )
                if stored.source in nested:
                    record = replace(record, address=tuple(section.title.split(LEVEL_SEPARATOR)))
                for note in self.module.NOTES.get(self.format, ()) if is_first else ():
                    self.losses.add(note)
                for sentence in (*self._specialities.get(stored.pk, ()), *self.module.losses(record)):
                    self.losses.add(sentence, record)
                is_first = False
                yield record


class _Ids:
    """An exercise goes out under its source's id wherever that cannot be taken for another's."""

    def __init__(self, corpus: Corpus, family: str, section: Section | None) -> None:
        self.family, self.prefix = family, guid_prefix(corpus)
        named = (section or corpus).exercises.filter(state=Exercise.State.ACTIVE).exclude(source_id="")
        self.name_the_source = named.values("source_id").annotate(uses=Count("pk")).filter(uses__gt=1).exists()
        self._like_ours = set(corpus.exercises.filter(source_id__startswith="dg-").values_list("source_id", flat=True))
        self._section_id, self._in_section = 0, set[str]()

    def of(self, stored: Stored) -> str:
        if self.family == "anki":
            return f"{self.prefix}{stored.pk}"
        id = stored.source_id
        if self.family == "moodle":
            if stored.section_id != self._section_id:
                self._section_id, self._in_section = stored.section_id, set()
            id = "" if id in self._in_section or len(id) > _LONGEST_MOODLE_ID else id
            self._in_section.add(id)
        if not id:
            id = public_id("", stored.pk)
            while id in self._like_ours:
                id += "+"
        return id
