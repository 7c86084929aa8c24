"""Moodle XML and GIFT come back as they were, and other formats go to Moodle with their behaviour."""

import io
import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from corpus.content import Gap
from corpus.formats.records import Record
from corpus.formats.writing import write
from tests.exercises_of_each_type import EACH_TYPE
from tests.review.transfer.banks import DATIVE, NEW, rows

SHARED = Path(__file__).resolve().parents[4] / "shared"


def category(path):
    return f'<question type="category"><category><text>$course$/top/{path}</text></category></question>\n'


def question(kind, name, text, rest="", files=""):
    stem = f'<questiontext format="html"><text><![CDATA[{text}]]></text>{files}</questiontext>'
    return f'<!-- {name} -->\n<question type="{kind}"><name><text>{name}</text></name>{stem}{rest}</question>\n'


def answer(fraction, text, feedback="Hm."):
    remark = f"<feedback><text>{feedback}</text></feedback>"
    return f'<answer fraction="{fraction}"><text><![CDATA[{text}]]></text>{remark}</answer>'


def quiz(*parts):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n{"".join(parts)}</quiz>\n'


SOUND = '<file name="a.mp3" path="/" encoding="base64">QUJD</file>'
QUESTIONS = {
    "wild": question(
        "shortanswer", "wild", "<p>Say: good evening</p>", answer(100, "Guten Abend*") + "<idnumber>1</idnumber>"
    ),
    "partial": question(
        "shortanswer",
        "partial",
        '<p><a href="@@PLUGINFILE@@/a.mp3">Listen</a>: I _____ <b>your</b>&nbsp;story.</p>',
        "<defaultgrade>3</defaultgrade>" + answer(100, "believe") + answer(25, "beleive"),
        SOUND,
    ),
    "cloze": question(
        "cloze", "cloze", "<p>Um {2:NM:=1450:5} druckte {1:MCV:Luther#Nein~%100%Gutenberg#Ja~Dürer} Bücher.</p>"
    ),
    "fixed": question(
        "multichoice",
        "fixed",
        "<p>Well... which is right?</p>",
        "<shuffleanswers>false</shuffleanswers>"
        + answer(0, "<i>der</i>")
        + answer(0, "ein")
        + answer(100, "Both a and b"),
    ),
    "select": question(
        "gapselect",
        "select",
        "<p>Sie [[2]] und er [[1]].</p>",
        "".join(f"<selectoption><text>{word}</text><group>1</group></selectoption>" for word in ("singt", "tanzt")),
    ),
    "truth": question("truefalse", "truth", "<p>Bonn liegt am Main.</p>", answer(0, "true") + answer(100, "false")),
    "note": question("description", "note", "<p>Viel Erfolg!</p>"),
}
OTHER = question("shortanswer", "other", "<p>Er _____ Saft.</p>", answer(100, "trinkt") + "<idnumber>1</idnumber>")
BANK = quiz(category("A1/Wen // Wem"), *QUESTIONS.values(), category("Lektion 2"), OTHER)


def named(bank, name):
    return next(each for each in bank.active if each.content.extra.get("name") == name)


@pytest.fixture
def moodle(bank):
    bank.load(BANK.encode(), "fragen.xml")
    return lambda format="own": bank.export(format).decode()


@pytest.mark.parametrize("format", ["", "moodle"])
def test_unedited_questions_come_back_as_they_were_less_the_retired(bank, moodle, format):
    assert moodle(format) == BANK
    bank.change(named(bank, "cloze"), state="retired")
    assert moodle(format) == BANK.replace(QUESTIONS["cloze"], "")


def test_questions_from_moodle_stay_as_they_were_beside_those_of_other_files(bank, moodle):
    bank.load(rows(DATIVE, section="Dativ / Akkusativ"))
    written = moodle("moodle")
    assert all(each.strip() in written for each in (*QUESTIONS.values(), OTHER))
    assert etree.fromstring(written.encode()).xpath("//category/text/text()")[-1] == "$course$/top/Dativ // Akkusativ"


