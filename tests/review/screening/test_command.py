import json

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Exercise
from tests.factories import DATIVE, add_section

NEW = {"id": "n1", "text": "Gestern ___ uns die Nachbarin Kuchen gebracht.", "answers": ["hat"]}
COPY = {"id": "n2", "text": "Wir fahren mit ___ Zug nach Hamburg.", "answers": ["dem"]}


@pytest.fixture
def screen(corpus, tmp_path):
    add_section(corpus, "Dativ", DATIVE)

    def run(rows, *options):
        (path := tmp_path / "drafts.jsonl").write_text("\n".join(map(json.dumps, rows)))
        call_command("screen", path, "--corpus", "Course", *options)

    return run


def test_it_analyses_first_and_succeeds_when_every_draft_passes(screen, capsys):
    screen([NEW])
    printed = capsys.readouterr().out
    assert "Fresh practice" in printed
    assert "1 passed and 0 failed" in printed


def test_it_exits_1_when_a_draft_fails_and_adds_nothing(screen, capsys):
    with pytest.raises(SystemExit, match="1"):
        screen([NEW, COPY], "--json")
    new, copy = json.loads(capsys.readouterr().out)["drafts"]
    assert (new["passed"], copy["passed"], copy["nearest_exercise"]["id"]) == (True, False, "Dativ-1")
    assert Exercise.objects.count() == 6


def test_a_bad_row_exits_2_unless_it_may_be_skipped(screen, capsys):
    rows = [NEW, {"text": "Ohne ___ Antwort."}]
    with pytest.raises(CommandError, match="line 2") as refusal:
        screen(rows)
    assert refusal.value.returncode == 2
    screen(rows, "--skip-bad-rows")
    assert "line 2" in capsys.readouterr().err


def test_it_writes_the_verdicts_as_a_table(screen, tmp_path):
    screen([NEW], "--table", tmp_path / "back.csv")
    assert "pass,,Fresh practice." in (tmp_path / "back.csv").read_text("utf-8")
    with pytest.raises(CommandError, match="ends in .csv or .xlsx"):
        screen([NEW], "--table", tmp_path / "back.pdf")


def test_a_variant_exits_1_only_when_strict(screen):
    variant = COPY | {"text": "Wir fahren morgen mit ___ Zug nach Hamburg."}
    screen([variant])
    with pytest.raises(SystemExit, match="1"):
        screen([variant], "--strict")
