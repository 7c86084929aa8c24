import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from similarity.engine.language import tagger
from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.grammar import morph_bits, morph_features
from similarity.engine.language.pipelines import install
from similarity.engine.language.tags import Tags
from tests.contents import content
from tests.similarity.engine.builders import SOURCES
from tests.similarity.engine.samples import MIXED, crowd, mixed

NONE = frozenset()


@pytest.mark.parametrize(("language", "excluded"), [("de", []), ("en", ["parser"])])
def test_tags_equal_those_of_spacys_own_pipeline(language, excluded):
    import spacy

    nlp = spacy.load(install(language, SOURCES, print), exclude=excluded)
    tags = crowd().tags
    rows = [row for row in range(len(tags)) if tags.languages[row] == language]
    for row, doc in zip(rows, nlp.pipe(tags.texts[row] for row in rows), strict=True):
        expected = [(token.text, token.idx, token.pos_, morph_features(morph_bits(str(token.morph)))) for token in doc]
        assert [(token.text, token.start, token.pos, token.morph) for token in tags.tokens(row)] == expected


def test_tags_do_not_depend_on_the_batch(monkeypatch):
    alone = Tags.concat([tag([one], NONE, SOURCES) for one in MIXED])
    assert alone.to_bytes() == mixed().tags.to_bytes()
    whole = crowd()
    monkeypatch.setattr(tagger, "_BATCH_LENGTH", 500)
    assert tag(whole.contents, NONE, SOURCES).to_bytes() == whole.tags.to_bytes()


def test_an_answer_reads_as_universal_dependencies_features():
    answer = mixed().tags.tokens(0)[3]
    assert (answer.text, answer.pos, answer.gap) == ("dem", "DET", 0)
    assert answer.morph.items() >= {"Case": "Dat", "Gender": "Masc", "Number": "Sing"}.items()


@pytest.mark.parametrize(
    ("text", "language", "tokens", "gaps"),
    [
        ("mit dem alt[en] Mann", "de", "mit dem alten Mann", [range(2, 3)]),
        ("Er hat [ge]lach[t].", "de", "Er hat gelacht .", [range(2, 3), range(2, 3)]),
        ("Ich trinke [] Wasser.", "de", "Ich trinke Wasser .", [range(2, 2)]),
        ("मैं स्कूल [जाता] हूँ।", "hi", "मैं स्कूल जाता हूँ ।", [range(2, 3)]),
        ("我有3个[朋友]。", "zh", "我 有 3 个 朋 友 。", [range(4, 6)]),
    ],
)
def test_gaps_know_their_tokens(text, language, tokens, gaps):
    tags = tag([content(text, language)], NONE, SOURCES)
    assert [token.text for token in tags.tokens(0)] == tokens.split()
    assert tags.gap_tokens(0) == gaps


def test_only_new_distinct_texts_are_tagged():
    contents = [content(text) for text in ("Wir [fahren] mit dem Zug.", "Es [regnet].", "[Es] regnet.")]
    heard = []
    tags = tag(contents, NONE, SOURCES, mixed().tags, lambda *counts: heard.append(counts))
    assert heard == [(1, 1)]
    assert tags.to_bytes() == tag(contents, NONE, SOURCES).to_bytes()


def test_tags_of_another_pipeline_are_not_reused():
    known = mixed().tags.take([0])
    stale = replace(known, pipelines=["de_core_news_sm-3.7.0"], pos=known.pos * 0)
    assert tag(MIXED[:1], NONE, SOURCES, stale).to_bytes() == known.to_bytes()


def test_known_texts_need_neither_spacy_nor_scipy():
    program = """
import sys
from similarity.engine.scores import families
from similarity.engine.scores import search
from similarity.engine.scores import sections
from tests.similarity.engine.samples import MIXED
from tests.similarity.engine.builders import SOURCES, Tags, tag
tags = tag(MIXED[:15], frozenset(), SOURCES, Tags.from_bytes(sys.stdin.buffer.read()))
print(len(tags), "spacy" in sys.modules, "scipy" in sys.modules)
"""
    options = {"input": mixed().tags.to_bytes(), "cwd": Path(__file__).parents[4]}
    assert subprocess.check_output([sys.executable, "-c", program], **options).split() == [b"15", b"False", b"False"]


def test_rows_survive_taking_storing_and_joining():
    tags = mixed().tags
    joined = Tags.concat([Tags.from_bytes(tags.take(rows).to_bytes()) for rows in ([5, 9], [], [15, 3])])
    for place, row in enumerate([5, 9, 15, 3]):
        assert (joined.tokens(place), joined.answers(place)) == (tags.tokens(row), tags.answers(row))
