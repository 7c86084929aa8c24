"""A teacher's sheet, saved again after some work on it."""

import csv
import io
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus.errors import Refused
from corpus.models import Corpus, SourceFile
from review.decisions.history import undo
from tests.review.transfer.banks import DATIVE, MODALS, NEW, Bank, rows, workbook

SAVED_AGAIN = Path(__file__).resolve().parents[4] / "shared" / "faults" / "reimport"
TITLE = [["Klasse 6a, zweites Halbjahr"], []]
SENTENCES = [
    ("Dativ", "Ich wohne bei ___ Tante in Bonn.", "meiner", "meine, meinem"),
    ("Dativ", "Ich wohne bei ___ Oma in Bonn.", "meiner", "meine, meinem"),
    ("Dativ", "Der Ball gehört ___ Jungen von nebenan.", "dem", "den, der"),
    ("Dativ", "Antworte bitte ___ Lehrerin!", "der", "die, dem"),
    ("Akkusativ", "Wir brauchen ___ neuen Tisch für die Küche.", "einen", "ein, einem"),
    ("Akkusativ", "Kennst du ___ Film schon?", "den", "dem, der"),
    ("Perfekt", "Am Montag ___ wir ins Museum gefahren.", "sind", "haben"),
    ("Perfekt", "Er ___ den ganzen Tag gelesen.", "hat", "ist"),
]
ADDED = [
    ("Perfekt", "Wann ___ ihr heute aufgestanden?", "seid", "habt"),
    ("Genitiv", "Trotz ___ Regens spielen sie draußen.", "des", "dem"),
]
MAPPING = {"Code": "id", "Point": "section", "Shown": "text", "Wanted": "answers", "Traps": "distractors"}


def numbered(sentences):
    lines = [[number, *sentence[:3]] for number, sentence in enumerate(sentences, 1)]
    return workbook(Grammatik=[*TITLE, ["Nr", "Thema", "Satz", "Lösung"], *lines])


def own_columns(sentences):
    return workbook(Grammatik=[*TITLE, list(MAPPING), *([code, *sentence] for code, sentence in sentences.items())])


def changed(sentence, old, new):
    return tuple(cell.replace(old, new) for cell in sentence)


def tally(preview):
    return {name: count for name in ("new", "changed", "missing", "bad") if (count := preview["counts"][name])}


@pytest.mark.parametrize("name", ["klasse.xlsx", "neu.xlsx"])
def test_the_columns_and_the_language_are_remembered(bank, name):
    first = dict(zip(["D1", "D2", "D3", "D4", "A1", "A2", "P1", "P2"], SENTENCES, strict=True))
    bank.load(own_columns(first), "klasse.xlsx", columns=MAPPING, language="gsw")
    second = first | {"D3": changed(first["D3"], "nebenan", "gegenüber"), "P3": ADDED[0], "G1": ADDED[1]}
    del second["D4"]
    assert tally(bank.preview(own_columns(second), name)) == {"new": 2, "changed": 1, "missing": 1}
    bank.load(own_columns(second), name)
    assert list(bank.sections) == ["Dativ", "Akkusativ", "Perfekt", "Genitiv"]
    assert {(each.content.is_chosen, each.content.language) for each in bank.active} == {(True, "gsw")}


def test_another_file_of_the_same_name_is_not_read_as_the_first_was(bank):
    bank.load(rows(DATIVE, language=""), language="gsw")
    bank.load(rows(["She has lived in this little town [since] she was a child."], language=""))
    assert bank.active[-1].content.language == "en"


def test_the_encoding_is_remembered_until_the_file_is_saved_as_unicode(bank):
    table = "text,answers\nGehört ___ der Käse?,dir\nWir müssen ___ gehen.,früh\n"
    bank.load(table.encode("mac-roman"), "bank.csv", encoding="mac-roman")
    for encoding in ("mac-roman", "utf-8"):
        assert tally(bank.preview(table.encode(encoding), "bank.csv")) == {}


def test_a_remembered_column_gives_way_to_a_new_choice(bank):
    table = workbook(Sheet1=[["text", "answers", "Eins", "Zwei"], ["Ich ___ müde.", "bin", "A", "B"]])
    bank.load(table, "bank.xlsx", columns={"Eins": "section"})
    bank.load(table, "bank.xlsx", columns={"Zwei": "section"})
    assert list(bank.sections) == ["B"]
    with pytest.raises(Refused, match="“Eins” and “Zwei” cannot both be the section"):
        bank.load(table, "bank.xlsx", columns={"Eins": "section", "Zwei": "section"})


