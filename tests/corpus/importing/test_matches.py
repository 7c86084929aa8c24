import pytest

from corpus.models import Exercise
from tests.review.transfer import banks
from tests.review.transfer.banks import DATIVE, MODALS, NEW, reworded, rows

TYPO = DATIVE[1].replace("Suppe", "Supe")


def workbook(**sheets):
    return banks.workbook(**{name: [("id", "text"), *enumerate(lines, 1)] for name, lines in sheets.items()})


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize("name", ["bank.jsonl", "bank (2).jsonl", "final.jsonl"])
def test_a_shuffled_file_adds_nothing_under_any_name(bank, ids, name):
    bank.load(rows(DATIVE, ids))
    before = {(each.pk, each.revision_id) for each in bank.active}
    bank.load(rows(DATIVE, ids)[::-1], name)
    assert {(each.pk, each.revision_id) for each in bank.active} == before
    assert bank.sections == {"bank": DATIVE[::-1]}


@pytest.mark.parametrize("ids", [True, False])
def test_the_same_file_again_is_no_action(bank, ids):
    bank.load(rows(DATIVE, ids, section="Dativ", level="A2", note="checked"))
    assert bank.load(rows(DATIVE, ids, section="Dativ", level="A2", note="checked")).action is None


def test_equal_rows_stay_as_many_exercises_as_the_file_has(bank):
    for copies in (2, 2, 3):
        bank.load(rows([DATIVE[0]] * copies, ids=False))
        assert bank.lines == [DATIVE[0]] * copies


def test_equal_rows_in_two_sections_each_keep_their_own(bank):
    first, second = (rows(DATIVE[:1], ids=False, section=title) for title in ("Dativ", "Reisen"))
    bank.load(first + second)
    assert bank.load(second + first).action is None


@pytest.mark.parametrize("name", ["bank.jsonl", "Bank (2).jsonl", "final.jsonl"])
@pytest.mark.parametrize("ids", [["a", "b", "c", "d"], ["D1", "D2", "A1", "A2"]])
def test_a_rewritten_row_updates_the_exercise_whose_id_is_a_name(bank, name, ids):
    first = [row | {"id": id} for row, id in zip(rows(DATIVE), ids, strict=True)]
    bank.load(first)
    pks = [each.pk for each in bank.active]
    bank.load([reworded(first[0], NEW), *first[1:]], name)
    assert bank.lines == [NEW, *DATIVE[1:]]
    assert [each.pk for each in bank.active] == pks


@pytest.mark.parametrize("pattern", ["{}", "q{}", "{}."])
def test_an_unrelated_row_under_a_running_number_overwrites_nothing_unless_the_person_says_so(bank, pattern):
    first = [row | {"id": pattern.format(row["id"])} for row in rows(DATIVE)]
    bank.load(first)
    second = [reworded(first[0], NEW), *first[1:]]
    preview = bank.preview(second)
    assert [preview["counts"][name] for name in ("new", "changed", "missing")] == [1, 0, 1]
    assert "In 1 row a known number" in preview["sheets"][0]["text"]
    bank.load(second, same_source={"*": True})
    assert bank.lines == [NEW, *DATIVE[1:]]


def test_a_file_of_one_corrected_row_updates_it(bank):
    first = [row | {"id": f"dat-{row['id']}"} for row in rows(DATIVE, section="Dativ")]
    bank.load(first)
    bank.load([reworded(first[0], DATIVE[0].replace("Hamburg", "Bremen"))], "fix.jsonl")
    bank.load([reworded(first[2], NEW)], "other fix.jsonl", same_source={"*": True})
    assert bank.lines == [DATIVE[0].replace("Hamburg", "Bremen"), DATIVE[1], NEW, DATIVE[3]]


@pytest.mark.parametrize("name", ["bank.jsonl", "other.jsonl"])
@pytest.mark.parametrize("section", ["", "Grammatik"])
@pytest.mark.parametrize("pattern", ["{}", "q{}", "10{}"])
def test_two_files_that_count_alike_never_overwrite_each_other(bank, name, section, pattern):
    one, other = (
        [row | {"id": pattern.format(row["id"])} for row in rows(lines, section=section)] for lines in (DATIVE, MODALS)
    )
    bank.load(one)
    (decision,) = bank.preview(other, name)["sheets"]
    assert not decision["same"] and "share 4 ids" in decision["text"]
    bank.load(other, name)
    edited = MODALS[3].replace("Kuchen", "Torte")
    bank.load([*other[:3], reworded(other[3], edited)], name)
    bank.load(one)
    assert bank.lines == [*DATIVE, *MODALS[:3], edited]


def test_two_files_built_on_one_scaffold_stay_apart(bank):
    by_train, by_bus = (
        [f"Wir fahren mit [dem] {vehicle} nach {town}." for town in ("Köln", "Bonn", "Ulm")]
        for vehicle in ("Zug", "Bus")
    )
    bank.load(rows(by_train), "train.jsonl")
    bank.load(rows(by_bus), "bus.jsonl")
    assert bank.sections == {"train": by_train, "bus": by_bus}


def test_an_example_row_that_two_files_share_does_not_make_them_one(bank):
    bank.load(rows([NEW, *DATIVE]))
    bank.load(rows([NEW, *MODALS]))
    assert bank.lines == [NEW, *DATIVE, NEW, *MODALS]


def test_two_files_of_one_name_in_one_import_are_two_sources(bank):
    files = [("a/bank.jsonl", rows(DATIVE)), ("b/bank.jsonl", rows(MODALS))]
    bank.load_all(files)
    assert bank.load_all(files).action is None
    assert bank.lines == DATIVE + MODALS


