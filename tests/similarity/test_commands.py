import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Exercise
from similarity.models import Run
from tests.dittograph.running import run
from tests.factories import DATIVE, add_section
from tests.similarity.helpers import WEATHER, retire


def command(*arguments):
    printed = StringIO()
    call_command(*arguments, corpus="Course", stdout=printed, stderr=StringIO())
    return printed.getvalue()


@pytest.fixture
def score(tmp_path):
    def score(data):
        (tmp_path / "pairs.jsonl").write_bytes(data)
        return [json.loads(line) for line in command("score_pairs", tmp_path / "pairs.jsonl").splitlines()]

    return score


def test_analyze_finishes_the_run_that_a_dead_process_left_and_then_its_own(corpus):
    add_section(corpus, "Dativ", DATIVE)
    Run.objects.create(corpus=corpus, state="running")
    assert "6 exercises.\nTo fix: 0.\nWorth a look: 1." in command("analyze", "--full")
    assert [(one.state, one.summary["profile"]) for one in Run.objects.order_by("pk")] == [
        ("complete", 1),
        ("complete", 2),
    ]


def test_analyze_ends_with_the_reason_of_a_failure(corpus, monkeypatch):
    add_section(corpus, "Dativ", DATIVE)
    monkeypatch.setattr("similarity.run.score.score_sections", lambda *_: 1 / 0)
    with pytest.raises(CommandError, match="“Dativ” could not be analysed") as failure:
        command("analyze")
    assert failure.value.returncode == 2


def test_report_gives_each_sections_figures_and_says_which_are_out_of_date(corpus, dative):
    (fresh,) = json.loads(command("report", "--json"))["sections"]
    assert (fresh["title"], fresh["exercises"], fresh["open_pairs"], fresh["outdated"]) == ("Dativ", 6, 3, False)
    assert 0 < fresh["mean"] < 0.5 < fresh["max"] < 1
    retire(dative[0])
    add_section(corpus, "Wetter\x1b[2J", WEATHER)
    changed, new = json.loads(command("report", "--json"))["sections"]
    assert (changed["exercises"], changed["outdated"], new["mean"]) == (5, True, None)
    assert [line.split("  ")[-1].strip() for line in command("report").splitlines()[1:]] == [
        "Dativ (out of date)",
        "Wetter [2J (not analysed)",
    ]


def test_report_loads_no_heavy_library(tmp_path):
    (tmp_path / "bank.jsonl").write_text('{"text": "Wir fahren mit ___ Zug.", "answers": ["dem"], "language": "de"}')
    run(tmp_path, "import_exercises", tmp_path / "bank.jsonl", "--corpus", "Bank")
    printed = run(tmp_path, "report", "--corpus", "Bank", env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in printed.splitlines()}
    assert "django" in loaded
    assert not loaded & {"celery", "numpy", "scipy", "spacy"}


def test_score_pairs_answers_each_line_in_order(corpus, dative, score):
    add_section(corpus, "Kopie", DATIVE[:1])
    near, copy = score(b'\xef\xbb\xbf{"a": "Dativ-2", "b": "Dativ-1"}\r\n\r\n{"a": "Dativ-1", "b": "Kopie-1"}\n')
    assert list(near) == ["a", "b", "score", "blocks", "kind", "priority", "finding"]
    assert (near["a"], list(near["blocks"])) == ("Dativ-2", ["words", "answers", "structure", "syntax"])
    assert sum(near["blocks"].values()) == pytest.approx(near["score"])
    assert (copy["score"], copy["kind"]) == (1, "exact")
    (far,) = score(b'{"a": "Dativ-1", "b": "Dativ-5"}')
    assert [each["finding"] for each in (near, copy, far)] == ["variant", "duplicate", None]
    assert score(b"") == []
    assert score('{"a": "Dativ-2", "b": "Dativ-1"}\r\n'.encode("utf-16")) == [near]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"a": "Dativ-1", "b": "Dativ-99"}', "line 2: no exercise has the id “Dativ-99”"),
        (b'{"a": "Dativ-1"}', "line 2: a pair is written"),
        (b'["Dativ-1", "Dativ-2"]', "line 2: a pair is written"),
        (b"Dativ-1,Dativ-2", "line 2: this is not JSON"),
        (bytes(range(256)), "pairs.jsonl: This is not a text file"),
    ],
)
def test_score_pairs_names_the_line_that_it_cannot_use(dative, score, line, message):
    with pytest.raises(CommandError, match=message):
        score(b'{"a": "Dativ-1", "b": "Dativ-2"}\n' + line)


def test_an_id_that_two_files_use_is_refused_with_ids_that_work(dative, score):
    first, second = dative[:2]
    Exercise.objects.filter(pk=second.pk).update(source="other", source_id="Dativ-1")
    with pytest.raises(CommandError, match=f"2 exercises have the id “Dativ-1”.*dg-{second.pk} from other"):
        score(b'{"a": "Dativ-1", "b": "Dativ-3"}')
    assert score(f'{{"a": "dg-{first.pk}", "b": "dg-{second.pk}"}}'.encode())[0]["score"] > 0.5


def test_analyze_says_so_when_its_corpus_is_deleted_meanwhile(corpus, dative, monkeypatch):
    monkeypatch.setattr("similarity.run.analysis.perform", lambda run: run.corpus.runs.all().delete())
    with pytest.raises(CommandError, match="was deleted while it was being analysed"):
        call_command("analyze", corpus=corpus.name)