@pytest.mark.parametrize("name", ["klasse.xlsx", "neu.xlsx"])
def test_renumbered_rows_are_known_by_their_text(bank, name):
    bank.load(numbered(SENTENCES), "klasse.xlsx")
    second = [*SENTENCES[:2], *SENTENCES[3:5], changed(SENTENCES[5], "Film", "Roman"), *SENTENCES[6:], *ADDED]
    assert tally(bank.preview(numbered(second), name)) == {"new": 2, "changed": 1, "missing": 1}


def test_a_new_row_under_a_dropped_rows_number_overwrites_nothing(bank):
    bank.load(numbered(SENTENCES), "klasse.xlsx")
    second = numbered([*SENTENCES[:-1], *ADDED])
    assert tally(bank.preview(second, "klasse.xlsx")) == {"new": 2, "missing": 1}
    bank.load(second, "klasse.xlsx")
    assert sorted(each.source_id for each in bank.active) == ["", *"123456789"]
    assert tally(bank.preview(second, "klasse.xlsx")) == {"missing": 1}


def test_a_retired_copy_does_not_take_the_row_of_the_copy_that_was_kept(bank):
    bank.load(numbered([SENTENCES[0], *SENTENCES]), "klasse.xlsx")
    bank.change(bank.active[0], state="retired", kept_instead_id=bank.active[1].pk)
    assert tally(bank.preview(numbered(SENTENCES), "klasse.xlsx")) == {}


@pytest.mark.parametrize("emptied", [1, 2])
def test_a_bad_row_is_not_a_missing_one(bank, emptied):
    bank.load(numbered(SENTENCES), "klasse.xlsx")
    second = [list(sentence) for sentence in SENTENCES[:-1]]
    second[2][emptied] = ""
    assert tally(bank.preview(numbered(second), "klasse.xlsx")) == {"bad": 1, "missing": 1}
    outcome = bank.load(numbered(second), "klasse.xlsx", skip_bad_rows=True, retire_missing=True)
    assert len(bank.active) == len(SENTENCES) - 1
    assert outcome.action.summary.endswith("1 retired, 1 bad row left out")


def test_a_row_of_which_nothing_can_be_made_out_retires_nothing(bank):
    table = "text,answers\nIch ___ müde.,bin\nDu ___ spät dran.,bist\nWir ___ zu Hause.,sind\n"
    bank.load(table.encode(), "bank.csv")
    assert tally(bank.preview(table.replace("Du", '"Du').encode(), "bank.csv")) == {"bad": 1}


def test_gift_that_comes_back_as_anki_text_loses_nothing(bank):
    bank.load(b"::eins::Wir fahren mit {=dem ~den ~der} Zug.\n\n::zwei::Sie {=ist ~hat} gelaufen.\n", "fragen.txt")
    assert bank.load(bank.export("anki"), "fragen.txt").action is None


def test_edits_through_the_excel_export_are_listed_and_outlast_the_old_source(bank):
    source = Bank(Corpus.start("Moodle", bank.user.pk), bank.user)
    source.load(rows(DATIVE, section="Dativ"))
    moodle = source.export("moodle")
    bank.load(moodle, "fragen.xml")
    for old, new in (("Hamburg", "Kiel"), ("Kiel", "Ulm")):
        table = csv.reader(io.StringIO(bank.export("csv").decode("utf-8-sig").replace(old, new)))
        assert tally(bank.preview(edited := workbook(Sheet1=table), "course.xlsx")) == {"changed": 1}
        bank.load(edited, "course.xlsx")
    assert bank.load(moodle, "fragen.xml").action is None
    assert [(change.change, change.before, change.exercise) for change in bank.changes] == [
        ("edited", DATIVE[0], DATIVE[0].replace("Hamburg", "Ulm"))
    ]


def test_what_an_export_adds_moves_and_reorders_is_listed_too(bank):
    source = rows(DATIVE, section="Dativ") + [row | {"id": f"m{row['id']}"} for row in rows(MODALS, section="Modal")]
    bank.load(source)
    first, second, third, fourth, *modals = bank.export().splitlines(keepends=True)
    moved = third.replace(b'"Dativ"', b'"Modal"')
    added = b'{"section": "Modal", "text": "%s"}\n' % NEW.encode()
    bank.load(b"".join([fourth, first, second, *modals, moved, added]), "course.jsonl")
    assert bank.load(source, retire_missing=True).action is None
    assert [change.change for change in bank.changes] == ["reordered", "moved", "added"]


