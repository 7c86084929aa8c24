"""On banks as their authors published them."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from corpus.content import GAP
from corpus.formats.reading import read
from similarity.engine.findings import Bank

SHARED = Path(__file__).parents[5] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="The real banks in ../shared are absent.")


def bank(name):
    records = read(name, (SHARED / name).read_bytes()).records
    return Bank([record.content for record in records], [record.section for record in records])


@pytest.mark.parametrize("name", ["tenses", "cues"])
def test_no_other_tense_negation_or_cue_goes_by_default(name):
    found = bank(f"faults/findings/{name}.jsonl").findings()
    assert found
    assert not [finding for finding in found if finding.retire or finding.kind == "duplicate"]


@pytest.mark.parametrize("name", ["de-deutsch-lernen", "es-nexo-mixed", "ja-jlpt"])
def test_exercises_that_complete_to_one_sentence_are_in_one_finding(name):
    whole, sentences = bank(f"banks/{name}.jsonl"), defaultdict(list)
    for place, content in enumerate(whole.contents):
        if content.type in ("gap", "order"):
            sentence = content.filled if content.type == "gap" else content.gaps[0].answer
            sentences[re.sub(r"\(.*?\)|\W", "", sentence).lower()].append(place)
    pairs = {pair for places in sentences.values() for pair in combinations(places, 2)}
    together = {pair for finding in whole.findings() for pair in combinations(sorted(finding.members), 2)}
    assert len(pairs & together) >= 0.98 * len(pairs) > 0


@pytest.fixture(scope="module")
def letters():
    return bank("banks/de-telc-cloze.jsonl").contents


def planted(letters, copies):
    found = Bank([*letters, *copies]).findings()
    return sorted((finding.kind, *sorted(finding.members)) for finding in found)


def test_untouched_letters_give_no_finding(letters):
    assert planted(letters, []) == []


def test_copies_of_letters_are_duplicates(letters):
    copies = [replace(letter, text=letter.text.replace(",", "")) for letter in letters]
    duplicates = [row for row in planted(letters, copies) if row[0] == "duplicate"]
    assert duplicates == [("duplicate", place, place + len(letters)) for place in range(len(letters))]


def test_letters_with_other_names_and_topic_words_are_variants(letters):
    def rewritten(letter):
        nouns = list(dict.fromkeys(re.findall(r"(?<=[a-z] )[A-Z][a-z]{4,}", letter.text)))[::3]
        return replace(letter, text=re.sub("|".join(nouns), lambda noun: noun[0][::-1].title(), letter.text))

    assert planted(letters, list(map(rewritten, letters))) == [
        ("variant", place, place + len(letters)) for place in range(len(letters))
    ]


def test_a_sentence_planted_in_another_letter_is_a_reuse(letters):
    sources, hosts = letters[:35], letters[35:]
    changed = []
    for source, host in zip(sources, hosts, strict=True):
        sentences = re.split(r"(?<=\w{3}[.!?]) (?=[A-Z])|\n\n", source.text)
        place = next(place for place, sentence in enumerate(sentences) if place > 1 and GAP in sentence)
        first = "".join(sentences[:place]).count(GAP)
        gaps = source.gaps[first : first + sentences[place].count(GAP)]
        changed.append(replace(host, text=f"{host.text}\n\n{sentences[place]}", gaps=host.gaps + gaps))
    assert planted(sources, changed) == [("reuse", place, place + 35) for place in range(35)]