@pytest.mark.parametrize(
    ("name", "words", "gaps", "old", "new"),
    [
        ("partial", ("your story", "their story"), None, "<b>your</b>", "<b>their</b>"),
        ("partial", None, [Gap("doubt", ("beleive",), (), "Hm.")], "<![CDATA[believe]]>", "doubt"),
        ("cloze", ("Bücher", "Bibeln"), None, "Bücher", "Bibeln"),
        ("cloze", None, [Gap("1455"), Gap("Gutenberg", (), ("Luther", "Dürer"), "Ja")], "1450", "1455"),
        ("cloze", None, [Gap("1450"), Gap("Gutenberg", (), ("Luther", "Bach"), "Ja")], "Dürer", "Bach"),
        ("fixed", None, [Gap("Both a and b", (), ("das", "ein"), "Hm.")], "<i>der</i>", "<i>das</i>"),
        ("select", None, [Gap("lacht", (), ("singt",)), Gap("singt", (), ("lacht",))], "tanzt", "lacht"),
        ("truth", ("Main", "Inn"), None, "Main", "Inn"),
    ],
)
def test_an_edit_changes_only_what_was_edited(bank, moodle, name, words, gaps, old, new):
    exercise = named(bank, name)
    bank.revise(exercise, **({"gaps": tuple(gaps)} if gaps else {"text": exercise.content.text.replace(*words)}))
    assert moodle() == BANK.replace(old, new)
    assert "exercise:" not in bank.losses("own")


def test_a_new_key_moves_the_marks_and_leaves_the_options_in_their_order(bank, moodle):
    bank.revise(named(bank, "fixed"), gaps=(Gap("ein", (), ("der", "Both a and b", "kein"), "Hm."),))
    bank.revise(named(bank, "truth"), gaps=(replace(named(bank, "truth").content.gaps[0], answer="true"),))
    tree = etree.fromstring(moodle().encode())
    assert [
        (each.findtext("text"), each.get("fraction"))
        for each in tree.xpath("*[name/text='fixed' or name/text='truth']/answer")
    ] == [
        *[("<i>der</i>", "0"), ("ein", "100"), ("Both a and b", "0"), ("kein", "0")],
        *[("true", "100"), ("false", "0")],
    ]


def test_options_that_are_pictures_stay_pictures(bank):
    pictures = [
        answer(credit, f'<img src="@@PLUGINFILE@@/{name}.png">') for credit, name in ((100, "hund"), (0, "igel"))
    ]
    settings = "<gapsetting><question>1</question></gapsetting>"
    before = quiz(question("multichoice", "Bild", "Wo ist der Igel?", "".join(pictures) + settings), OTHER)
    bank.load(before.encode(), "fragen.xml")
    (gap,) = named(bank, "Bild").content.gaps
    bank.revise(named(bank, "Bild"), gaps=(replace(gap, answer="Hund"),))
    assert (bank.export("own").decode(), "could not be written" in bank.losses("own")) == (before, True)
    bank.revise(named(bank, "Bild"), gaps=(replace(gap, answer=gap.distractors[0], distractors=(gap.answer,)),))
    assert etree.fromstring(bank.export("own")).xpath("*[1]/answer[text[contains(., 'img')]]/@fraction") == ["0", "100"]


def test_a_question_that_needs_another_type_is_written_anew_with_its_sound_and_marks(bank, moodle):
    bank.revise(named(bank, "partial"), text="Listen: I ___ your ___.", gaps=(Gap("believe"), Gap("story")))
    (written,) = etree.fromstring(moodle().encode()).xpath("*[name/text='partial']")
    assert (written.get("type"), written.findtext("defaultgrade"), written.findtext("questiontext/file")) == (
        "cloze",
        "3",
        "QUJD",
    )
    assert written.findtext("questiontext/text").endswith(
        "Listen</a>: I {1:SA:=believe} <b>your</b>&nbsp;{1:SA:=story}.</p>"
    )
    assert "written anew" in bank.losses("own") and "(partial)" in bank.losses("own")


def test_the_order_moves_titles_and_new_exercises_reach_the_categories(bank, moodle):
    first, second = bank.corpus.sections.all()
    bank.change(named(bank, "truth"), position=-1)
    bank.change(named(bank, "cloze"), section_id=second.pk, position=9)
    bank.change(second, title="Lektion 3")
    bank.change(bank.write(NEW), section_id=bank.corpus.sections.create(title="Neu", position=9).pk)
    other = bank.another()
    other.load(bank.export("own"), "fragen.xml")
    assert other.sections == bank.sections
    bank.change(first, title="A1 / Wen / Was")
    assert "<text>$course$/top/A1/Wen // Was</text>" in moodle()


