import csv
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Corpus, Exercise
from tests.review.transfer.banks import DATIVE, NEW, jsonl, rows

FORMATS = Path(__file__).resolve().parents[4] / "shared" / "formats"
pytestmark = pytest.mark.django_db


@pytest.fixture
def run(capsysbinary):
    def call(*arguments):
        call_command(*map(str, arguments), "--corpus", "Course")
        return capsysbinary.readouterr().out.decode()

    return call


@pytest.fixture
def save(tmp_path):
    def write(data, name="bank.jsonl"):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else jsonl(data))
        return tmp_path / name

    return write


def test_what_is_imported_is_exported(run, save):
    assert run("import_exercises", save(rows(DATIVE))) == "Imported bank.jsonl: 4 new.\n"
    first = json.loads(run("export_exercises", "--format", "jsonl").splitlines()[0])
    assert first == rows(DATIVE, section="bank", distractors=[])[0]


def test_the_default_export_is_ones_own_file_unless_the_outputs_name_asks_for_another(run, save, tmp_path):
    table = "Vorne;Hinten\r\nIch ___ müde.;bin\r\n"
    run("import_exercises", save(table, "bank.csv"))
    assert run("export_exercises") == table
    for name, start in [("out.csv", b"Vorne;"), ("out.jsonl", b'{"id"'), ("out.xlsx", b"PK")]:
        run("export_exercises", "--output", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_a_table_that_is_not_understood_is_refused_even_if_bad_rows_may_be_skipped(run, save):
    table = save("Name;Ort\nAnna;Bonn\nUdo;Ulm\n", "bank.csv")
    with pytest.raises(CommandError, match="Say which it is"):
        run("import_exercises", save(rows(DATIVE)), table, "--skip-bad-rows")
    assert not Corpus.objects.exists()


def test_a_dry_run_prints_the_preview_and_creates_nothing(run, save):
    printed = run("import_exercises", save(rows(DATIVE)), "--dry-run")
    assert all(part in printed for part in ("JSON Lines", "text=text", "de (4)", DATIVE[0], "4 new, 0 changed"))
    assert not Corpus.objects.exists()


def test_a_dry_run_compares_with_the_corpus(run, save):
    run("import_exercises", save(rows(DATIVE)))
    counts = json.loads(run("import_exercises", save(rows([*DATIVE[:2], NEW])), "--dry-run", "--json"))["counts"]
    assert [counts[name] for name in ("new", "changed", "unchanged", "missing")] == [1, 0, 2, 2]


@pytest.mark.parametrize("options", [[], ["--dry-run"]])
def test_bad_rows_end_with_status_2_and_no_corpus(run, save, options):
    with pytest.raises(CommandError, match="line 5") as refusal:
        run("import_exercises", save([*rows(DATIVE), {"text": "Ohne Lücke."}]), *options)
    assert (refusal.value.returncode, Corpus.objects.count()) == (2, 0)


def test_skipped_bad_rows_are_still_named(run, save):
    printed = run("import_exercises", save([*rows(DATIVE), {"text": "Ohne Lücke."}]), "--skip-bad-rows")
    assert "Bad row, line 5" in printed and "4 new" in printed


def test_columns_are_mapped_by_hand_and_x_can_be_nothing(run, save):
    table = save("Vorne;Hinten\nIch trinke gern ___ Wasser.;X\n", "bank.csv")
    run("import_exercises", table, "--column", "vorne=text", "--column", "Hinten=answers", "--x-is-empty")
    assert Exercise.objects.get().content.inline == "Ich trinke gern [] Wasser."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--column", "text"], "HEADER=ROLE"),
        (["--column", "Satz=text"], "No file has a column “Satz”"),
        (["--column", "text=stem"], "not a column role"),
        (["--language", "Kauderwelsch!"], "not a known language"),
    ],
)
def test_a_wrong_option_is_explained(run, save, options, cause):
    with pytest.raises(CommandError, match=cause):
        run("import_exercises", save(rows(DATIVE)), *options)


def test_a_file_that_is_not_there_is_named(run, tmp_path):
    with pytest.raises(CommandError, match="nothing.csv: No such file"):
        run("import_exercises", tmp_path / "nothing.csv")


def test_a_files_text_cannot_steer_the_terminal(run, save):
    assert "\x1b" not in run("import_exercises", save(rows(["Das \x1b[2J [ist] gut."])), "--dry-run", "--skip-bad-rows")


def test_retired_missing_rows_are_in_the_change_list(run, save, tmp_path):
    run("import_exercises", save(rows(DATIVE)))
    assert "1 retired" in run("import_exercises", save(rows(DATIVE[:3])), "--retire-missing")
    assert run("export_exercises", "--format", "changes").splitlines()[1].startswith("retired,4,bank.jsonl")
    run("export_exercises", "--output", tmp_path / "out.xml", "--section", "bank")
    assert (tmp_path / "out.xml").read_text().count("<questiontext") == 3
    with pytest.raises(CommandError, match="no section “Genitiv”"):
        run("export_exercises", "--section", "Genitiv")


@pytest.mark.skipif(not FORMATS.exists(), reason="The sample files in ../shared are absent.")
def test_every_public_sample_is_stored_once(run):
    with (FORMATS / "expected.tsv").open() as file:
        samples = [row for row in csv.DictReader(file, delimiter="\t") if int(row["importable"])]
    for sample in samples:
        for _ in range(2):
            call_command("import_exercises", FORMATS / sample["path"], "--corpus", sample["path"])
        stored = Corpus.objects.get(name=sample["path"]).exercises.count()
        assert stored >= int(sample["importable"]), sample["path"]
        assert Corpus.objects.get(name=sample["path"]).actions.count() == 1, sample["path"]
