import json
from io import StringIO

import pytest
from django.core.management import call_command

from corpus.errors import Refused
from review.calibration.evaluation import topics
from tests.factories import DATIVE, add_section


def test_the_figures_follow_from_the_ranks():
    assert topics.figures([7, 1, 8, 2, 9, 3], {1, 2, 3, 4}) == {
        "relevant": 4,
        "precision_at_5": 0.4,
        "reciprocal_rank": 0.5,
        "average_precision": 0.375,
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("travel", "line 2: this is not JSON"),
        ('{"query": "travel", "relevant": "Dativ-1"}', "line 2: each line needs"),
        ('{"query": "travel", "relevant": ["Dativ-9"]}', "line 2: no exercise has the id “Dativ-9”"),
        ("", "has no query"),
    ],
)
def test_a_bad_file_is_refused_with_the_line(corpus, tmp_path, line, message):
    add_section(corpus, "Dativ", DATIVE)
    (path := tmp_path / "queries.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(Refused, match=message):
        topics.read_queries(corpus, str(path))


def test_evaluate_measures_queries_and_sets_embeddings_beside_the_other_scorers(extra, corpus, dative, tmp_path):
    queries, pairs, out = tmp_path / "queries.jsonl", tmp_path / "pairs.jsonl", StringIO()
    queries.write_text('{"query": "cooking", "relevant": ["Dativ-4"]}')
    pairs.write_text(
        "\n".join(json.dumps({"a": "Dativ-1", "b": f"Dativ-{n}", "redundant": n < 4}) for n in range(2, 7))
    )
    call_command("evaluate", corpus=corpus.name, queries=str(queries), pairs=str(pairs), json=True, stdout=out)
    report = json.loads(out.getvalue())
    assert report["topics"]["average_precision"] == 1
    assert {row["name"]: row["average_precision"] for row in report["scorers"]}["embeddings"] == pytest.approx(1)
    assert "cooking" in "".join(topics.lines(report["topics"]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_queries_are_read_as_windows_saves_them(corpus, tmp_path, encoding):
    first, *_ = add_section(corpus, "Dativ", DATIVE)
    (path := tmp_path / "queries.jsonl").write_text('{"query": "Züge", "relevant": ["Dativ-1"]}\r\n', encoding)
    assert topics.read_queries(corpus, str(path)) == [("Züge", {first.pk})]
