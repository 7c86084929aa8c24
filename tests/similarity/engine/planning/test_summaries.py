import pytest

from similarity.engine.planning.summaries import summarise
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.demo import demo_sections


def summary(lines, language="de"):
    return summarise(analyse(lines, language).tags, range(len(lines)))


def test_the_demo_families_are_named_for_what_they_drill():
    section = demo_sections()["dat"]
    assert [summarise(section.tags, rows) for rows in section.families] == [
        "11 exercises drill “mit dem” + noun",
        "8 exercises drill “seit einem” + noun",
        "6 exercises drill “zur” + noun",
    ]


def test_a_scaffold_is_named_by_the_class_of_its_answers():
    assert summarise(demo_sections()["comp"].tags, range(4)) == (
        "4 exercises drill “is” + comparative + “than” (“deeper”, “faster”, “longer”, …)"
    )


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Das [ist] gut."] * 3, "3 exercises have the same text: “Das ist gut.”"),
        (
            ["Mit [dem] Bus geht es schneller.", "Ich komme mit [dem] Rad.", "Sie fährt mit [der] Bahn."],
            "2 of 3 exercises drill “mit dem” + noun",
        ),
        (
            ["Ich helfe dem alt[en] Mann.", "Ich danke dem nett[en] Arzt.", "Ich folge dem klein[en] Hund."],
            "3 exercises drill “dem -en” + noun",
        ),
        (
            ["Ich trinke [] Wasser.", "Wir kaufen [-] Brot.", "Sie isst [] Käse."],
            "3 exercises drill an empty gap + noun",
        ),
        (
            ["Ich [bin] heute [zu] Hause.", "Ich [bin] morgen [im] Büro.", "Ich [bin] jetzt [am] Bahnhof."],
            "3 exercises with several gaps all ask for “bin”",
        ),
        (["[Hallo]", "[Hallo]!", "[Hallo]?"], "3 exercises drill “hallo”"),
    ],
)
def test_a_summary_says_only_what_is_true_of_the_members_that_it_counts(lines, expected):
    assert summary(lines).lower() == expected.lower()


def test_without_a_pipeline_the_answers_are_listed():
    lines = ["Mimi [ninasoma] kitabu.", "Wewe [unasoma] kitabu.", "Yeye [anasoma] kitabu."]
    assert summary(lines, "sw") == "3 exercises are worded alike, with the answers “anasoma”, “ninasoma”, “unasoma”"
