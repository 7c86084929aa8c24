import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from corpus.formats.json.writer import record_to_dict
from corpus.formats.records import Record
from corpus.formats.writing import WRITERS, write
from corpus.models import Corpus, RewriteRequest
from tests.exercises_of_each_type import EACH_TYPE
from tests.review.transfer.banks import DATIVE, MODALS, NEW, Bank, reworded, rows

EDITED = DATIVE[0].replace("Hamburg", "Kiel")


@pytest.fixture
def bank(corpus, owner):
    """Two files that count from 1, in two sections."""
    bank = Bank(corpus, owner)
    bank.load(rows(DATIVE, section="Dativ", level="A2", page=7), "dative.jsonl")
    bank.load(rows(MODALS, section="Modalverben"), "modals.jsonl")
    return bank


def exported(bank, section=None):
    return [json.loads(line) for line in bank.export("jsonl", section).splitlines()]


def change_list(bank):
    return list(csv.DictReader(io.StringIO(bank.export("changes").decode("utf-8-sig"))))


def test_the_active_exercises_go_out_in_their_present_order_with_their_ids(bank):
    bank.retire(DATIVE[1])
    bank.reorder(DATIVE[::-1])
    added = bank.write(NEW)
    records = exported(bank, added.section)
    assert [record["id"] for record in records] == ["4", "3", "1", f"dg-{added.pk}"]
    assert (records[0]["page"], records[0]["level"], records[0]["section"]) == (7, "A2", "Dativ")


@pytest.mark.parametrize("format", WRITERS)
def test_our_own_export_coming_back_changes_nothing(bank, format):
    bank.load(rows(["Ich warte auf [den|dem|der] Bus und auf [dich]."], ids=False, hint="Wen?"), "loose.jsonl")
    bank.write(NEW)
    bank.edit(DATIVE[0], EDITED)
    bank.retire(MODALS[1])
    bank.reorder(MODALS[::-1])
    bank.change(bank.corpus.sections.first(), title="Wem?")
    counts = bank.preview(bank.export(format), f"out.{WRITERS[format].extension}")["counts"]
    assert {name for name, count in counts.items() if count} <= {"unchanged", "still_retired", "skipped"}
    assert bank.load(bank.export(format), f"out.{WRITERS[format].extension}").action is None


@pytest.mark.parametrize("format", WRITERS)
def test_an_export_of_colliding_ids_comes_back_whole_in_a_new_corpus(bank, owner, format):
    other = Bank(Corpus.start("Other", owner.pk), owner)
    other.load(bank.export(format), f"out.{WRITERS[format].extension}")
    assert other.sections == bank.sections


@pytest.mark.parametrize("format", WRITERS)
def test_an_export_of_every_type_coming_back_changes_nothing(corpus, owner, format):
    bank = Bank(corpus, owner)
    bank.load([record_to_dict(Record(content, name, "Alles")) for name, content in EACH_TYPE.items()])
    assert bank.load(bank.export(format), f"out.{WRITERS[format].extension}").action is None


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_tables_and_json_lines_carry_every_type_whole(corpus, owner, format):
    Bank(corpus, owner).load(write(format, [Record(content) for content in EACH_TYPE.values()]), f"out.{format}")
    assert [each.content for each in Bank(corpus, owner).active] == list(EACH_TYPE.values())


def test_the_exercises_that_would_behave_differently_are_named(bank):
    bank.load(rows(["Was passt? [Both a and b|der|ein]"], ids=False), "choice.jsonl")
    assert "Put it right. 1 exercise: Was passt? [Both a and b]" in bank.losses("moodle")
    assert "does not choose it. 1 exercise: Was passt?" in bank.losses("anki")
    assert "“page” is written as JSON text. 4 exercises: Wir fahren" in bank.losses("csv")
    assert bank.losses("jsonl") == ""


def test_an_edited_export_updates_exercises_that_had_no_id(corpus, owner):
    bank = Bank(corpus, owner)
    bank.load(rows(DATIVE[:3], ids=False))
    bank.write(DATIVE[3])
    records = exported(bank)
    bank.load([reworded(records[0], NEW), *records[1:3], reworded(records[3], MODALS[0])], "out.jsonl")
    assert bank.lines == [NEW, *DATIVE[1:3], MODALS[0]]


def test_an_edited_export_of_colliding_ids_updates_the_right_exercise(bank):
    records = exported(bank)
    records[4] = reworded(records[4], NEW)
    bank.load(records, "out.jsonl")
    assert bank.lines == [*DATIVE, NEW, *MODALS[1:]]


