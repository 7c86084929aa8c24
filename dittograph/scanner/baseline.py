"""A file of the findings that are known already, so that only new ones fail.

A line names the texts of one finding, each with how often it stands there. The findings' own fingerprints would not
do: removing one of three copies changes the fingerprint, and must not fail a commit.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from corpus.content import normalise
from corpus.fingerprints import fingerprint
from corpus.terminal import printable
from corpus.wording import excerpt
from dittograph.scanner.errors import BadInput
from review.reports.results import Exercise, Finding
from similarity.engine.findings import FindingKind

HEADING = "# Dittograph baseline 1"

_KEY_LENGTH = 10
_LINE = re.compile(rf"({'|'.join(FindingKind)})((?: +[0-9a-f]{{{_KEY_LENGTH}}}(?:\*\d{{1,9}})?)+)")

Text = tuple[str, str]


class Baseline:
    def __init__(self, entries: Iterable[tuple[str, Counter[str]]] = ()) -> None:
        """Entries of one kind that share a text make one group, since the order of rows may cut them another way."""
        self._copies: Counter[Text] = Counter()
        self._leaders: dict[Text, Text] = {}
        for kind, copies in entries:
            first = self._group((kind, next(iter(copies))))
            for key, count in copies.items():
                self._copies[kind, key] = max(self._copies[kind, key], count)
                self._leaders[self._group((kind, key))] = first

    def __contains__(self, finding: Finding) -> bool:
        if not self._copies:
            return False
        copies = {(finding.kind.value, key): count for key, count in _keys(finding).items()}
        is_listed = all(count <= self._copies[text] for text, count in copies.items())
        return is_listed and len(set(map(self._group, copies))) == 1

    def _group(self, text: Text) -> Text:
        while (leader := self._leaders.get(text, text)) != text:
            self._leaders[text] = self._leaders.get(leader, leader)
            text = leader
        return text


def read(path: Path) -> Baseline:
    try:
        heading, *lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except FileNotFoundError as error:
        raise BadInput(f"There is no baseline {path}. Make it with --write-baseline {path}.") from error
    if not heading.startswith(f"{HEADING}:"):
        raise BadInput(f"{path} is not a baseline that this version can read. Make one with --write-baseline.")
    entries = []
    for number, line in enumerate(lines, 2):
        if entry := line.partition("#")[0].strip():
            if not (found := _LINE.fullmatch(entry)):
                raise BadInput(f"{path}, line {number}: This is not a finding. Mend it, or write the baseline again.")
            keys = (each.partition("*") for each in found[2].split())
            entries.append((found[1], Counter({key: int(count or 1) for key, _, count in keys})))
    return Baseline(entries)


def write(findings: Sequence[Finding]) -> bytes:
    heading = f"{HEADING}: findings that do not fail `dittograph scan`. What follows a # is only for people."
    return "".join(f"{line}\n" for line in [heading, *sorted(set(map(_line, findings)))]).encode()


def _line(finding: Finding) -> str:
    keys = " ".join(key if count == 1 else f"{key}*{count}" for key, count in sorted(_keys(finding).items()))
    example = min(normalise(printable(excerpt(each.content))) for each in finding.exercises)
    return f"{finding.kind} {keys}  # {example}"


def _keys(finding: Finding) -> Counter[str]:
    return Counter(map(_key, finding.exercises))


def _key(exercise: Exercise) -> str:
    """Of the words and the answers alone: mending a wrong option, a hint or a language code makes nothing new."""
    content = exercise.content.plain
    sides = sorted(side for pair in content.pairs for side in pair)
    texts = [content.text, *(gap.answer for gap in content.gaps), content.context, *sides]
    return fingerprint(list(map(normalise, texts)))[:_KEY_LENGTH]
