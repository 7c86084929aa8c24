import pytest

from corpus.models import Exercise
from review.models import Consensus
from tests.review.transfer.banks import DATIVE, MODALS, NEW, reworded, rows

OURS, THEIRS = (DATIVE[0].replace("Hamburg", town) for town in ("Kiel", "Bremen"))


@pytest.fixture
def course(bank):
    made = rows(DATIVE + MODALS, level="A2")
    made = [row | {"section": "Dativ" if index < 4 else "Modalverben"} for index, row in enumerate(made)]
    bank.load(made)
    return made


def section(bank, title):
    return bank.corpus.sections.get(title=title)


def only_conflict(bank, file):
    (conflict,) = bank.preview(file)["conflicts"]
    return conflict


def test_a_file_without_sections_becomes_one_named_after_it_and_keeps_it_under_a_new_name(bank):
    bank.load(rows(DATIVE[:3]), "Unit 3.jsonl")
    bank.load(rows(DATIVE), "Unit 3 (2).jsonl")
    assert bank.sections == {"Unit 3": DATIVE}


@pytest.mark.parametrize("ids", [True, False])
def test_a_second_import_leaves_retirements_and_edits_alone(bank, ids):
    bank.load(rows(DATIVE, ids))
    bank.retire(DATIVE[1])
    bank.edit(DATIVE[0], NEW)
    assert bank.preview(rows(DATIVE, ids))["counts"]["still_retired"] == 1
    assert bank.load(rows(DATIVE, ids)).action is None
    assert bank.lines == [NEW, *DATIVE[2:]]


def test_where_both_sides_edited_ours_stays_until_the_person_takes_the_files(bank, course):
    bank.edit(DATIVE[0], OURS)
    course[0] = reworded(course[0], THEIRS)
    assert "1 change made here kept" in bank.load(course).summary
    conflict = only_conflict(bank, course)
    assert (conflict["here"]["line"], conflict["in_file"]["line"], bank.lines[0]) == (OURS, THEIRS, OURS)
    bank.load(course, take_file=[conflict["key"]])
    assert bank.lines[0] == THEIRS
    assert bank.preview(course)["conflicts"] == []


def test_taking_the_files_text_does_not_cover_a_later_edit(bank, course):
    bank.edit(DATIVE[0], OURS)
    course[0] = reworded(course[0], THEIRS)
    key = only_conflict(bank, course)["key"]
    bank.edit(OURS, NEW)
    bank.load(course, take_file=[key])
    assert bank.lines[0] == NEW


def test_changes_to_different_parts_are_merged(bank, course):
    bank.edit(DATIVE[0], OURS)
    course[0] |= {"reviewed": "May"}
    bank.load(course)
    assert bank.find(OURS).content.extra == {"reviewed": "May"}
    assert bank.load(course).action is None


def test_our_export_coming_back_does_not_let_the_old_file_undo_an_edit(bank, course):
    bank.edit(DATIVE[0], OURS)
    bank.reorder([*DATIVE[:0:-1], OURS])
    bank.load(bank.export())
    bank.load(course)
    assert bank.sections["Dativ"] == [*DATIVE[:0:-1], OURS]


def test_a_change_of_level_or_other_fields_keeps_verdicts_standing(bank, course):
    a, b = bank.active[:2]
    Consensus.objects.create(
        corpus=bank.corpus, a=a, b=b, digest_a=a.current.digest, digest_b=b.current.digest, label="distinct"
    )
    changed = [row | {"level": "B1", "reviewed": "May"} for row in course]
    assert "8 changed" in bank.load(changed).summary
    assert section(bank, "Dativ").level == "B1"
    assert Consensus.standing(bank.corpus.pk).count() == 1
    bank.load([reworded(changed[0], THEIRS), *changed[1:]])
    assert Consensus.standing(bank.corpus.pk).count() == 0


def test_a_level_set_here_stays(bank, course):
    bank.change(section(bank, "Dativ"), level="B2")
    assert bank.load(course).action is None
    assert bank.load(bank.export()).action is None
    bank.load([row | {"level": "B1"} for row in course])
    assert [each.level for each in bank.corpus.sections.all()] == ["B2", "B1"]


def test_a_guessed_language_does_not_replace_a_stated_one(bank):
    table = "\n".join(["id,text", *(f"{number},{line}" for number, line in enumerate(DATIVE))]).encode()
    bank.load(table, "bank.csv", language="gsw")
    assert bank.load(table, "bank.csv").action is None
    bank.load(table, "bank.csv", language="de")
    assert {each.content.language for each in bank.active} == {"de"}


def test_a_field_removed_at_the_source_goes_but_one_lost_in_conversion_stays(bank):
    bank.load(rows(DATIVE, hint="Dativ", page=7))
    assert bank.load(bank.export("anki"), "deck.txt").action is None
    bank.load(rows(DATIVE))
    assert {(each.content.hint, len(each.content.extra)) for each in bank.active} == {("", 0)}


