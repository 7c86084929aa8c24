"""A bank of exercises that is read once, and then answers for all of them, for a pair, or for a draft."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, permutations
from typing import Any

import numpy as np

from corpus.content import Content
from corpus.fingerprints import fingerprint
from similarity.engine.checkpoints import checkpoint
from similarity.engine.findings import reasons
from similarity.engine.findings.candidates import Index
from similarity.engine.findings.frames import stock_openings
from similarity.engine.findings.groups import stars
from similarity.engine.findings.kinds import Finding, FindingKind, Link
from similarity.engine.findings.likeness import VARIANTS, Likeness, each_of, likeliest, likenesses
from similarity.engine.findings.retirement import default_retirements, soundness
from similarity.engine.findings.same_words import Prompt, prompt_of
from similarity.engine.findings.table import Table
from similarity.engine.findings.vocabulary import Vocabulary
from similarity.engine.findings.wording import Role, Wording, wording_of
from similarity.engine.threads import threaded

DRAFT = -1
# Of the exercises that have a draft's very words, so many are named.
_MOST_MATCHES = 50
# Added exercises are searched apart from the others, until there are this many.
_MOST_ADDED = 500


class Bank:
    """`sections` has anything that tells each exercise's section. Without it they all share one."""

    def __init__(self, contents: Sequence[Content], sections: Sequence[Hashable] | None = None) -> None:
        self.contents = list(contents)
        self.sections: list[Hashable] = list(sections) if sections is not None else [None] * len(self.contents)
        self._read()

    def __len__(self) -> int:
        return len(self.contents)

    def findings(self, protected_columns: Collection[str] = (), between: int = 0) -> list[Finding]:
        """The most pressing first. With `between`, only what joins one of the first so many to one of the rest."""
        if self._added:
            self._read()
        conflicts = [members for prompt in self._prompts.values() for members in prompt.conflicts(self.sections)]
        found = [
            *(self._finding(FindingKind.CONFLICT, each, reasons.for_conflict(self._of(each))) for each in conflicts),
            *(self._duplicates(each, protected_columns, between) for each in self._duplicate_lists if each[1:]),
        ]
        opposed = {(self._soundest[a], self._soundest[b]) for each in conflicts for a, b in permutations(each, 2)}
        variants, reuses = self._variants_and_reuses(between, opposed)
        explained = [*conflicts, *self._with_used_sentences(variants).values()]
        found += self._same_sentences({frozenset(map(self._soundest.__getitem__, each)) for each in explained})
        rank = np.argsort(self._order).tolist()
        for members, best in chain(stars(variants, rank), stars(reuses, rank)):
            checkpoint()
            reason = reasons.for_likeness(best, *self._of((best.a, best.b)))
            found.append(
                self._finding(best.kind, members, reason, likelihood=best.likelihood, signals=tuple(best.signals))
            )
        found = [each for each in found if not between or min(each.members) < between <= max(each.members)]
        return sorted(found, key=lambda each: (each.kind.rank, -each.likelihood, -len(each.members), each.members))

    def relate(self, a: int, b: int) -> Link | None:
        alike = each_of(likeliest([likenesses(*self.side_by_side(a, b))]))
        return self._link(a, b, self._wordings[b], self.sections[b], next(alike, None))

    def side_by_side(self, a: int, b: int) -> tuple[Table, np.ndarray, Table, np.ndarray]:
        """Each statement of one exercise beside each of another."""
        first, second = (self._table_of([place]) for place in (a, b))
        rows, others = np.indices((len(first), len(second))).reshape(2, -1)
        return first, rows, second, others

    def matches(self, draft: Content, section: Hashable = None) -> list[Link]:
        """What a draft would be found with, the most pressing first. Without a section it is taken to be in each."""
        wording = wording_of(draft, self._openings)
        own = Table([DRAFT], [wording], self._vocabulary)
        alike = likeliest(
            likenesses(index.table, others, own, rows)
            for index in (self._index, *self._added_index)
            for rows, others in index.pairs(own)
        )
        by_sentence = (self._by_sentence.get((draft.language, sentence), []) for sentence in wording.sentences)
        same = (self._by_prompt.get(prompt_of(wording), []), *by_sentence)
        near: dict[int, Likeness | None] = {place: None for places in same for place in self._one_of_each(places)}
        near |= {each.a: each for each in each_of(alike)}
        links = (self._link(place, DRAFT, wording, section, likeness) for place, likeness in near.items())
        return sorted(filter(None, links), key=lambda link: (link.kind.rank, -link.likelihood, link.a))

    def add(self, content: Content, section: Hashable = None) -> None:
        """Later drafts are checked against it too."""
        place = len(self.contents)
        self.contents.append(content)
        self.sections.append(section)
        self._soundest.append(place)
        self._file(content)
        self._added.append(place)
        self.__dict__.pop("_added_index", None)
        if len(self._added) > _MOST_ADDED:
            self._read()

    def _read(self) -> None:
        self._openings = stock_openings(self.contents)
        self._wordings: list[Wording] = []
        self._by_prompt: dict[Hashable, list[int]] = defaultdict(list)
        self._by_sentence: dict[tuple[str, str], list[int]] = defaultdict(list)
        for content in self.contents:
            checkpoint()
            self._file(content)
        self._prompts = {
            prompt: Prompt({place: self._wordings[place] for place in places})
            for prompt, places in self._by_prompt.items()
            if len(places) > 1
        }
        self._duplicate_lists = [
            sorted(members, key=lambda place: soundness(self.contents[place]), reverse=True)
            for prompt in self._prompts.values()
            for members in prompt.duplicates()
            if len(members) > 1
        ]
        # For each exercise, the one that stands for it and its duplicates when words differ.
        self._soundest = list(range(len(self.contents)))
        for members in self._duplicate_lists:
            for place in members:
                self._soundest[place] = members[0]
        self._vocabulary = Vocabulary()
        self._order = self._by_wording(range(len(self)))
        self._table = self._table_of([place for place in self._order if self._soundest[place] == place])
        whole = self._table.roles == Role.WHOLE
        self._vocabulary.fit(self._table.marks[whole].indices, int(whole.sum()))
        self._added: list[int] = []
        for cached in ("_words", "_index", "_added_index"):
            self.__dict__.pop(cached, None)

    def _file(self, content: Content) -> None:
        place, wording = len(self._wordings), wording_of(content, self._openings)
        self._wordings.append(wording)
        self._by_prompt[prompt_of(wording)].append(place)
        for sentence in dict.fromkeys(wording.sentences):
            self._by_sentence[wording.content.language, sentence].append(place)

    def _of(self, places: Sequence[int]) -> list[Wording]:
        return [self._wordings[place] for place in places]

    def _by_wording(self, places: Sequence[int]) -> list[int]:
        """Each once, in an order that moving rows does not change."""
        wordings = self._wordings
        return sorted(set(places), key=lambda place: (wordings[place].prompt, wordings[place].statements[0].words))

    def _one_of_each(self, places: list[int]) -> list[int]:
        """A few, among which the many copies of one exercise do not crowd out another."""
        standing = list(dict.fromkeys(map(self._soundest.__getitem__, places)))
        return [*standing[:_MOST_MATCHES], *places[:_MOST_MATCHES]]

    def _table_of(self, places: Sequence[int]) -> Table:
        return Table(places, self._of(places), self._vocabulary)

    @cached_property
    def _words(self) -> list[str]:
        return [f"{each.prompt}\n{' '.join(each.statements[0].words)}" for each in self._wordings]

    @cached_property
    def _index(self) -> Index:
        return Index(self._table)

    @cached_property
    def _added_index(self) -> list[Index]:
        return [Index(self._table_of(self._added))] if self._added else []

    def _link(self, a: int, b: int, other: Wording, section: Hashable, likeness: Likeness | None) -> Link | None:
        own = self._wordings[a]
        if (key := prompt_of(own)) == prompt_of(other):
            pair = Prompt({0: own, 1: other})
            prompt, first, second = self._prompts.get(key, pair), pair.keys[0], pair.keys[1]
            if prompt.contradict(first, second, in_one_section=section in (None, self.sections[a])):
                return Link(a, b, FindingKind.CONFLICT, reasons.for_conflict([own, other]))
            if prompt.are_duplicates(first, second):
                return Link(a, b, FindingKind.DUPLICATE, reasons.for_duplicates([own, other]))
        is_variant = likeness and likeness.kind == FindingKind.VARIANT and not _are_one_sentence(own, other)
        if not is_variant and _have_a_sentence_in_common(own, other):
            return Link(a, b, FindingKind.REUSE, reasons.for_same_sentence([own, other]))
        if not likeness:
            return None
        reason = reasons.for_likeness(likeness, own, other)
        return Link(a, b, likeness.kind, reason, likeness.likelihood, tuple(likeness.signals))

    def _duplicates(self, members: list[int], protected_columns: Collection[str], between: int) -> Finding:
        members = sorted(members, key=lambda place: place >= between)
        going = default_retirements(self.contents, self.sections, members, protected_columns)
        reason = reasons.for_duplicates(self._of(members))
        if len(staying := [place for place in members if place not in going]) > 1 and not between:
            contents, sections = [self.contents[place] for place in staying], {self.sections[each] for each in staying}
            reason += " " + reasons.for_staying(contents, sections, protected_columns, some_go=bool(going))
        retire = {place: keeper for place, keeper in going.items() if place >= between}
        return self._finding(FindingKind.DUPLICATE, members, reason, retire=retire)

    def _same_sentences(self, explained: set[frozenset[int]]) -> Iterator[Finding]:
        """One finding for each sentence, unless a conflict or a variant has these very exercises."""
        for (_, sentence), places in self._by_sentence.items():
            if len(places) > 1 and len(standing := frozenset(self._soundest[place] for place in places)) > 1:
                wordings = self._of(places)
                if standing not in explained and any(sentence in _telling(wording) for wording in wordings):
                    explained.add(standing)
                    reason = reasons.for_same_sentence(wordings, {self.sections[place] for place in places})
                    yield self._finding(FindingKind.REUSE, places, reason)

    def _variants_and_reuses(self, between: int, opposed: set[tuple[int, int]]) -> tuple[np.ndarray, np.ndarray]:
        """Without the pairs that are a conflict, or that are found for having one sentence."""
        alike = self._likenesses(between)
        is_variant, is_kept = np.isin(alike["case"], VARIANTS), np.ones(len(alike), dtype=bool)
        for number, pair in _among(alike, chain.from_iterable(opposed)).items():
            is_kept[number] = pair not in opposed
        for number, pair in self._with_used_sentences(alike).items():
            a, b = self._of(pair)
            if _are_one_sentence(a, b) or (not is_variant[number] and _have_a_sentence_in_common(a, b)):
                is_kept[number] = False
        return alike.compress(is_kept & is_variant), alike.compress(is_kept & ~is_variant)

    def _with_used_sentences(self, alike: np.ndarray) -> dict[int, tuple[int, int]]:
        """The few pairs of which each exercise, or a duplicate of it, has a sentence that is used more than once."""
        used = [place for places in self._by_sentence.values() if len(places) > 1 for place in places]
        soundest = np.array(self._soundest, dtype=np.int32)
        return _among(alike, np.flatnonzero(np.isin(soundest, soundest[used])))

    def _likenesses(self, between: int) -> np.ndarray:
        if between:
            sides = (range(between), range(between, len(self)))
            earlier, later = ({self._soundest[place]: place for place in reversed(side)} for side in sides)
            index = Index(self._table_of(self._by_wording(list(earlier.values()))))
            table = self._table_of(self._by_wording([place for each, place in later.items() if each not in earlier]))
        else:
            index, table = self._index, self._table
        return likeliest(threaded(lambda rows: likenesses(index.table, rows[1], table, rows[0]), index.pairs(table)))

    def _finding(self, kind: FindingKind, members: Sequence[int], reason: str, **more: Any) -> Finding:
        if kind in (FindingKind.CONFLICT, FindingKind.DUPLICATE):
            texts = sorted(self.contents[place].digest for place in members)
        else:
            # Their words alone, so that it stays decided when one of them goes for its duplicate.
            texts = sorted(set(map(self._words.__getitem__, members)))
        return Finding(kind, tuple(members), reason, fingerprint([kind.value, texts]), **more)


def _among(alike: np.ndarray, places: Iterable[int]) -> dict[int, tuple[int, int]]:
    """By their numbers, the pairs that have both their exercises among these."""
    wanted = np.fromiter(places, np.int32)
    numbers = np.flatnonzero(np.isin(alike["a"], wanted) & np.isin(alike["b"], wanted))
    return dict(zip(numbers.tolist(), alike[["a", "b"]][numbers].tolist(), strict=True))


def _telling(wording: Wording) -> set[str]:
    return {" ".join(statement.words) for statement in wording.said if statement.role < Role.ASIDE}


def _have_a_sentence_in_common(a: Wording, b: Wording) -> bool:
    shared = set(a.sentences).intersection(b.sentences)
    return a.content.language == b.content.language and bool(shared and shared & (_telling(a) | _telling(b)))


def _are_one_sentence(a: Wording, b: Wording) -> bool:
    """Then they are a reuse and no variant: the whole of each, or a sentence that serves different kinds of task."""
    if a.content.type != b.content.type:
        return _have_a_sentence_in_common(a, b)
    return a.statements[0].words == b.statements[0].words and a.said is a.statements