def test_a_locked_exercise_is_neither_retired_nor_moved_and_the_preview_says_why(bank):
    first = rows(DATIVE, section="Dativ")
    bank.load(first)
    for line in DATIVE[:2]:
        bank.change(bank.find(line), locked=True)
    second = [first[1] | {"section": "Essen"}, first[3], first[2]]
    assert [each["reason"] for each in bank.preview(second)["locked"]] == [
        "The file has it in “Essen”.",
        "The file has “Dativ” in another order, so the section keeps its own.",
        "The file no longer has it.",
    ]
    bank.load(second, retire_missing=True, take_file=["*"])
    assert bank.sections == {"Dativ": DATIVE}


def test_undoing_an_import_brings_the_earlier_file_back(bank):
    def kept():
        return [file.opener()().read() for file in SourceFile.shown(bank.corpus)]

    first, second = numbered(SENTENCES), numbered([*SENTENCES, *ADDED])
    bank.load(first, "klasse.xlsx")
    action = bank.load(second, "klasse.xlsx").action
    assert bank.load(third := numbered([*SENTENCES, *ADDED]) + b" ", "klasse.xlsx").action is None
    assert kept() == [third]
    undo(action, bank.corpus.members.get())
    assert kept() == [first]


def sentence(seed):
    """Seven made-up words, so that no two sentences are alike by chance."""
    choose = random.Random(seed).choice
    return [f"{choose('bdfgklmnprstwz')}{choose('aeiou')}{choose('lmnrst')}{choose('aeiou')}{seed}" for _ in range(7)]


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    fates=st.lists(st.sampled_from(["keep", "keep", "word", "answer", "delete"]), max_size=10),
    inserted=st.lists(st.integers(0, 12), max_size=4),
    numbering=st.sampled_from(["none", "stable", "renumbered", "prefixed"]),
    shuffle=st.none() | st.randoms(use_true_random=False),
)
def test_importing_again_reports_exactly_what_was_done_to_the_file(owner, fates, inserted, numbering, shuffle):
    def saved(lines):
        ids = {"none": "", "stable": "{0}", "renumbered": "{1}", "prefixed": "q{1}"}[numbering]
        cells = [(ids.format(key + 1, n), " ".join(words[1:]), words[0]) for n, (key, words) in enumerate(lines, 1)]
        return "".join(f"{id},___ {text}.,{answer}\n" for id, text, answer in cells).join(["id,text,answers\n", ""])

    fates = ["keep", *fates, *["keep"] * (1 + len(fates) // 3)]
    first = [(key, sentence(key)) for key in range(len(fates))]
    second = []
    for (key, words), fate in zip(first, fates, strict=True):
        edits = {"word": [*words[:3], "anders", *words[4:]], "answer": ["neu", *words[1:]]}
        second += [(key, edits.get(fate, words))] * (fate != "delete")
    for number, place in enumerate(inserted, 100):
        second.insert(place, (number, sentence(number)))
    if shuffle:
        shuffle.shuffle(second)
    bank = Bank(Corpus.start("Course", owner.pk), owner)
    bank.load(saved(first).encode(), "bank.csv", language="de")
    pks = dict(enumerate(each.pk for each in bank.active))

    counts = bank.preview(saved(second).encode(), "bank.csv")["counts"]
    assert [counts[name] for name in ("new", "changed", "unchanged", "missing")] == [
        len(inserted),
        fates.count("word") + fates.count("answer"),
        fates.count("keep"),
        fates.count("delete"),
    ]
    bank.load(saved(second).encode(), "bank.csv", retire_missing=True)
    assert bank.lines == [f"[{words[0]}] {' '.join(words[1:])}." for _, words in second]
    assert all(pks.get(key, each.pk) == each.pk for (key, _), each in zip(second, bank.active, strict=True))
    assert bank.load(saved(second).encode(), "bank.csv", retire_missing=True).action is None


@pytest.mark.skipif(not SAVED_AGAIN.exists(), reason="The sample files in ../shared are absent.")
@pytest.mark.parametrize("name", ["klasse.xlsx", "neu.xlsx"])
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("own-columns-1", "own-columns-2", {"new": 4, "changed": 2, "missing": 1}),
        ("numbered-1", "numbered-2-renumbered", {"new": 3, "changed": 2, "missing": 1}),
        ("numbered-1", "numbered-2-last-dropped", {"new": 3, "missing": 1}),
        ("numbered-1", "numbered-2-answer-emptied", {"bad": 1}),
    ],
)
def test_the_sample_workbooks_report_what_was_done_to_them(bank, name, first, second, expected):
    columns = {"Ref": "id", "Grammar point": "section", "Right word": "answers", "Traps": "distractors"}
    bank.load((SAVED_AGAIN / f"{first}.xlsx").read_bytes(), "klasse.xlsx", columns=columns, skip_bad_rows=True)
    assert tally(bank.preview((SAVED_AGAIN / f"{second}.xlsx").read_bytes(), name)) == expected
