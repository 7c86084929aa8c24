"""A person's own file, cleaned: less what was retired, with edits and the new order, and otherwise untouched."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django.db.models import F, Q

from corpus.bulk import among, collector_paused
from corpus.content import Content
from corpus.errors import Refused
from corpus.exporting.changes import ALTERED, DISPLACED, sections_with
from corpus.formats import updates
from corpus.formats.edits.layout import Entry
from corpus.formats.edits.texts import Original
from corpus.formats.errors import FormatError
from corpus.formats.losses import Losses
from corpus.formats.records import Address, ReadOptions, Record
from corpus.importing.merge import PARTS
from corpus.importing.snapshot import Snapshot, Stored, load
from corpus.importing.sources import Origin, origins_of
from corpus.models import Corpus, Section, SourceFile
from corpus.models.exercises import public_id
from corpus.wording import counted

ANKI_CHANGES = " changes.txt"
_USE_THE_LIST = "Follow the change list instead, or export another format."


def own_files(corpus: Corpus) -> list[Origin]:
    at_source = corpus.exercises.filter(imported_section__isnull=False).exclude(source="")
    sources = set(at_source.values_list("source", flat=True).distinct())
    origins = origins_of(SourceFile.shown(corpus), sources)
    return sorted({origins[name] for name in sources}, key=lambda each: (each.kept.pk if each.kept else 0, each.name))


def obstacle(origin: Origin) -> str:
    """Why the file cannot be given back, if it cannot."""
    if origin.kept is None:
        return f"{origin.name} came in before files were kept. Import it once more, and it can be given back."
    if origin.kept.has_data:
        return ""
    reason = getattr(
        updates.updater_of(origin.kept.family), "NOT_KEPT", f"cannot be written back safely. {_USE_THE_LIST}"
    )
    return f"{origin.name} {reason}"


def original_of(kept: SourceFile) -> Original:
    return Original(kept.name, kept.opener(), ReadOptions(**kept.options))


def came_from(origin: Origin, family: str) -> bool:
    """Whether that program, Moodle or Anki, has the file's exercises."""
    if not origin.kept or origin.kept.family != family:
        return False
    updater: Any = updates.updater_of(family)
    return not origin.kept.has_data or updater.is_native(original_of(origin.kept))


def download_name(origin: Origin) -> str:
    """Anki's notes go back as a text file, under a name that tells it from the deck."""
    name = PurePath(origin.name)
    if came_from(origin, "anki"):
        return name.stem + ANKI_CHANGES
    return origin.name if name.suffix else f"{origin.name}.txt"


class Cleaner:
    """New exercises go into the file that has most of their section, among those that `take_new`."""

    def __init__(self, corpus: Corpus, section: Section | None, take_new: Sequence[Origin], losses: Losses) -> None:
        self.corpus, self.section, self.take_new, self.losses = corpus, section, take_new, losses
        renamed = corpus.sections.exclude(imported_title__in=[F("title"), ""]).values_list("pk", flat=True)
        # An edit or a retirement leaves the rest of its section where it stands.
        whole = Q(section__in=among({*sections_with(corpus, DISPLACED), *renamed}))
        self.snapshot = load(corpus, None if section else Q(corpus=corpus) & (whole | ALTERED))

    @collector_paused()
    def cleaned(self, origin: Origin) -> bytes:
        assert origin.kept is not None
        brought = self.corpus.exercises.active().filter(source__in=origin.sources, imported_section__isnull=False)
        # PostgreSQL would answer NOT IN by going through a long list once for each exercise.
        absent = brought.count() - brought.filter(pk__in=among(pk for pk, _, _ in origin.kept.rows())).count()
        addresses = {pk: address for pk, _, address in origin.kept.rows() if pk in self.snapshot.by_pk}
        original = original_of(origin.kept)
        try:
            wishes = _Wishes(self.snapshot, origin.kept.family, original, addresses)
            for section in self.snapshot.sections.values():
                wishes.add(section, is_wanted=self.section in (None, section), takes_new=self._home(section) == origin)
            update = updates.update(origin.kept.family, original, wishes.sections, wishes.retired, wishes.others)
        except FormatError as error:
            raise Refused(f"{origin.name}: {error} {_USE_THE_LIST}") from error
        for remark in update.remarks:
            self.losses.add(remark)
        for sentence, records in update.flaws.items():
            for record in records:
                self.losses.add(sentence, record)
        if absent:
            self.losses.add(
                f"The latest {origin.name} lacked, or had a bad row for, {counted(absent, 'exercise')} that the corpus "
                "still has. The file stays as it was there."
            )
        return update.data

    def _home(self, section: Section) -> Origin | None:
        shares = Counter(each.source for each in self.snapshot.by_section.get(section.pk, ()) if each.is_at_source)
        ranked = self.take_new[::-1] if len(self.take_new) < 2 or section.pk in self.snapshot.by_section else []
        return max(
            ranked, key=lambda origin: sum(shares[name] for name in shares.keys() & origin.sources), default=None
        )


class _Wishes:
    """What the corpus asks of one file."""

    def __init__(self, snapshot: Snapshot, family: str, original: Original, addresses: dict[int, Address]) -> None:
        self.snapshot = snapshot
        self.sections: list[list[Entry]] = []
        self.retired: list[Record] = []
        self.others: list[Record] = []
        own = [each for each in snapshot.exercises if each.pk in addresses]
        wanted = set(addresses.values())
        by_address = {each.address: each for each in original.reading.records if each.address in wanted} if own else {}
        if any(addresses[each.pk] not in by_address for each in own):
            raise FormatError("It is no longer read as it was. Import it once more.")
        self.records = {each: by_address[addresses[each.pk]] for each in own}
        # The sections that rows without a title went into.
        self.untitled = {each.imported_section_id for each, record in self.records.items() if not record.section}
        self.is_for_anki = family == "anki"

    def add(self, section: Section, is_wanted: bool, takes_new: bool) -> None:
        title, entries = "" if section.pk in self.untitled else section.title, []
        for stored in self.snapshot.by_section.get(section.pk, ()):
            was = self.records.get(stored)
            if was and not (is_wanted and stored.is_active):
                (self.retired if is_wanted else self.others).append(was)
            elif was:
                stays = was.section in (title, section.title, *section.titles_in_files)
                now = replace(
                    was, content=_edited(was, stored), section=was.section and section.title if stays else title
                )
                entries.append(Entry(was, now, is_moved=not stays))
            elif takes_new and is_wanted and stored.is_active and not stored.is_at_source:
                id = f"{self.snapshot.guid_prefix}{stored.pk}" if self.is_for_anki else public_id("", stored.pk)
                entries.append(Entry(None, Record(stored.content, id, title, section.level)))
        self.sections += [entries] * bool(entries)


def _edited(was: Record, stored: Stored) -> Content:
    """Only the parts that were edited here. The others stay as the file has them, however they were read."""
    if stored.content is stored.base:
        return was.content
    here = stored.content
    edited = [names for names in PARTS if any(getattr(here, name) != getattr(stored.base, name) for name in names)]
    return replace(was.content, **{name: getattr(here, name) for names in edited for name in names})