def test_the_person_can_overrule_the_evidence_either_way(bank):
    bank.load(rows(DATIVE))
    bank.load(rows(MODALS), same_source={"bank.jsonl": True})
    assert bank.lines == MODALS
    assert bank.preview(rows(MODALS), same_source={"*": False})["sheets"][0]["same"] is False
    bank.load(rows(MODALS), same_source={"*": False})
    assert bank.lines == MODALS * 2


def test_sheets_that_count_from_one_are_all_kept_and_a_dropped_sheet_is_missing(bank):
    bank.load(workbook(Dativ=DATIVE, Modalverben=MODALS, Kopie=DATIVE), "course.xlsx", language="de")
    assert bank.sections == {"Dativ": DATIVE, "Modalverben": MODALS, "Kopie": DATIVE}
    again = workbook(Kopie=[*DATIVE, NEW], Dativ=DATIVE)
    bank.load(again, "course (1).xlsx", language="de", retire_missing=True)
    assert bank.sections == {"Dativ": DATIVE, "Modalverben": [], "Kopie": [*DATIVE, NEW]}


def test_each_of_many_sheets_finds_its_own_exercises(bank):
    sheets = {f"Tag {day}": [f"Am {day}. Mai {line}" for line in DATIVE] for day in range(1, 13)}
    bank.load(workbook(**sheets), "may.xlsx", language="de")
    assert bank.load(workbook(**sheets), "spring.xlsx", language="de").action is None


def test_one_id_twice_in_a_sheet_is_an_error_that_names_both_rows(bank):
    (problem,) = bank.preview([*rows(DATIVE), *rows([NEW])])["files"][0]["problems"]
    assert "line 1" in problem["cause"] and "line 5" in problem["cause"]


@pytest.mark.parametrize("lines", [[NEW, *DATIVE], [*DATIVE[:3], NEW, DATIVE[3]], DATIVE[1:]])
def test_ids_that_slip_by_a_row_do_not_turn_one_exercise_into_the_next(bank, lines):
    bank.load(rows(DATIVE))
    before = {each.pk: each.revision_id for each in bank.active}
    bank.load(rows(lines), retire_missing=True)
    assert [(each.source_id, each.content.inline) for each in bank.active] == [
        (str(number), line) for number, line in enumerate(lines, 1)
    ]
    assert dict(Exercise.objects.filter(pk__in=before).values_list("pk", "revision_id")) == before
    assert bank.load(rows(lines)).action is None


def test_a_copy_under_a_new_id_is_a_new_exercise(bank):
    bank.load(rows(DATIVE))
    bank.load([rows(DATIVE)[0] | {"id": "9"}])
    assert bank.lines == [*DATIVE, DATIVE[0]]


def test_a_sentence_that_another_file_also_has_is_added(bank):
    bank.load(rows(DATIVE, ids=False))
    bank.load(rows([*MODALS, DATIVE[0]], ids=False), "modals.jsonl")
    assert bank.sections == {"bank": DATIVE, "modals": [*MODALS, DATIVE[0]]}


def test_ids_that_the_source_gives_later_are_taken_on(bank):
    bank.load(rows(DATIVE, ids=False))
    bank.load(rows(DATIVE))
    assert [each.source_id for each in bank.active] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("others", [[], DATIVE[2:]])
def test_a_typo_fixed_at_the_source_is_proposed_as_an_edit(bank, others):
    bank.load(rows([TYPO, *others], ids=False))
    pk, fixed = bank.find(TYPO).pk, rows([DATIVE[1], *others], ids=False)
    (proposal,) = bank.preview(fixed)["proposals"]
    assert (proposal["here"]["line"], proposal["in_file"]["line"]) == (TYPO, DATIVE[1])
    assert {"kind": "differs", "text": "Suppe"} in proposal["in_file"]["parts"]
    bank.load(fixed)
    assert bank.lines == [DATIVE[1], *others]
    assert bank.find(DATIVE[1]).pk == pk


def test_a_typo_fixed_in_two_equal_rows_edits_both(bank):
    bank.load(rows([DATIVE[0], TYPO, TYPO], ids=False))
    bank.load(rows([DATIVE[0], DATIVE[1], DATIVE[1]], ids=False))
    assert bank.lines == [DATIVE[0], DATIVE[1], DATIVE[1]]


def test_a_declined_proposal_is_a_new_exercise(bank):
    bank.load(rows([DATIVE[0], TYPO], ids=False))
    fixed = rows(DATIVE[:2], ids=False)
    bank.load(fixed, add_as_new=[bank.preview(fixed)["proposals"][0]["key"]])
    assert sorted(bank.lines) == sorted([*DATIVE[:2], TYPO])


def test_typos_are_found_among_many_rows(bank):
    lines = [f"Zimmer {number * 7919} liegt neben [dem] Aufzug {number * 104729}." for number in range(400)]
    bank.load(rows(lines, ids=False))
    counts = bank.preview(rows([line.replace("Aufzug", "Aufzüg") for line in lines], ids=False))["counts"]
    assert (counts["proposals"], counts["new"]) == (400, 0)


def test_a_row_that_the_file_lacks_is_left_alone_unless_the_person_says_otherwise(bank):
    bank.load(rows(DATIVE))
    bank.load(rows(MODALS), "modals.jsonl")
    bank.write(NEW)
    assert bank.load(rows(DATIVE[:3])).action is None
    bank.load(rows(DATIVE[:3]), retire_missing=True)
    assert bank.lines == [*DATIVE[:3], NEW, *MODALS]


def test_the_preview_says_when_a_missing_exercise_was_kept_for_another(bank):
    bank.load(rows(DATIVE))
    bank.retire(DATIVE[0], keeper=DATIVE[3])
    assert bank.preview(rows(DATIVE[:3]))["counts"]["missing_keepers"] == 1