def test_a_new_row_takes_its_place_in_the_files_order(bank, course):
    course.insert(1, reworded(course[0], NEW) | {"id": "9"})
    bank.load(course)
    assert bank.sections["Dativ"] == [DATIVE[0], NEW, *DATIVE[1:]]
    assert bank.load(course).action is None


def test_an_order_made_here_stays_and_new_rows_follow_it(bank, course):
    bank.reorder(DATIVE[::-1])
    course.insert(1, reworded(course[0], NEW) | {"id": "9"})
    assert bank.preview(course)["conflicts"] == []
    bank.load(course)
    assert bank.sections["Dativ"] == [*DATIVE[::-1], NEW]
    assert bank.preview(course)["conflicts"] == []


def test_where_both_sides_reordered_the_person_chooses(bank, course):
    bank.reorder(DATIVE[::-1])
    course[:2] = course[1::-1]
    bank.load(course)
    assert bank.sections["Dativ"] == DATIVE[::-1]
    bank.load(course, take_file=[only_conflict(bank, course)["key"]])
    assert bank.sections["Dativ"] == [DATIVE[1], DATIVE[0], *DATIVE[2:]]
    assert bank.load(course).action is None


def test_a_locked_exercise_keeps_its_place(bank, course):
    bank.change(bank.find(DATIVE[0]), locked=True)
    bank.load(course[::-1])
    assert bank.sections == {"Dativ": DATIVE, "Modalverben": MODALS[::-1]}


def test_a_move_at_the_source_is_followed(bank, course):
    course.append(course.pop(0) | {"section": "Modalverben"})
    bank.load(course)
    assert bank.sections == {"Dativ": DATIVE[1:], "Modalverben": [*MODALS, DATIVE[0]]}
    assert bank.load(course).action is None


def test_a_move_made_here_stays_until_the_person_takes_the_files(bank, course):
    bank.change(bank.find(DATIVE[0]), section_id=section(bank, "Modalverben").pk, position=9)
    assert bank.load(course).action is None
    course[0] |= {"section": "Reisen"}
    assert bank.load(course).action is None
    bank.load(course, take_file=[only_conflict(bank, course)["key"]])
    assert bank.sections == {"Dativ": DATIVE[1:], "Modalverben": MODALS, "Reisen": DATIVE[:1]}


def test_a_section_renamed_here_keeps_its_name_and_gets_the_new_rows(bank, course):
    bank.change(section(bank, "Dativ"), title="Der dritte Fall")
    course.insert(4, reworded(course[0], NEW) | {"id": "9"})
    bank.load(course)
    assert bank.sections == {"Der dritte Fall": [*DATIVE, NEW], "Modalverben": MODALS}


def test_a_section_made_here_and_filled_by_a_file_can_be_renamed(bank):
    made = bank.corpus.sections.create(title="Dativ")
    bank.load(rows(DATIVE, section="Dativ"))
    bank.change(made, title="Wem?")
    assert bank.load(rows(DATIVE[:2], section="Dativ")).action is None
    assert bank.sections == {"Wem?": DATIVE}


@pytest.mark.parametrize("ids", [True, False])
def test_each_file_finds_a_section_by_the_title_that_it_had_when_the_file_came_in(bank, ids):
    files = {"Dativ": DATIVE, "Wem?": MODALS[:2], "Dritter Fall": MODALS[2:]}
    for (title, lines), renamed in zip(files.items(), ["Wem?", "Dritter Fall", "Fälle"], strict=True):
        bank.load(rows(lines, ids, section=title), f"{title}.jsonl")
        bank.change(section(bank, title), title=renamed)
    for title, lines in files.items():
        assert bank.load(rows(lines, ids, section=title), f"{title}.jsonl").action is None
    bank.load(rows([*MODALS[:2], NEW], ids, section="Wem?"), "Wem?.jsonl")
    assert {title: set(lines) for title, lines in bank.sections.items()} == {"Fälle": {*DATIVE, *MODALS, NEW}}


def test_a_section_renamed_at_the_source_is_the_same_section(bank, course):
    pk = section(bank, "Dativ").pk
    bank.load([row | {"section": "Wem?"} for row in course[:4]] + course[4:])
    assert section(bank, "Wem?").pk == pk
    assert list(bank.sections) == ["Wem?", "Modalverben"]


def test_where_both_sides_renamed_a_section_the_person_chooses(bank, course):
    bank.change(section(bank, "Dativ"), title="Der dritte Fall")
    course[:4] = [row | {"section": "Wem?"} for row in course[:4]]
    assert bank.load(course).action is None
    bank.load(course, take_file=[only_conflict(bank, course)["key"]])
    assert bank.sections == {"Wem?": DATIVE, "Modalverben": MODALS}


def test_a_section_merged_away_does_not_come_back(bank, course):
    dative, modals = bank.corpus.sections.all()
    Exercise.objects.filter(section=modals).update(section=dative, position=9)
    bank.change(modals, hidden=True)
    bank.load([*course, reworded(course[-1], NEW) | {"id": "9"}])
    assert bank.sections == {"Dativ": [*DATIVE, *MODALS, NEW]}
