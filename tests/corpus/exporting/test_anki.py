"""There and back with Anki's own library."""

import pytest

from corpus.content import Gap
from corpus.formats.json.writer import record_to_dict
from corpus.formats.records import Record
from tests.exercises_of_each_type import EACH_TYPE
from tests.review.transfer.banks import DATIVE, MODALS, NEW, rows

collection = pytest.importorskip("anki.collection", reason="Anki's library has no build for this platform.")
lang = pytest.importorskip("anki.lang")

NOTES = [
    ["Er dankt {{c2::der}} <b>Ärztin</b> für {{c1::die::Artikel}} Hilfe. [sound:a.mp3]", "- eins<br>- zwei"],
    ["Wir {{c1::haben {{c2::den}} Film}} gesehen.", ""],
    ['Das ist {{c1::unser}} Garten. <img src="g.jpg">', ""],
    ["Wo ist {{c1::mein}} Schlüssel?", ""],
]


class Anki:
    def __init__(self, folder, language):
        lang.set_lang(language)
        self.folder, self.collection = folder, collection.Collection(str(folder / "collection.anki2"))

    def add(self, notes):
        types = self.collection.models.all()
        for fields in notes:
            is_cloze = "{{c" in fields[0]
            kinds = [each for each in types if each["type"] == is_cloze and len(each["flds"]) == 2]
            note = self.collection.new_note(min(kinds, key=lambda each: len(each["name"])))
            note.fields, note.tags = list(fields), ["a1"]
            self.collection.add_note(note, self.collection.decks.id("Deutsch::Fälle"))

    def text(self, **without):
        options = dict.fromkeys(["with_html", "with_tags", "with_deck", "with_notetype", "with_guid"], True) | without
        self.collection.export_note_csv(out_path=str(self.folder / "out.txt"), limit=None, **options)
        return (self.folder / "out.txt").read_bytes()

    def package(self):
        options = collection.ExportAnkiPackageOptions(with_media=True)
        self.collection.export_anki_package(out_path=str(self.folder / "out.apkg"), options=options, limit=None)
        return (self.folder / "out.apkg").read_bytes()

    def take(self, data):
        """As if the person pressed Import and changed nothing."""
        path = self.folder / ("in.apkg" if data.startswith(b"PK") else "in.txt")
        path.write_bytes(data)
        if path.suffix == ".apkg":
            self.collection.import_anki_package(collection.ImportAnkiPackageRequest(package_path=str(path)))
        else:
            settings = self.collection.get_csv_metadata(str(path), None)
            self.collection.import_csv(collection.ImportCsvRequest(path=str(path), metadata=settings))

    @property
    def notes(self):
        return [self.collection.get_note(id) for id in sorted(self.collection.find_notes(""))]

    @property
    def state(self):
        return [(note.fields, note.tags) for note in self.notes]

    @property
    def questions(self):
        return [card.question().rpartition("</style>")[2] for note in self.notes for card in note.cards()]


@pytest.fixture(params=["en", "de"])
def anki(request, tmp_path):
    made = Anki(tmp_path, request.param)
    yield made
    made.collection.close()


@pytest.mark.parametrize("format", ["", "anki"])
@pytest.mark.parametrize("kind", ["text", "package"])
def test_only_changed_notes_go_back_and_keep_their_sound_numbers_and_cards(bank, anki, kind, format):
    anki.add([*NOTES, ["<i>der</i> Hund [sound:h.mp3]", "the dog"]])
    bank.load(getattr(anki, kind)(), "deck.txt" if kind == "text" else "deck.apkg")
    cards, (doctor, film, garden, _, dog) = set(anki.collection.find_cards("")), bank.active
    bank.revise(doctor, text="Er dankt ___ Lehrerin für die ___.", gaps=(Gap("der"), Gap("Hilfe")))
    bank.revise(film, gaps=(Gap("haben den Krimi"),))
    bank.revise(dog, gaps=(Gap("the hound"),))
    bank.change(garden, state="retired")
    data = bank.export(format)
    assert "Schlüssel" not in data.decode()
    anki.take(data)
    assert anki.state == [
        (["Er dankt {{c2::der}} <b>Lehrerin</b> für die {{c3::Hilfe}}. [sound:a.mp3]", NOTES[0][1]], ["a1"]),
        (["Wir {{c1::haben {{c2::den}} Krimi}} gesehen.", ""], ["a1"]),
        (NOTES[2], ["a1", "dittograph::retired"]),
        (NOTES[3], ["a1"]),
        (["<i>der</i> Hund [sound:h.mp3]", "the hound"], ["a1"]),
    ]
    assert cards <= set(anki.collection.find_cards(""))


def test_an_exercise_written_here_joins_the_deck_under_its_note_type_once(bank, anki):
    anki.add(NOTES)
    bank.load(anki.text(), "deck.txt")
    bank.write(NEW)
    for _ in range(2):
        anki.take(bank.export("own"))
    assert [note.mid for note in anki.notes] == [anki.notes[0].mid] * 5


def test_notes_without_guids_are_not_doubled_and_the_person_is_warned(bank, anki):
    anki.add(NOTES)
    before = anki.state
    bank.load(anki.text(with_guid=False), "deck.txt")
    bank.change(bank.active[2], state="retired")
    assert "no unique identifiers" in bank.losses("anki")
    assert "Garten" not in bank.export("anki").decode()
    anki.take(bank.export("anki"))
    assert anki.state == before


@pytest.mark.parametrize("without", ["with_html", "with_tags"])
def test_notes_that_came_without_their_html_or_tags_are_left_alone(bank, anki, without):
    anki.add(NOTES)
    before = anki.state
    bank.load(anki.text(**{without: False}), "deck.txt")
    bank.revise(bank.active[2], gaps=(Gap("euer"),))
    assert all("Export it again with every box ticked" in bank.losses(format) for format in ("own", "anki"))
    assert "Garten" not in bank.export("anki").decode()
    bank.load(anki.text(), "deck.txt")
    anki.take(bank.export("own"))
    before[2][0][0] = before[2][0][0].replace("unser", "euer")
    assert anki.state == before


@pytest.mark.parametrize("format", ["anki", "apkg"])
def test_two_corpora_that_count_from_one_both_arrive_and_a_later_export_updates_them(bank, anki, format):
    other = bank.another()
    bank.load(rows(DATIVE[:2]))
    other.load(rows(MODALS[:2]))
    anki.take(bank.export(format))
    anki.take(other.export(format))
    anki.collection.db.execute("update notes set mod = mod - 60")
    bank.edit(DATIVE[0], NEW)
    anki.take(bank.export(format))
    assert sorted(note.fields[0].replace("{{c1::", "[").replace("}}", "]") for note in anki.notes) == sorted(
        [NEW, DATIVE[1], *MODALS[:2]]
    )


def test_a_package_makes_a_card_of_each_type_in_any_language(bank, anki):
    bank.load([record_to_dict(Record(content, name, "Alles")) for name, content in EACH_TYPE.items()])
    anki.take(bank.export("apkg"))
    gap, question, _, order, *others = anki.questions
    assert 'class="cloze"' in gap and "Lena geht einkaufen" in question and "ist / groß. / Das Haus" in order
    assert len(others) == 3 and "makes no card" in bank.losses("apkg")
    assert anki.collection.decks.name(anki.notes[0].cards()[0].did) == "Alles"
    assert bank.load(anki.package(), "alles.apkg").action is None