def test_converting_names_the_questions_that_would_behave_differently(bank, moodle):
    lines = bank.losses("xlsx").split("\n")
    for words, name in [
        ("Partial", "partial"),
        ("star", "wild"),
        ("tolerance", "cloze"),
        ("order", "fixed"),
        ("Attached", "partial"),
    ]:
        assert re.search(rf"1 exercise: .*\({name}\)$", next(line for line in lines if words in line))


def test_the_change_list_names_a_retired_copy_by_its_name_and_category(bank):
    copies = [question("cloze", f"Wem {number}", "Mit {1:SA:=dem} Bus.") for number in (1, 2)]
    bank.load(quiz(category("A1/Dativ"), *copies).encode(), "fragen.xml")
    bank.change(named(bank, "Wem 2"), state="retired", kept_instead_id=named(bank, "Wem 1").pk)
    (change,) = bank.changes
    assert (change.name, change.source_section, change.replaced_by_name) == ("Wem 2", "A1 / Dativ", "Wem 1")


def test_ids_that_two_categories_share_are_kept_and_none_is_too_long(bank):
    bank.load_all([(f"{title}.jsonl", rows(DATIVE[n : n + 1], section=title)) for n, title in enumerate("AB")])
    bank.load([rows([NEW], section="A")[0] | {"id": "x" * 101}], "long.jsonl")
    assert etree.fromstring(bank.export("moodle")).xpath("//idnumber/text()") == ["1", f"dg-{bank.find(NEW).pk}", "1"]


def test_each_type_becomes_the_question_that_moodle_has_for_it(bank):
    data = write("moodle", [Record(content, name, "Alles") for name, content in EACH_TYPE.items()])
    assert etree.fromstring(data).xpath("*[idnumber]/@type") == [
        *("multichoice", "multichoice", "truefalse", "ordering", "shortanswer", "shortanswer", "matching", "essay")
    ]
    bank.load(data, "alles.xml")
    found = dict(zip(EACH_TYPE, (each.content for each in bank.active), strict=True))
    assert (found["question"].gaps, found["question"].context) == (
        EACH_TYPE["question"].gaps,
        EACH_TYPE["question"].context,
    )
    assert [found[name].inline for name in ("order", "matching", "open")] == [
        EACH_TYPE[name].inline for name in ("order", "matching", "open")
    ]


def test_bold_and_underlining_reach_moodle_and_other_markup_does_not(bank):
    options = {"answers": ["<b>Fo</b>to"], "distractors": ["Fo<b>to</b>"]}
    bank.load([{"text": '<span onclick="x()">Wo liegt der</span> <u>Ton</u>? 3 < 5'} | options], language="de")
    texts = etree.fromstring(bank.export("moodle")).xpath("//questiontext/text/text() | //answer/text/text()")
    assert texts == ["<p>Wo liegt der <u>Ton</u>? 3 &lt; 5</p>", "<b>Fo</b>to", "Fo<b>to</b>"]


def test_h5p_keeps_several_right_answers_and_case_in_moodle(bank):
    options = [{"text": text, "correct": text != "läuft"} for text in ("Tisch", "Stuhl", "läuft")]
    tasks = [
        {"library": "H5P.MultiChoice 1.16", "params": {"question": "Welche sind Nomen?", "answers": options}},
        {
            "library": "H5P.Blanks 1.14",
            "params": {"questions": ["Das *Haus* ist alt."], "behaviour": {"caseSensitive": True}},
        },
    ]
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        package.writestr("h5p.json", json.dumps({"mainLibrary": "H5P.QuestionSet", "title": "Nomen"}))
        package.writestr("content/content.json", json.dumps({"questions": tasks}))
    bank.load(data.getvalue(), "nomen.h5p")
    assert etree.fromstring(bank.export("moodle")).xpath("//single/text() | //usecase/text()") == ["false", "1"]
    assert "nomen.h5p cannot be written back" in bank.losses("own")


