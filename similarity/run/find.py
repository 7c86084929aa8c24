"""Find: conflicts, duplicates, variants and reused sentences, in the whole corpus. It needs no tags and no profile."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import orjson
from django.utils import timezone

from corpus import jobs
from corpus.bulk import among, batches, insert_rows
from corpus.fingerprints import fingerprint
from corpus.models import Corpus
from similarity.engine.checkpoints import as_long_as
from similarity.models import Finding, FindingSearch, Part
from similarity.run import publish
from similarity.run.read import Reader, SectionInput
from similarity.runs import findings_fingerprint, findings_published, is_queued

_ROWS_AT_ONCE = 5000


class _Row(NamedTuple):
    """A Finding's columns."""

    key: str
    version: str
    members: str
    kind: str
    reason: str
    fingerprint: str
    likelihood: float
    signals: str


def find_part(part: Part, reader: Reader) -> None:
    """Bring the stored findings up to date. After the first time it gives way to an edit, whose run makes up for it."""
    corpus = Corpus.objects.get(pk=part.run.corpus_id)
    is_first = not FindingSearch.objects.filter(corpus=corpus).exists()
    with as_long_as(lambda: is_first or not is_queued(corpus)):
        sections = reader.sections(list(corpus.sections.values_list("pk", flat=True)))
        _store(part, corpus, {row.key: row for row in _search(sections, corpus.protected_columns)})
        findings_published.send(FindingSearch, corpus=corpus, job=part)
        read = findings_fingerprint(corpus, [(section.section_id, section.version) for section in sections])
        with jobs.publishing(part):
            FindingSearch.objects.filter(corpus=corpus).update(fingerprint=read, published=timezone.now())


def _search(sections: Sequence[SectionInput], protected_columns: Sequence[str]) -> Iterator[_Row]:
    from similarity.engine.findings import SIGNALS, Bank

    ids = [pair for one in sections for pair in zip(one.exercise_ids, one.revision_ids, strict=True)]
    contents = [content for one in sections for content in one.contents]
    homes = [one.section_id for one in sections for _ in one.contents]
    for found in Bank(contents, homes).findings(protected_columns):
        members, signals = [ids[place] for place in found.members], dict(zip(SIGNALS, found.signals, strict=False))
        yield _Row(
            key=fingerprint([found.kind, sorted(pk for pk, _ in members)]),
            # Every edit shifts how rare the words are, and with that each likelihood by a hair.
            version=fingerprint([members, found.reason, round(found.likelihood, 1), list(signals)]),
            members=orjson.dumps(members).decode(),
            kind=found.kind.value,
            reason=found.reason,
            fingerprint=found.fingerprint,
            likelihood=found.likelihood,
            signals=orjson.dumps(signals).decode(),
        )


def _store(part: Part, corpus: Corpus, rows: dict[str, _Row]) -> None:
    """Write only the rows that changed."""
    with publish.locked(part, corpus):
        search, _ = FindingSearch.objects.update_or_create(corpus=corpus, defaults={"fingerprint": ""})
    stored = {(key, version): pk for pk, key, version in search.findings.values_list("pk", "key", "version")}
    found = {(row.key, row.version): row for row in rows.values()}
    for outdated in batches((pk for name, pk in stored.items() if name not in found), _ROWS_AT_ONCE):
        with jobs.publishing(part):
            Finding.objects.filter(pk__in=among(outdated)).delete()
    for new in batches((row for name, row in found.items() if name not in stored), _ROWS_AT_ONCE):
        with jobs.publishing(part):
            insert_rows(Finding, ("search_id", *_Row._fields), ((search.pk, *row) for row in new))
