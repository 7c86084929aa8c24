import pytest

from corpus.formats.writing import write
from tests.corpus.formats.files import lines_of, reading_of


def question(kind, stem, rest="", text_format="html"):
    text = f'<questiontext format="{text_format}"><text><![CDATA[{stem}]]></text></questiontext>'
    return f'<question type="{kind}">{text}{rest}</question>'


def answers(**fractions):
    return "".join(f'<answer fraction="{share}"><text>{text}</text></answer>' for text, share in fractions.items())


def category(path):
    return f'<question type="category"><category><text>{path}</text></category></question>'


def quiz(*questions):
    return f"<quiz>{''.join(questions)}</quiz>"


def choices(tag, **groups):
    return "".join(f"<{tag}><text>{text}</text><group>{group}</group></{tag}>" for text, group in groups.items())


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        (question("multichoice", "<p>Ich ..... hier.</p>", answers(ist=0, bin=100, war=50)), "Ich [bin~ist~war] hier."),
        (
            question("multichoice", "Wer?", "<single>false</single>" + answers(ich=50, du=50, da=-50)),
            "Wer? [=ich|du~da]",
        ),
        (question("shortanswer", "Ich _____ hier.", answers(war=50, bin=100, **{"*": 0})), "Ich [bin|war] hier."),
        (question("cloze", "<b>It&#39;s</b>&nbsp;{:SA:=her#Yes~%100%his} {bag}."), "It's [her|his] {bag}."),
        (question("multianswer", r"der<br>{1:MCVS:~Katze~=Hund\}~caf&#233;}"), "der\n[Hund}~Katze~café]"),
        (question("cloze", "Es sind {2:NM:=12:0.5} Monate."), "Es sind [12] Monate."),
        (question("cloze", "Is 3 <b 5 {1:SA:=true}?", text_format="plain_text"), "Is 3 <b 5 [true]?"),
        (question("ddwtos", "[[3]] [[1]] hier.", choices("dragbox", bin=1, ist=1, Ich=2)), "[Ich] [bin~ist] hier."),
        (question("gapfill", "Ich #bin|war# #!!#da.", "<delimitchars>##</delimitchars>"), "Ich [bin|war] []da."),
        (question("gapfill", "Ich [bin] da.", "<gapsetting><question>7</question></gapsetting>"), "Ich [bin] da."),
        (question("wordselect", "Bees [make] honey.", "<delimitchars>[]</delimitchars>"), "Bees [make] honey."),
        (
            question("numerical", "Ein Dutzend sind ___.", '<answer fraction="100"><text>12</text></answer>'),
            "Ein Dutzend sind [12].",
        ),
        (question("cloze", "**Nie** {1:SA:=bin*~=war*} ich da.", text_format="markdown"), "Nie [bin*|war*] ich da."),
        (
            question(
                "cloze",
                '<span lang="de" class="multilang">Ergänze:</span><span lang="en" class="multilang">Fill in:</span> '
                "{mlang de}Ich{mlang}{mlang en}I{mlang} {1:SA:=bin}.",
            ),
            "Ergänze: Ich [bin].",
        ),
    ],
    ids=range(14),
)
def test_each_question_type_gives_its_answers_and_distractors(xml, expected):
    assert lines_of("bank.xml", quiz(xml)) == [expected]


def test_types_without_gaps_are_read_as_what_they_are():
    pair = "<subquestion><text>{}</text><answer><text>{}</text></answer></subquestion>"
    bank = quiz(
        question("truefalse", "Bienen bellen.", answers(true=0, false=100)),
        question("matching", "Ordne zu.", pair.format("Biene", "bee") + pair.format("", "wasp")),
        question("ordering", "Baue den Satz.", answers(Bienen=1, fliegen=2)),
        question("essay", "Beschreibe eine Biene."),
        question("multichoice", "Wer fliegt?", "<single>false</single>" + answers(Biene=50, Wespe=50, Hund=-100)),
    )
    contents = [record.content for record in reading_of("bank.xml", bank).records]
    assert [(content.type, content.inline) for content in contents] == [
        ("truefalse", "Bienen bellen. [false]"),
        ("matching", "Ordne zu. [Biene = bee]"),
        ("order", "Baue den Satz. [Bienen fliegen]"),
        ("open", "Beschreibe eine Biene."),
        ("question", "Wer fliegt? [Biene + Wespe]"),
    ]
    assert (contents[1].gaps[0].distractors, contents[2].tokens) == (("wasp",), ("Bienen", "fliegen"))


def test_categories_are_sections_and_may_share_ids():
    one = question("cloze", "Ich {1:SA:=bin} hier.", "<idnumber>1</idnumber>")
    reading = reading_of("bank.xml", quiz(category("$course$/top/A1/er//sie"), one, category("\nA2\n"), one))
    assert [(record.section, record.id) for record in reading.records] == [("A1 / er/sie", "1"), ("A2", "1")]


def test_other_types_are_counted_and_broken_questions_are_named():
    reading = reading_of(
        "bank.xml",
        quiz(
            question("calculated", "Was ist {a} + {b}?"),
            question("cloze", "Ich {1:SA:bin} da."),
            question("gapselect", "[[4]]"),
        ),
    )
    assert reading.skipped == {"calculated": 1}
    assert [problem.place for problem in reading.problems] == ["question 2 (line 1)", "question 3 (line 1)"]


def test_one_stem_with_two_pictures_of_the_same_name_is_no_copy():
    pictured = question("cloze", '<img src="@@PLUGINFILE@@/image.png">Das ist ein {1:SA:=Tier}.')
    files = (f'<file name="image.png" encoding="base64">{data}</file></questiontext>' for data in ("AAAA", "BBBB"))
    first, second = reading_of("bank.xml", quiz(*(pictured.replace("</questiontext>", file) for file in files))).records
    assert first.content.text == second.content.text == "Das ist ein ___."
    assert first.content.digest != second.content.digest


def test_a_typed_gap_with_known_mistakes_goes_back_as_a_typed_gap():
    records = reading_of("bank.xml", quiz(question("cloze", "Ich {1:SAC:=bin~ist} hier."))).records
    assert b"{1:SAC:=bin~ist}" in write("moodle", records)
