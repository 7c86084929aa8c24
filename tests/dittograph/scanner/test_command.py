import json
import sys
from pathlib import Path

import pytest

from tests.dittograph.running import run
from tests.dittograph.scanner.banks import CHESS, SEA, SOUP, TRAIN, TRAIN_MOVED, TRAIN_WRONG, bank, found, save


def test_a_finding_is_printed_with_its_places_texts_reason_and_advice(scan):
    outcome = scan(save("bank.csv", f"text,section\n{TRAIN},Dativ\n{SOUP},Dativ\n{TRAIN},Dativ\n"), "--language", "de")
    reason, *lines = outcome.out.splitlines()
    assert outcome.status == 1 and reason.startswith("duplicate: The same exercise")
    assert lines == [
        "  --> bank.csv, row 2 (Dativ)",
        f"   |  {TRAIN}",
        "  --> bank.csv, row 4 (Dativ) [remove]",
        f"   |  {TRAIN}",
        "   = Keep the first, and remove the other.",
        "",
        "Found 1 duplicate in 3 exercises. 1 exercise can go without loss.",
    ]


@pytest.mark.parametrize(
    ("other", "options", "status"),
    [
        (SOUP, [], 0),
        (TRAIN, [], 1),
        (TRAIN_WRONG, [], 1),
        (TRAIN_MOVED, [], 0),
        (TRAIN_MOVED, ["--fail-on", "variant"], 0),
        (TRAIN_MOVED, ["--fail-on", "variant,reuse"], 1),
        (TRAIN, ["--exit-zero"], 0),
        (TRAIN, ["--fail-on", "typo"], 2),
    ],
)
def test_the_status_says_whether_a_finding_fails(scan, other, options, status):
    assert scan(bank("bank.jsonl", TRAIN, other), *options).status == status


def test_quiet_prints_only_what_fails(scan):
    name = bank("bank.jsonl", TRAIN, TRAIN_MOVED, SOUP, SOUP)
    assert TRAIN in scan(name).out
    printed = scan(name, "--quiet").out
    assert SOUP in printed and TRAIN not in printed and "1 reused sentence" in printed


def test_json_names_each_exercise_by_an_id_that_no_other_has(scan):
    files = bank("a.jsonl", TRAIN, SEA, section="S"), bank("b.jsonl", TRAIN, section="S")
    assert found(scan(*files, "--json")) == [("duplicate", ["1@a.jsonl", "1@b.jsonl"], ["1@b.jsonl"])]
    unnamed = scan(save("c.txt", f"{TRAIN}\n{TRAIN}\n"), "--json")
    assert found(unnamed) == [("duplicate", ["c.txt, line 1", "c.txt, line 2"], ["c.txt, line 2"])]
    assert json.loads(unnamed.out)["exercises"] == 2


def test_twins_in_files_of_one_name_or_with_a_protected_column_are_not_marked_to_go(scan):
    bank("a1/quiz.jsonl", TRAIN, prefix="a"), bank("a2/quiz.jsonl", TRAIN, prefix="b")
    assert found(scan(".", "--json")) == [("duplicate", ["a1", "b1"], [])]
    name = save("forms.csv", f"id,text,form\n1,{TRAIN},A\n2,{TRAIN},B\n")
    assert found(scan(name, "--json"))[0][2] == ["2"]
    assert found(scan(name, "--json", "--protect", "Form"))[0][2] == []
    assert "“from”" in scan(name, "--protect", "from").err


def test_against_reports_only_what_the_two_sides_share(scan):
    bank("course/old.jsonl", TRAIN, SOUP, SOUP, prefix="old", section="S")
    bank("course/new.jsonl", SEA, SEA, TRAIN, prefix="new", section="S")
    outcome = scan("course/new.jsonl", "--against", "course", "--json")
    assert found(outcome) == [("duplicate", ["old1", "new3"], ["new3"])]
    assert (outcome.status, json.loads(outcome.out)["exercises"]) == (1, 3)


def test_a_short_file_is_taken_to_be_in_the_language_of_the_rest(scan):
    bank("bank.jsonl", TRAIN, SOUP, SEA, CHESS, "Hand [in] Hand.")
    assert scan("bank.jsonl", save("new.txt", "Hand [in] Hand.\n")).status == 1


def test_it_says_when_it_took_files_for_different_languages(scan):
    english = "We waited for [an] hour in the rain.\nMy sister is [an] engineer who builds bridges.\n"
    outcome = scan(save("en.txt", english), save("de.txt", f"{TRAIN}\n{SOUP}\n{SEA}\n"))
    assert "de (3) and en (2)" in outcome.err
    assert scan("en.txt", "de.txt", "--language", "de").err == ""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux allows such names")
def test_a_file_whose_name_is_not_valid_text_is_read(scan):
    bank("\udcdcbung.jsonl", TRAIN, TRAIN)
    assert found(scan(".", "--json", "--html", "report.html")) == [("duplicate", ["1", "2"], ["2"])]


