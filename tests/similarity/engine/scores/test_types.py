"""The score reads what each type of exercise asks."""

import json

import numpy as np
import pytest

from corpus.content import Content, Gap
from similarity.engine.language.scored_text import prepare
from similarity.engine.pairs.comparison import compare
from similarity.engine.pairs.kinds import Kind
from similarity.engine.planning.summaries import summarise
from similarity.engine.scores.features import block_parts
from similarity.engine.scores.profile import Profile
from tests.contents import content
from tests.serving import ROOT
from tests.similarity.engine.builders import analyse

FACTS = [
    "Bats are blind.",
    "The Sahara is the largest desert.",
    "Copper is a gas.",
    "Mozart wrote nine symphonies.",
    "The Nile is the shortest river.",
    "Spiders have six legs.",
]
TOPICS = ["rivers flow north", "metals rust", "birds migrate", "planets have rings", "poets were Irish", "gases burn"]


def others(analysed):
    return analysed.scores[~np.eye(len(analysed.contents), dtype=bool)]


@pytest.mark.parametrize(
    ("fields", "text", "answers"),
    [
        ({"line": "Order the words.", "answer": "Wir sind da.", "type": "order"}, "Wir sind da.", "Wir sind da."),
        ({"line": "Ich helfe den Mann.", "answer": "Ich helfe dem Mann.", "type": "correction"}, None, "dem"),
        ({"line": "Ich weiß dass es geht.", "answer": "Ich weiß, dass es geht.", "type": "correction"}, None, ","),
        ({"line": "Er ist ein Arzt.", "answer": "Er ist Arzt.", "type": "correction"}, None, ""),
        ({"line": "Er Arzt.", "answer": "Er ist Arzt.", "type": "correction"}, None, "ist"),
        ({"line": "Match.", "answer": "", "pairs": (("rot", "red"), ("alt", "old"))}, "alt, rot old, red", "old, red"),
        ({"line": "Beschreibe dein Haus.", "answer": "Es ist alt.", "type": "open"}, "Beschreibe dein Haus.", ""),
    ],
)
def test_the_scored_text_is_the_sentence_of_its_type(fields, text, answers):
    prepared = prepare(content(**fields))
    assert (prepared.text, prepared.answers) == (text or fields["answer"], (answers,))


def test_a_correction_scores_as_the_gap_in_its_place():
    correction = content("Wir fahren mit den Bus.", answer="Wir fahren mit dem Bus.", type="correction")
    assert analyse([correction, "Wir fahren mit [dem] Bus."]).scores[0, 1] == 1


@pytest.mark.parametrize(
    "exercises",
    [
        [content(text, "en", ["True"], "False") for text in FACTS],
        [content(f"Which of these {topic}?", "en", ["None"], "All of these") for topic in TOPICS[:2]],
        [content(f"Which of these {topic}?", "xx", ["None"], "All of the above") for topic in TOPICS],
    ],
    ids=["false", "no word of its own", "frequent"],
)
def test_a_stock_answer_gives_no_likeness(exercises):
    analysed = analyse(exercises)
    assert block_parts(analysed.features, [0], [1])[0, 1] == 0
    assert others(analysed).max() < 0.4
    assert compare(exercises, analysed.tags, analysed.features, [0], [1]).kind != [Kind.FRAME]
    assert Profile.from_bytes(analysed.profile.to_bytes()).stock_answers == analysed.profile.stock_answers


def test_a_stock_stem_gives_no_likeness():
    stem = "Which of the following statements is correct?"
    rest = [content(f"Which {topic}?", "en", answer=str(number)) for number, topic in enumerate(TOPICS)]
    analysed = analyse([content(stem, "en", answer=text) for text in FACTS[:3]] + rest)
    assert analysed.tags.texts[:3] == FACTS[:3]
    assert others(analysed).max() < 0.25


def test_a_reworded_question_is_alike_and_its_family_is_named_by_its_topic():
    questions = ["What is the largest planet in the solar system?", "Which planet of the Solar System is the largest?"]
    analysed = analyse(
        [content(text, "en", answer="Jupiter") for text in questions]
        + [content(text, "en", ["True"], "False") for text in FACTS]
    )
    assert analysed.scores[0, 1] > 0.6
    assert summarise(analysed.tags, [0, 1]) == "2 exercises are about “planet”, “system”, “Jupiter”"


@pytest.mark.parametrize(
    ("language", "plain", "marked"),
    [
        ("ar", "ذهب الولد [إلى] المدرسة", "ذَهَبَ الوَلَدُ [إِلَى] المَدْرَسَـــةِ"),
        ("he", "הילד [הולך] לבית", "הַיֶּלֶד [הוֹלֵךְ] לַבַּיִת"),
        ("ru", "Мы [идем] в школу.", "Мы [идём] в шко́лу."),
        (
            "ja",
            "毎日バスで学校[に]行きます。",
            "毎日《まいにち》 ﾊﾞｽで <ruby>学校<rt>がっこう</rt></ruby> [に] 行きます。",
        ),
        ("zh", "我有3个[朋友]。", "我有３个[朋友]。"),
        ("en", "It's [her] bag.", "<b>It&#39;s</b>&nbsp;[her] bag."),
    ],
)
def test_reading_marks_width_and_markup_hide_no_likeness(language, plain, marked):
    assert analyse([plain, marked], language).scores[0, 1] == 1


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("zh", ["我每天坐地铁[去]学校。", "我每天坐公交车[去]学校。", "这本书[很]有意思。"]),
        ("ja", ["毎日電車[で]学校へ行きます。", "毎日バス[で]学校へ行きます。", "この本[は]面白いです。"]),
        ("th", ["ฉันนั่งรถไฟ[ไป]โรงเรียน", "ฉันนั่งรถเมล์[ไป]โรงเรียน", "หนังสือเล่มนี้[ดี]มาก"]),
    ],
)
def test_a_script_without_spaces_scores_by_its_characters(language, texts):
    scores = analyse(texts, language).scores
    assert scores[0, 1] > 0.75 and scores[0, 2] < 0.25


def test_markup_hides_no_exact_copy_and_clashing_hints_make_none():
    hinted = [content("She [read] it.", "en", hint=hint) for hint in ("present", "past")]
    analysed = analyse(["It's [her] bag.", "<b>It&#39;s</b> [her] bag.", *hinted], "en")
    kinds = compare(analysed.contents, analysed.tags, analysed.features, [0, 2], [1, 3]).kind
    assert [kind == Kind.EXACT for kind in kinds] == [True, False]


def test_no_family_of_a_real_quiz_rests_on_a_stock_answer():
    bank = ROOT.parent / "shared" / "banks" / "en-trivia.jsonl"
    if not bank.exists():
        pytest.skip("The real banks are not part of the project.")
    records = map(json.loads, bank.read_text("utf-8").splitlines())
    stock = ("True", "False", "All of these")
    rows = [row for row in records if row["answers"][0] in stock]
    analysed = analyse([Content(row["text"].replace("_", ""), (Gap(row["answers"][0]),), "en") for row in rows])
    a, b = np.nonzero(np.triu(analysed.scores >= 0.5, 1))
    parts = block_parts(analysed.features, a, b)
    assert len(rows) > 400 and 0 < len(a) < len(rows) / 10
    assert not parts[:, 1].any() and parts[:, 0].min() > 0.15
