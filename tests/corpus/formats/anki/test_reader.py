import pytest

from corpus.formats.errors import FormatError
from tests.corpus.formats.files import anki_collection, lines_of, reading_of, zipped

NOTES = [
    ("g1", ["Zug", "Mit {{c2::<b>dem</b>::der}}&nbsp;Zug {{c2::fahren}}.[sound:zug.mp3]"], 2),
    ("g2", ["Ich helfe {{c1::dir}}.", "I help you."], 1),
    ("g3", ["der Hund", "the dog"], 3),
]


def package(name):
    decoy = anki_collection([("old", ["Please update."], 0)], modern=False)
    return zipped({"collection.anki2": decoy} | {name: anki_collection(NOTES, modern=name.endswith("b"))})


@pytest.mark.parametrize("name", ["collection.anki2", "collection.anki21", "collection.anki21b"])
def test_every_kind_of_package_gives_its_notes_in_the_learners_order(name):
    assert lines_of("deck.apkg", package(name)) == [
        "Ich helfe [dir].",
        "Mit [dem] Zug [fahren].",
        "der Hund [=the dog]",
    ]
    reading = reading_of("deck.apkg", package(name))
    last = reading.records[1]
    assert (last.id, last.section, last.content.media) == ("g1", "Deutsch::Dativ", ("zug.mp3",))
    assert [record.content.type for record in reading.records] == ["gap", "gap", "translation"]


def test_a_text_export_follows_its_headers():
    text = (
        '#separator:Pipe\n#html:false\n#deck:Mathe\n#guid column:2\n"#1 <b> {{c1::a}}\nb"|g7\n# a comment {{c1::x}}\n'
    )
    (record,) = reading_of("notes.txt", text).records
    assert (record.content.inline, record.id, record.section) == ("#1 <b> [a]\nb", "g7", "Mathe")


def test_an_export_of_cards_asks_for_notes():
    with pytest.raises(FormatError, match="Notes in Plain Text"):
        reading_of("cards.txt", '#separator:tab\n#html:true\nIch <span data-cloze="bin">[...]</span> da.\tbin')


def test_a_note_with_a_front_and_a_back_is_a_gap_a_question_or_a_translation():
    notes = ["Bees ___ honey.\tmake", "Who keeps bees?\ta beekeeper", "7\tdie Biene\tthe bee", "<img src=a.png>\tbee"]
    reading = reading_of("notes.txt", "\n".join(["#separator:tab", *notes]))
    assert [(record.content.type, record.content.inline) for record in reading.records] == [
        ("gap", "Bees [make] honey."),
        ("question", "Who keeps bees? [a beekeeper]"),
        ("translation", "die Biene [the bee]"),
    ]
    assert reading.skipped == {"Anki note with text on one side only": 1}


def test_furigana_hide_no_copy():
    notes = "#separator:tab\n駅で {{c1::切符[きっぷ]}}を 買[か]います。\n駅で{{c1::切符}}を買います。"
    first, second = reading_of("notes.txt", notes).records
    assert first.content.digest == second.content.digest


def test_notes_tagged_as_retired_do_not_come_back():
    notes = "#tags column:2\n#separator:tab\nIch {{c1::bin}} da.\ta1\nIch {{c1::bin}} da.\ta1 dittograph::retired"
    reading = reading_of("notes.txt", notes)
    assert (len(reading.records), reading.skipped) == (1, {"note tagged as retired": 1})