GIFT = """// Fragen für A1
$CATEGORY: $course$/top/A1

// [id:g1] [tag:leicht]
::Zug::Wir fahren mit {~den#Akkusativ ~%50%einem =dem#Richtig} Zug\\: heute.

// question: 2
::Gruß::[html]<p>Sag <b>guten Abend</b> _____ ihm.</p>{
\t=%100%zu#
\t=%0%*#Nein
\t####Mit Dativ.
}

::Fluss::Bonn liegt am Main.{F}

::Jahr::Wann fiel die Mauer? {#1989:1}
""".replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("name", "changes", "old", "new"),
    [
        ("Zug", {"text": "Wir fahren mit ___ Bus: heute = jetzt."}, "Zug\\: heute.", "Bus\\: heute \\= jetzt."),
        ("Zug", {"gaps": (Gap("dem", (), ("das", "einem"), "Richtig"),)}, "~den", "~das"),
        ("Zug", {"gaps": (Gap("dem", (), ("den", "einem", "der"), "Richtig"),)}, "#Richtig}", "#Richtig ~der}"),
        ("Gruß", {"text": "Sag guten Morgen ___ ihm."}, "Abend", "Morgen"),
        ("Gruß", {"gaps": (Gap("von"),)}, "%zu", "%von"),
        ("Fluss", {"gaps": (Gap("true"),)}, "{F}", "{T}"),
        ("Jahr", {"gaps": (Gap("1990"),)}, "1989", "1990"),
    ],
)
def test_an_edit_to_gift_changes_only_what_was_edited(bank, name, changes, old, new):
    bank.load(GIFT.encode(), "fragen.txt")
    bank.revise(named(bank, name), **changes)
    assert bank.export("own").decode() == GIFT.replace(old, new)
    assert "exercise:" not in bank.losses("own")


def test_gift_questions_go_and_move_with_their_comments(bank):
    bank.load(GIFT.encode(), "fragen.txt")
    head, zug, greeting, river, year = GIFT.removesuffix("\r\n").split("\r\n\r\n")
    bank.change(named(bank, "Gruß"), state="retired")
    bank.change(named(bank, "Fluss"), position=-1)
    added = f"// [id:dg-{bank.write(NEW).pk}]\r\nDas Paket kommt von {{=meinem}} Onkel aus Wien.\r\n"
    assert bank.export("own").decode() == "\r\n\r\n".join([head, river, zug, year, added])


def test_renaming_a_gift_category_changes_only_its_name(bank):
    bank.load(b"$CATEGORY: A\n\nWir fahren mit {=dem} Zug.\n", "fragen.txt")
    bank.change(bank.corpus.sections.get(), title="Dativ")
    assert bank.export("own") == b"$CATEGORY: Dativ\n\nWir fahren mit {=dem} Zug.\n"


def test_an_edit_that_gift_cannot_hold_is_left_out_and_named(bank):
    bank.load(GIFT.encode(), "fragen.txt")
    bank.revise(named(bank, "Zug"), text="Wir ___ mit ___ Zug.", gaps=(Gap("fahren"), Gap("dem")))
    assert bank.export("own").decode() == GIFT
    assert re.search(r"could not be written .* 1 exercise: Wir \[fahren\]", bank.losses("own"))


SAMPLES = [
    *SHARED.glob("formats/moodle-xml/*.xml"),
    *SHARED.glob("faults/export/*.xml"),
    *SHARED.glob("formats/gift/*gift*"),
]


@pytest.mark.skipif(not SAMPLES, reason="The sample files in ../shared are absent.")
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_samples_come_back_equal_but_for_a_word_added_to_every_other_question(bank, path):
    bank.load(path.read_bytes(), path.name, skip_bad_rows=True)
    assert bank.export("own") == path.read_bytes()
    edited = bank.active[::2]
    for exercise in edited:
        bank.revise(exercise, text=f"Zzz {exercise.content.text}")
    written = bank.export("own")
    assert (written.count(b"Zzz "), "exercise" in bank.losses("own")) == (len(edited), False)
    same = (lambda data: etree.tostring(etree.fromstring(data), method="c14n")) if path.suffix == ".xml" else bytes
    assert same(written.replace(b"Zzz ", b"")) == same(path.read_bytes())
