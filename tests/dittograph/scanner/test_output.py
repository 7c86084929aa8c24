import csv
import json
import os
from pathlib import Path

import lxml.html
import openpyxl
import pytest

from tests.dittograph.scanner.banks import SEA, SOUP, TRAIN, TRAIN_MOVED, bank, records, save

UMLAUTS = "Müllers Söhne [hören] „Radio“."


def lines_in(result):
    places = [*result["locations"], *result["relatedLocations"]]
    return [each["physicalLocation"]["region"]["startLine"] for each in places]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("bank.jsonl", "".join(json.dumps(row) + "\n" for row in records(UMLAUTS, SOUP, UMLAUTS)), [3, 1]),
        ("bank.csv", f'text,note\n{UMLAUTS},"two\nlines"\n{SOUP},\n{UMLAUTS},\n', [5, 2]),
        ("bank.gift", "::Not line 9::Wir {=sind} hier.\n\n::b::Wir {=sind} hier.\n", [3, 1]),
        ("bank.json", json.dumps(records(UMLAUTS, SOUP, UMLAUTS), indent=2), [11, 3]),
    ],
)
def test_sarif_points_at_the_line_of_the_copy_and_then_of_its_original(scan, name, text, lines):
    (run,) = json.loads(scan(save(name, text), "--format", "sarif").out)["runs"]
    (result,) = run["results"]
    assert (result["ruleId"], result["level"], lines_in(result)) == ("duplicate", "error", lines)
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "duplicate"


def test_sarif_has_relative_addresses_and_keeps_brackets_from_becoming_links(scan, folder):
    name = bank("unit 1/ü.jsonl", "Wir fahren mit [dem](1) Zug {heute}.", "Wir fahren mit [dem](1) Zug {heute}.")
    (result,) = json.loads(scan(folder / name, "--format", "sarif").out)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "unit%201/%C3%BC.jsonl"
    assert r"\[dem\](1) Zug {{heute}}" in result["message"]["text"]


def test_sarif_is_valid_by_the_schema(scan):
    if not (schema := os.environ.get("SARIF_SCHEMA")):
        pytest.skip("SARIF_SCHEMA does not name a copy of sarif-schema-2.1.0.json")
    import jsonschema

    scan(bank("bank.jsonl", TRAIN, TRAIN, TRAIN_MOVED), "--output", "out.sarif")
    jsonschema.validate(json.loads(Path("out.sarif").read_bytes()), json.loads(Path(schema).read_bytes()))


def test_a_spreadsheet_has_a_row_for_each_exercise_and_no_formula(scan):
    name = bank("bank.jsonl", "=2+3 ist [fünf].", SEA, "=2+3 ist [fünf].")
    scan(name, "--output", "out.csv"), scan(name, "--output", "out.xlsx")
    rows = list(csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Id"], row["Remove"], row["Exercise"][:2]) for row in rows] == [("1", "", "'="), ("3", "yes", "'=")]
    cell = openpyxl.load_workbook("out.xlsx").active["C3"]
    assert (cell.value, cell.data_type) == ("=2+3 ist [fünf].", "s")


def test_the_report_names_no_folder_of_the_machine_and_says_what_it_left_out(scan, folder):
    save("course/one.txt", f"{TRAIN}\n{SOUP}\n{SOUP}\n")
    scan("course", "--write-baseline", "known.txt")
    save("course/two.jsonl", json.dumps({"text": TRAIN}) + "\n{oops}\n")
    scan(folder / "course", "--baseline", "known.txt", "--html", "report.html")
    text = lxml.html.parse("report.html").getroot().body.text_content()
    assert "two.jsonl, line 1" in text and folder.name not in text
    assert "1 row could not be read" in text and "leaves out 1 finding" in text
