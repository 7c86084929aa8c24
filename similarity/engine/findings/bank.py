"""A bank of exercises that is read once, and then answers for all of them, for a pair, or for a draft."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations

import numpy as np

from corpus.content import Content
from corpus.fingerprints import fingerprint
from similarity.engine.findings import reasons, same_words
from similarity.engine.findings.candidates import Index
from similarity.engine.findings.groups import stars
from similarity.engine.findings.kinds import Finding, FindingKind, Link
from similarity.engine.findings.likeness import links_between
from similarity.engine.findings.retirement import default_retirements, soundness
from similarity.engine.findings.table import Table, Vocabulary
from similarity.engine.findings.wording import Wording, stock_openings, wording_of

DRAFT = -1
# Of the exercises that have a draft's words, or keys for one prompt, so many are looked at.
_FEW = 50
# Added exercises are searched apart from the others, until there are this many.
_MOST_ADDED = 500


class Bank:
    """`sections` has anything that tells each exercise's section; without it they all share one."""

    def __init__(self, contents: Sequence[Content], sections: Sequence[Hashable] | None = None) -> None:
        self.contents = list(contents)
        self.sections = list(sections) if sections is not None else [None] * len(self.contents)
        self._read()

    def __len__(self) -> int:
        return len(self.contents)

    def findings(self, protected_columns: Collection[str] = (), between: int = 0) -> list[Finding]:
        """The most pressing first. With `between`, only what joins one of the first so many to one of the rest."""
        if self._added:
            self._read()
        found = [
            *self._conflicts(),
            *(self._duplicates(members, protected_columns, between) for members in self._classes if members[1:]),
            *self._same_sentences(),
        ]
        found = [each for each in found if not between or min(each.members) < between <= max(each.members)]
        links = self._likenesses(between)
        for kind in (FindingKind.VARIANT, FindingKind.REUSE):
            for members, link in stars(link for link in links if link.kind == kind):
                finding = self._finding(kind, members, link.reason)
                found.append(replace(finding, likelihood=link.likelihood, signals=link.signals))
        return sorted(found, key=lambda each: (each.kind.rank, -each.likelihood, -len(each.members), each.members))

    def links(self) -> list[Link]:
        """The pairs behind the findings: each member with its finding's first."""
        return [
            Link(first, other, each.kind, each.reason, each.likelihood, each.signals)
            for each in self.findings()
            for first, *others in [each.members]
            for other in others
        ]

    def relate(self, a: int, b: int) -> Link | None:
        first, second = self._wordings[a], self._wordings[b]
        if link := self._by_words(a, second, self.sections[b]):
            return replace(link, b=b)
        tables = Table([a], [first], self._vocabulary), Table([b], [second], self._vocabulary)
        rows = np.indices((len(tables[0]), len(tables[1]))).reshape(2, -1)
        return next(iter(_likeliest(links_between(tables[0], rows[0], tables[1], rows[1]))), None)

    def matches(self, draft: Content, section: Hashable = None) -> list[Link]:
        """What a draft would be found with, the most pressing first. Without a section it is taken to be in each."""
        wording = wording_of(draft, self._openings)
        same = (*self._by_prompt.get(same_words.prompt_of(wording), ())[:_FEW], *self._with_sentence(wording)[:_FEW])
        found = {link.a: link for place in dict.fromkeys(same) if (link := self._by_words(place, wording, section))}
        own = Table([DRAFT], [wording], self._vocabulary)
        alike = [
            link
            for table, index in ((self._table, self._index), *self._added_index)
            for rows, others in index.neighbours(own)
            for link in links_between(table, others, own, rows)
        ]
        links = [*found.values(), *(link for link in _likeliest(alike) if link.a not in found)]
        return sorted(links, key=lambda link: (link.kind.rank, -link.likelihood, link.a))

    def add(self, content: Content, section: Hashable = None) -> None:
        """Later drafts are checked against it too."""
        self._added.append(len(self.contents))
        self.contents.append(content)
        self.sections.append(section)
        self._wordings.append(wording_of(content, self._openings))
        self._file(self._added[-1])
        self.__dict__.pop("_added_index", None)
        if len(self._added) > _MOST_ADDED:
            self._read()

    def _read(self) -> None:
        self._openings = stock_openings(self.contents)
        self._wordings = [wording_of(content, self._openings) for content in self.contents]
        self._stock = same_words.Stock(self._wordings)
        self._by_prompt: dict[Hashable, list[int]] = defaultdict(list)
        self._by_sentence: dict[tuple[str, str], list[int]] = defaultdict(list)
        for place in range(len(self.contents)):
            self._file(place)
        self._classes = [
            sorted(members, key=lambda place: soundness(self.contents[place]), reverse=True) if members[1:] else members
            for places in self._by_prompt.values()
            for members in (same_words.classes_of(places, self._wordings, self._stock) if places[1:] else [places[:]])
        ]
        self._class_of = {place: members for members in self._classes for place in members}
        self._vocabulary = Vocabulary()
        # The soundest of some duplicates stands for them all.
        self._table = self._table_of(sorted(members[0] for members in self._classes))
        self._vocabulary.fit(self._table)
        self._added: list[int] = []
        for cached in ("_index", "_added_index"):
            self.__dict__.pop(cached, None)

    def _file(self, place: int) -> None:
        wording = self._wordings[place]
        self._by_prompt[same_words.prompt_of(wording)].append(place)
        for sentence in wording.sentences:
            self._by_sentence[wording.content.language, sentence].append(place)

    def _table_of(self, places: Sequence[int]) -> Table:
        return Table(places, [self._wordings[place] for place in places], self._vocabulary)

    @cached_property
    def _index(self) -> Index:
        return Index(self._table)

    @cached_property
    def _added_index(self) -> list[tuple[Table, Index]]:
        return [(table := self._table_of(self._added), Index(table))] if self._added else []

    def _with_sentence(self, wording: Wording) -> list[int]:
        language = wording.content.language
        return [place for each in wording.sentences for place in self._by_sentence.get((language, each), ())[:_FEW]]

    def _by_words(self, place: int, other: Wording, section: Hashable) -> Link | None:
        own = self._wordings[place]
        if same_words.prompt_of(own) == same_words.prompt_of(other):
            if same_words.contradict(own, other, self._stock, section in (None, self.sections[place])):
                return Link(place, DRAFT, FindingKind.CONFLICT, reasons.for_conflict([own, other]))
            if same_words.are_duplicates(own, other, self._stock):
                return Link(place, DRAFT, FindingKind.DUPLICATE, reasons.for_duplicates([own, other]))
        if own.content.language == other.content.language and set(own.sentences) & set(other.sentences):
            return Link(place, DRAFT, FindingKind.REUSE, reasons.for_same_sentence([own, other]))
        return None

    def _conflicts(self) -> Iterator[Finding]:
        for places in self._by_prompt.values():
            if len(places) < 2 or len(self._class_of[places[0]]) == len(places):
                continue
            kinds = list({(self.contents[place], self.sections[place]): place for place in reversed(places)}.values())
            opposed = defaultdict(list)
            for a, b in combinations(sorted(kinds)[:_FEW], 2):
                together = self.sections[a] == self.sections[b]
                if same_words.contradict(self._wordings[a], self._wordings[b], self._stock, together):
                    opposed[a].append(b)
                    opposed[b].append(a)
            shown: set[int] = set()
            for first in sorted(opposed, key=lambda place: (-len(opposed[place]), place)):
                if first not in shown:
                    shown.update(members := (first, *opposed[first]))
                    reason = reasons.for_conflict([self._wordings[place] for place in members])
                    yield self._finding(FindingKind.CONFLICT, members, reason)

    def _duplicates(self, members: list[int], protected_columns: Collection[str], between: int) -> Finding:
        members = sorted(members, key=lambda place: place >= between)
        retire = default_retirements(self.contents, self.sections, members, protected_columns)
        retire = {place: keeper for place, keeper in retire.items() if place >= between}
        reason = reasons.for_duplicates([self._wordings[place] for place in members])
        if len(staying := [place for place in members if place not in retire]) > 1 and not between:
            contents, sections = [self.contents[place] for place in staying], {self.sections[each] for each in staying}
            reason += reasons.for_staying(contents, sections, protected_columns)
        return replace(self._finding(FindingKind.DUPLICATE, members, reason), retire=retire)

    def _same_sentences(self) -> Iterator[Finding]:
        shown = set()
        for places in self._by_sentence.values():
            if len(places) < 2 or len({id(self._class_of[place]) for place in places}) < 2:
                continue
            if (members := tuple(places)) not in shown and not self._is_only_a_conflict(members):
                shown.add(members)
                wordings, sections = (
                    [self._wordings[each] for each in places],
                    {self.sections[each] for each in places},
                )
                yield self._finding(FindingKind.REUSE, members, reasons.for_same_sentence(wordings, sections))

    def _is_only_a_conflict(self, places: Sequence[int]) -> bool:
        """True and false for one statement."""
        first, *others = (self._wordings[place] for place in places)
        return all(
            same_words.prompt_of(other) == same_words.prompt_of(first) and other.content.type == "truefalse"
            for other in others
        )

    def _likenesses(self, between: int) -> list[Link]:
        """Among exercises whose words differ."""
        table = self._table
        if between:
            table, others = (
                self._table_of([place for members in self._classes for place in [*filter(side, members)][:1]])
                for side in (lambda place: place >= between, lambda place: place < between)
            )
            index = Index(others)
        else:
            others, index = table, self._index
        links = []
        for a, b in _distinct(index.neighbours(table), table is others):
            apart = table.owners[a] != others.owners[b]
            links += links_between(others, b[apart], table, a[apart])
        return [link for link in _likeliest(links) if not self._have_the_same_words(link.a, link.b)]

    def _have_the_same_words(self, a: int, b: int) -> bool:
        return self._by_words(a, self._wordings[b], self.sections[b]) is not None

    def _finding(self, kind: FindingKind, members: Sequence[int], reason: str) -> Finding:
        digests = sorted(self.contents[place].digest for place in members)
        return Finding(kind, tuple(members), reason, fingerprint([kind.value, digests]))


def _distinct(
    neighbours: Iterable[tuple[np.ndarray, np.ndarray]], in_one_table: bool
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each pair of rows once, in batches."""
    batches = [(np.minimum(a, b) << 32) + np.maximum(a, b) if in_one_table else (a << 32) + b for a, b in neighbours]
    pairs = np.unique(np.concatenate(batches)) if batches else np.zeros(0, dtype=np.int64)
    for start in range(0, len(pairs), 20_000):
        yield pairs[start : start + 20_000] >> 32, pairs[start : start + 20_000] & 0xFFFFFFFF


def _likeliest(links: Iterable[Link]) -> list[Link]:
    """One link for each two exercises, though several of their statements may be alike."""
    best = {frozenset((link.a, link.b)): link for link in sorted(links, key=lambda link: link.likelihood)}
    return list(best.values())
