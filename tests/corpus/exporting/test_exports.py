import csv
import io
import zipfile

from corpus.exporting.changes import Change
from corpus.exporting.exports import export
from corpus.formats.table.workbooks import read_workbook
from tests.review.transfer.banks import DATIVE, NEW, rows


def test_the_cleaned_file_has_a_name_of_its_own_and_comes_back_as_the_next_version(bank):
    bank.load(rows(DATIVE), "Dativ.jsonl")
    bank.retire(DATIVE[0])
    made = export(bank.corpus)
    assert made.name == "Dativ (cleaned).jsonl"
    outcome = bank.load(made.file.read(), "Dativ (cleaned) (1).jsonl")
    assert (outcome.plan.additions, outcome.plan.matches[0].is_extract) == ([], False)
    assert export(bank.corpus).name == "Dativ (cleaned) (1).jsonl"


def test_in_a_zip_the_files_keep_their_names(bank):
    bank.load_all([("one.jsonl", rows(DATIVE)), ("two.jsonl", rows([NEW]))])
    made = export(bank.corpus)
    assert (made.name, zipfile.ZipFile(made.file).namelist()) == ("course (cleaned).zip", ["one.jsonl", "two.jsonl"])


def test_the_change_list_has_words_as_a_workbook_and_names_as_csv(bank):
    bank.load(rows(DATIVE))
    bank.retire(DATIVE[0], keeper=DATIVE[1])
    (_, words), (_, cells) = read_workbook(bank.export("changes-xlsx"))[0].rows
    names, row = csv.reader(io.StringIO(bank.export("changes").decode("utf-8-sig")))
    assert names == list(Change._fields) and len(words) == len(names) and "_" not in "".join(words)
    assert cells[words.index("File of its replacement")] == row[names.index("replaced_by_source")] == "bank.jsonl"