def test_a_folder_is_read_without_what_is_not_a_bank(scan):
    bank("course/a/one.jsonl", TRAIN, SOUP)
    for copy in (".git/old.jsonl", "~$one.jsonl", "drafts/one.jsonl", "a/one.old.jsonl"):
        bank(f"course/{copy}", TRAIN)
    save("course/README.md", "See [the guide](guide.md).\n")
    save("course/notes.txt", "Ask about the audio.\nRecord unit three again.\n")
    save("course/pom.xml", "<project></project>"), save("course/app.js", "export const sizes = [1, 2];")
    line = ["course", "course/a/one.jsonl", "--exclude", "drafts", "--exclude", "*.old.jsonl"]
    outcome = scan(*line)
    assert (outcome.status, outcome.out) == (0, "Found no repeats in 2 exercises.\n")
    assert "Passed over" in outcome.err and "notes.txt" in outcome.err
    save("course/broken.json", '[{"text": "Das [ist] gut."},')
    assert (outcome := scan(*line)).status == 2 and "broken.json" in outcome.err


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx", "out.json", "out.txt"])
def test_what_an_earlier_scan_wrote_into_the_folder_is_not_taken_for_exercises(scan, output):
    bank("bank.jsonl", TRAIN, TRAIN_MOVED)
    for _ in range(2):
        outcome = scan(".", "--output", output, "--write-baseline", "known.txt", "--html", "report.html")
        assert (outcome.status, outcome.out) == (0, "Found 1 reused sentence in 2 exercises.\n")


@pytest.mark.parametrize("option", ["--output", "--html", "--write-baseline"])
def test_a_file_of_exercises_is_never_written_over(scan, option):
    before = Path(bank("bank.jsonl", TRAIN)).read_bytes()
    assert scan(".", option, "bank.jsonl").status == 2
    assert scan(bank("other.jsonl", SOUP), option, "bank.jsonl").status == 2
    assert Path("bank.jsonl").read_bytes() == before


def test_bad_rows_are_named_and_the_rest_is_still_checked(scan):
    name = save("bank.jsonl", f'{{"text": "{TRAIN}"}}\n{{"text": \n{{"text": "{TRAIN}"}}\n')
    outcome = scan(name)
    assert outcome.status == 2 and "bank.jsonl, line 2" in outcome.err and "1 duplicate" in outcome.out
    skipping = scan(name, "--skip-bad-rows", "--json")
    assert (skipping.status, json.loads(skipping.out)["unread"]) == (1, 1) and "1 bad row" in skipping.err
    assert scan(name, "--write-baseline", "known.txt").status == 2 and not Path("known.txt").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name the files"),
        (["missing.csv"], "missing.csv: No such file"),
        (["empty"], "no exercises"),
        (["bank.jsonl", "--against", "bank.jsonl"], "no exercises"),
        (["bank.jsonl", "--column", "Satz"], "HEADER=ROLE"),
        (["bank.jsonl", "--column", "Satz=text"], "No file has a column"),
        (["bank.jsonl", "--language", "nonsense language"], "not a known language"),
        (["bank.jsonl", "--format", "xlsx"], "--output"),
        (["bank.jsonl", "--baseline", "none.txt"], "--write-baseline"),
        (["bank.jsonl", "--baseline", "bank.jsonl"], "not a baseline"),
        (["bank.jsonl", "--html", "nowhere/report.html"], "nowhere/report.html: No such file"),
    ],
)
def test_bad_input_ends_with_a_message_and_status_2(scan, arguments, message):
    bank("bank.jsonl", TRAIN), Path("empty").mkdir()
    outcome = scan(*arguments)
    assert outcome.status == 2 and message in outcome.err


def test_a_table_that_was_not_understood_cannot_be_skipped_like_a_row(scan):
    bank("course/bank.jsonl", TRAIN), save("course/marks.csv", "Pupil,Mark\n17,2\n18,3\n")
    outcome = scan("course", "--skip-bad-rows")
    assert outcome.status == 2 and "marks.csv" in outcome.err and "--exclude" in outcome.err


def test_control_codes_in_a_file_do_not_reach_the_terminal(scan):
    line = "Wir fahren \x9b2J mit [dem] Zug."
    printed = scan(bank("bank.jsonl", line, line, section="\x9b1m")).out
    assert "duplicate" in printed and "\x9b" not in printed


def test_a_scan_loads_no_framework_and_makes_no_data_folder(folder):
    name = bank("bank.jsonl", TRAIN, TRAIN)
    printed = run(folder / "data", "scan", name, status=1, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in printed.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"django", "celery", "spacy", "sklearn", "scipy.cluster", "py3langid", "sqlite3"}
    run(folder / "data", "scan", name, "--html", "report.html", status=1)
    assert "Hamburg" in Path("report.html").read_text(encoding="utf-8") and not (folder / "data").exists()


def test_wildcards_work_where_the_shell_leaves_them(scan):
    bank("a1 [new]/one.jsonl", TRAIN, prefix="a")
    bank("a1 [new]/deep/two.jsonl", TRAIN, prefix="b")
    save("a1 [new]/~$one.jsonl", "Held open by an editor")
    assert scan("a1 [new]/*.jsonl").status == 0
    assert found(scan("a1 [new]/**/???.jsonl", "--format", "json")) == [("duplicate", ["b1", "a1"], [])]
    assert scan("*.xlsx") == (2, "", "error: No file matches *.xlsx.\n")
