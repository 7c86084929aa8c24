"""A corpus's exercises as a findings Bank, held in the web process for drafts and for the pair dialog."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from threading import Lock, RLock

from cachetools import LRUCache

from corpus.bulk import among, collector_paused
from corpus.content import Content
from corpus.models import Corpus, Exercise
from corpus.models.exercises import content_of
from similarity.engine.findings import Bank, FindingKind, Link

# All held banks together. A larger one is held alone.
_MOST_EXERCISES = 200_000
# A bank takes in changes one by one until they are this share of it, and is then read anew.
_MOST_CHANGED = 0.05
# For one pair, a larger corpus is not read: the two are judged on their own, unless it is held already.
_READ_FOR_A_PAIR = 10_000

# An exercise as the bank has it: its id, its revision's and its section's.
_Key = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Related:
    """An exercise with which a draft would be found."""

    exercise_id: int
    kind: FindingKind
    reason: str


class PartialBank:
    """A bank of which only some exercises count, and not the same ones for every draft."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self._duplicates: dict[int, list[int]] = {}

    def matches(self, draft: Content, section: Hashable, counts: Callable[[int], bool]) -> list[Link]:
        """The bank names one exercise for all its duplicates. If that one does not count, another takes its place."""
        found: dict[int, Link] = {}
        for link in self.bank.matches(draft, section):
            places = [link.a] if counts(link.a) or not link.signals else self.duplicates_of(link.a)
            if (place := next(filter(counts, places), None)) is not None:
                found.setdefault(place, replace(link, a=place))
        return list(found.values())

    def duplicates_of(self, place: int) -> list[int]:
        if place not in self._duplicates:
            links = self.bank.matches(self.bank.contents[place])
            self._duplicates[place] = [link.a for link in links if link.kind == FindingKind.DUPLICATE]
        return self._duplicates[place]

    def add(self, content: Content, section: Hashable) -> None:
        self.bank.add(content, section)
        self._duplicates.clear()


class HeldBank:
    """The exercises in one state. What an edit replaces stays in the bank, and no longer counts."""

    def __init__(self, corpus: Corpus, state: str) -> None:
        self._exercises = Exercise.objects.filter(corpus=corpus, state=state)
        self._lock = RLock()
        self._versions: dict[int, int] = {}
        self._bank = PartialBank(Bank([]))
        self._keys: list[_Key] = []
        self._places: dict[_Key, int] = {}
        self._changes = 0
        self.languages: set[str] = set()

    def __len__(self) -> int:
        return len(self._keys)

    def matches(self, draft: Content, section: Hashable = None, without: int | None = None) -> list[Related]:
        """The most pressing first. `without` is the id of the exercise that the draft would replace."""

        def counts(place: int) -> bool:
            return self._is_current(place) and self._keys[place][0] != without

        with self._lock:
            links = self._bank.matches(draft, section, counts)
            return [Related(self._keys[link.a][0], link.kind, link.reason) for link in links]

    def relate(self, a: Exercise, b: Exercise) -> Link | None:
        with self._lock:
            first, second = (self._places.get(_key_of(one)) for one in (a, b))
            return _alone(a, b) if first is None or second is None else self._bank.bank.relate(first, second)

    def duplicates_of(self, exercise: Exercise) -> set[int]:
        """Their ids, with its own."""
        with self._lock:
            place = self._places.get(_key_of(exercise))
            others = [] if place is None else self._bank.duplicates_of(place)
            return {exercise.pk, *(self._keys[other][0] for other in others if self._is_current(other))}

    def catch_up(self, versions: dict[int, int]) -> None:
        with self._lock:
            changed = {pk for pk, _ in versions.items() ^ self._versions.items()}
            if not changed:
                return
            now = set(self._exercises.filter(section__in=among(changed)).values_list("pk", "revision", "section"))
            before = {key for key in self._places if key[2] in changed}
            self._changes += len(now ^ before)
            if self._changes > _MOST_CHANGED * len(self._keys):
                self._read()
            else:
                for key in before - now:
                    del self._places[key]
                for key, content in self._rows(pk for pk, _, _ in now - before):
                    self._bank.add(content, key[2])
                    self._places[key] = len(self._keys)
                    self._keys.append(key)
                    self.languages.add(content.language)
            self._versions = versions

    def _is_current(self, place: int) -> bool:
        return self._places.get(self._keys[place]) == place

    @collector_paused()
    def _read(self) -> None:
        rows = self._rows()
        self._keys = [key for key, _ in rows]
        self._places = {key: place for place, key in enumerate(self._keys)}
        self._bank = PartialBank(Bank([content for _, content in rows], [key[2] for key in self._keys]))
        self.languages, self._changes = {content.language for _, content in rows}, 0

    def _rows(self, ids: Iterable[int] | None = None) -> list[tuple[_Key, Content]]:
        some = self._exercises if ids is None else self._exercises.filter(pk__in=among(ids))
        columns = ("pk", "revision", "section", "revision__text", "revision__language", "revision__details")
        return [(row[:3], content_of(*row[3:])) for row in some.order_by("pk").values_list(*columns).iterator(5000)]


_held: LRUCache[object, HeldBank] = LRUCache(_MOST_EXERCISES, lambda bank: min(len(bank) + 100, _MOST_EXERCISES))
_lock = Lock()


def held(corpus: Corpus, state: str = Exercise.State.ACTIVE) -> HeldBank:
    """As the corpus stands now. Findings wait for no analysis."""
    key = _name_of(corpus, state)
    with _lock:
        bank = _held.setdefault(key, HeldBank(corpus, state))
    bank.catch_up(dict(corpus.sections.values_list("pk", "version")))
    with _lock:
        _held[key] = bank  # Once more, since its size has changed.
    return bank


def relation(corpus: Corpus, a: Exercise, b: Exercise) -> Link | None:
    """What the texts of any two exercises make them, whatever people have decided."""
    with _lock:
        is_held = _name_of(corpus, Exercise.State.ACTIVE) in _held
    is_large = not is_held and corpus.exercises.active()[_READ_FOR_A_PAIR:].exists()
    return _alone(a, b) if is_large else held(corpus).relate(a, b)


def _alone(a: Exercise, b: Exercise) -> Link | None:
    return Bank([a.content, b.content], [a.section_id, b.section_id]).relate(0, 1)


def _key_of(exercise: Exercise) -> _Key:
    return exercise.pk, exercise.current.pk, exercise.section_id


def _name_of(corpus: Corpus, state: str) -> object:
    """A restored database may give another corpus the same id."""
    return corpus.pk, corpus.created, str(state)
