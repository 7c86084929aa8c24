import pytest

from tests.dittograph.scanner.banks import SOUP, TRAIN, TRAIN_MOVED, bank, save

SETTINGS = """
files = ["exercises"]
baseline = "known.txt"
fail-on = ["reuse"]
language = "de"
columns = { Wortlaut = "text" }
"""


def test_the_nearest_file_is_found_and_its_paths_start_from_its_own_folder(scan, monkeypatch):
    save("dittograph.toml", SETTINGS)
    save("exercises/a1/one.csv", f"Nr,Wortlaut\n1,{TRAIN}\n2,{TRAIN}\n")
    assert scan("--write-baseline", "known.txt").status == 0
    monkeypatch.chdir("exercises/a1")
    assert scan().status == 0
    bank("two.jsonl", TRAIN_MOVED)
    assert scan().status == 1


def test_the_command_line_goes_before_the_file(scan):
    save("dittograph.toml", 'files = ["missing"]\nfail-on = ["reuse"]\n')
    assert scan(bank("clean.jsonl", TRAIN, SOUP)).status == 0
    assert scan(bank("reuse.jsonl", TRAIN, TRAIN_MOVED)).status == 1
    assert scan("reuse.jsonl", "--no-config").status == 0
    assert scan("reuse.jsonl", "--config", save("lenient.toml", "")).status == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fail_on = []", "There is no setting “fail_on”"),
        ('files = "bank.csv"', "“files” has to be a list"),
        ('fail-on = ["variants"]', "not a kind of finding"),
        ('exclude = [""]', "needs a name"),
        ("header-row = true", "a whole number"),
        ("language = de", "line 1"),
    ],
)
def test_a_faulty_setting_is_named(scan, text, message):
    save("dittograph.toml", text + "\n")
    outcome = scan(bank("bank.jsonl", TRAIN))
    assert outcome.status == 2 and "dittograph.toml: " in outcome.err and message in outcome.err
