"""The language of each draft that names none. One paste may hold several."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from corpus.content import Content
from corpus.formats.languages import UNDETERMINED, detect_by_section, detect_one
from corpus.formats.records import Record
from corpus.models import Corpus
from review import banks
from review.screening.judgements import FAILING


def with_languages(corpus: Corpus, records: Sequence[Record]) -> list[Record]:
    unnamed = [record for record in records if record.content.language == UNDETERMINED]
    if not unnamed:
        return list(records)
    bank = banks.held(corpus)
    expected = set(bank.languages) or set(detect_by_section(unnamed).values())
    return [
        replace(record, content=_in_its_language(record.content, bank, expected))
        if record.content.language == UNDETERMINED
        else record
        for record in records
    ]


def _in_its_language(draft: Content, bank: banks.HeldBank, expected: Collection[str]) -> Content:
    """A prompt is often in the learner's own language, so only a sentence with a gap can bring in a new one."""
    likeliest = detect_one(draft.plain.filled, expected, only_expected=not draft.definition.has_gaps)
    # A copy has the language of its original, whatever it looks like.
    for language in sorted(set(expected) - {likeliest}):
        if any(each.kind in FAILING for each in bank.matches(replace(draft, language=language))):
            return replace(draft, language=language)
    return replace(draft, language=likeliest)