def test_the_export_of_one_section_does_not_make_the_others_missing(corpus, owner):
    bank = Bank(corpus, owner)
    bank.load([row | {"section": "AB"[index // 4]} for index, row in enumerate(rows(DATIVE + MODALS))])
    bank.load(exported(bank, corpus.sections.first())[1:], "a.jsonl", retire_missing=True)
    assert bank.lines == DATIVE[1:] + MODALS


def test_an_untouched_corpus_has_an_empty_change_list(bank):
    assert change_list(bank) == []


def test_the_change_list_names_each_change_by_the_sources_id(bank):
    dative, modals = bank.corpus.sections.all()
    bank.edit(DATIVE[0], EDITED)
    bank.change(bank.find(DATIVE[1]), section_id=modals.pk, position=9)
    bank.reorder([MODALS[3], *MODALS[:3]])
    added = bank.write(NEW)
    bank.change(dative, title="Wem?")
    assert [(row["change"], row["id"], row["source"], row["before"], row["position"]) for row in change_list(bank)] == [
        ("section renamed", "", "", "Dativ", ""),
        ("edited", "1", "dative.jsonl", DATIVE[0], "1"),
        ("added", f"dg-{added.pk}", "", "", "4"),
        ("reordered", "4", "modals.jsonl", "4", "1"),
        ("moved", "2", "dative.jsonl", "Wem?", "5"),
    ]


def test_the_change_list_gives_the_place_in_the_file_and_the_values_of_each_edit(bank):
    bank.edit(DATIVE[1], DATIVE[1].replace("[der]", "[der|die|dem]"))
    exercise = bank.find(MODALS[0])
    RewriteRequest.objects.create(
        corpus=bank.corpus, exercise=exercise, revision=exercise.current, comment="Zu leicht", author=bank.user
    )
    assert [(row["change"], row["place"], row["detail"], row["edits"]) for row in change_list(bank)] == [
        ("edited", "line 2", "distractors", "distractors: (none) → die · dem"),
        ("to rewrite", "line 1", "Zu leicht", ""),
    ]


def test_an_exercise_whose_place_is_the_same_is_not_listed_as_reordered(bank):
    bank.reorder([DATIVE[2], DATIVE[1], DATIVE[0], DATIVE[3]])
    assert [(row["before"], row["position"]) for row in change_list(bank)] == [("3", "1"), ("1", "3")]


def test_a_replacement_is_followed_to_the_end_of_its_chain(bank):
    bank.retire(DATIVE[0], keeper=DATIVE[1])
    bank.retire(DATIVE[1], keeper=MODALS[2])
    bank.retire(DATIVE[2], keeper=DATIVE[3])
    bank.retire(DATIVE[3])
    assert [(row["id"], row["replaced_by"], row["replaced_by_source"]) for row in change_list(bank)] == [
        ("1", "3", "modals.jsonl"),
        ("2", "3", "modals.jsonl"),
        ("3", "", ""),
        ("4", "", ""),
    ]


cells = st.sampled_from(
    ["None", "NA", "007", "1/2", "-en", "=1+1", "a, b", 'the "it"', "l'été", "@home", "x|y", "TRUE"]
)
records = st.fixed_dictionaries(
    {"text": st.sampled_from([row["text"] for row in rows(DATIVE + MODALS)]), "answers": st.tuples(cells)},
    optional={
        "distractors": st.lists(cells, max_size=3),
        "section": st.sampled_from(["Dativ", "007", "=Wem?", "A / B"]),
        "level": st.sampled_from(["A1", "B2"]),
        "instruction": cells,
        "hint": cells,
        "remark": cells,
    },
)


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
@settings(derandomize=True, deadline=None, max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(files=st.lists(st.tuples(st.lists(records, min_size=1, max_size=5), st.booleans()), min_size=1, max_size=3))
def test_export_then_import_returns_the_same_corpus(owner, format, files):
    first, second = (Bank(Corpus.start(name, owner.pk), owner) for name in ("First", "Second"))
    numbered = [[row | {"id": str(n)} if ids else row for n, row in enumerate(file, 1)] for file, ids in files]
    first.load_all([(f"part {n}.jsonl", file) for n, file in enumerate(numbered)], language="de")
    data = first.export(format)
    second.load(data, f"out.{format}")
    assert exported(second) == exported(first)
    assert first.load(data, f"out.{format}").action is None
