import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from corpus import jobs
from corpus.errors import Refused
from review.calibration import thresholds
from review.calibration.evaluation import search_recall
from review.models import Evaluation, Learning
from similarity import embeddings
from similarity.models import Pair
from tests.factories import add_section, analyse
from tests.review.calibration.bank import add_bank, judge, label_sample


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(embeddings, "is_available", lambda: False)
    monkeypatch.setattr(search_recall, "TIMED", 3)


def run(*arguments):
    out, status = StringIO(), 0
    try:
        call_command("evaluate", "--corpus", "Course", *arguments, stdout=out, stderr=StringIO())
    except SystemExit as end:
        status = end.code
    return status, out.getvalue()


def report(*arguments):
    return json.loads(run("--json", *arguments)[1])


def pairs_file(tmp_path, *lines):
    path = tmp_path / "pairs.jsonl"
    path.write_text("\n".join(json.dumps({"a": f"Dativ-{a}", "b": f"Dativ-{b}"} | rest) for a, b, rest in lines))
    return str(path)


def test_without_verdicts_only_the_search_is_measured(dative):
    found = report()
    assert (found["pairs"], found["scorers"], found["search"]["recall"]) == (None, [], None)
    assert found["matching"]["p95_ms"] >= found["matching"]["median_ms"] > 0
    assert "No pair has been judged yet." in run()[1]


def test_a_file_takes_the_place_of_the_verdicts_and_its_errors_are_counted(dative, tmp_path):
    lines = [(1, 2, {"grades": [2, 3]}), (1, 3, {"redundant": False}), (4, 5, {"grades": [2]})]
    lines += [(5, 6, {"grades": [0, 1]}), (2, 3, {"grades": [1, 2]})]
    found = report("--pairs", pairs_file(tmp_path, *lines))
    assert found["pairs"] == {
        "pairs": 4,
        "redundant": 2,
        "false_matches": 1,
        "misses": 1,
        "precision": 0.5,
        "recall": 0.5,
    }
    slices = {row["name"]: row["pairs"] for row in found["slices"]}
    assert slices == {"number": 0, "negation": 0, "answer": 2, "language:de": 4}
    families = found["families"]
    assert [(one["a"], one["b"]) for one in families["merge_examples"]] == [(dative[0].pk, dative[2].pk)]
    assert [(one["a"], one["b"]) for one in families["split_examples"]] == [(dative[3].pk, dative[4].pk)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ((1, 2, {}), "line 1: a pair needs"),
        ((1, 2, {"grades": [7]}), "grades from 0 to 3"),
        ((1, 1, {"redundant": True}), "two different"),
        ((1, 99, {"redundant": True}), "no exercise has the id “Dativ-99”"),
        ((1, 2, {"grades": [1, 2]}), "no pair whose grades agree"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(dative, tmp_path, line, message):
    with pytest.raises(CommandError, match=message) as refusal:
        run("--pairs", pairs_file(tmp_path, line))
    assert refusal.value.returncode == 2


def test_the_command_fails_and_names_the_pairs_once_a_threshold_breaks_the_evidence(corpus, owner):
    add_bank(corpus)
    label_sample(corpus, owner)
    member = corpus.members.get()
    thresholds.apply_recommended(member, 0.9)
    status, text = run()
    assert (status, "(measured)" in text, "Estimated recall" in text) == (0, True, True)
    thresholds.set_by_hand(member, 0.95)
    status, text = run()
    assert status == 1
    assert "Grammatik-1 “Wir fahren mit [dem] Zug nach Hamburg.”" in text
    assert report()["breaks"][0]["a"].startswith("Grammatik-")


def test_the_priority_is_never_tested_on_what_it_learnt(corpus, owner):
    add_bank(corpus)
    label_sample(corpus, owner)
    before = report()["scorers"]
    jobs.execute(Learning.objects.get())
    assert corpus.ranking.verdicts
    assert report()["scorers"] == before
    assert [row["name"] for row in before][:3] == ["words", "score", "priority"]


def test_an_embedding_model_that_cannot_be_loaded_costs_only_its_own_row(dative, tmp_path, monkeypatch):
    def fail(*_):
        raise Refused("The model could not be loaded.")

    monkeypatch.setattr(embeddings, "is_available", lambda: True)
    monkeypatch.setattr(embeddings, "pair_scores", fail)
    found = report("--pairs", pairs_file(tmp_path, (1, 2, {"redundant": True}), (4, 5, {"redundant": False})))
    assert [row["name"] for row in found["scorers"]] == ["words", "score", "priority", "adapted"]
    assert found["remarks"] == ["Sentence embeddings: The model could not be loaded."]


def test_families_that_were_joined_across_sections_count_as_one(corpus, owner, dative):
    others = add_section(corpus, "Reisen", [f"Wir fahren mit [dem] {what} nach Hamburg." for what in ("Rad", "Taxi")])
    analyse(corpus)
    judge(owner, dative[0], others[0], "related")
    families = report()["families"]
    assert (families["together"], families["wrongful_merges"]) == (1, 1)


def test_a_match_that_the_search_lost_lowers_its_recall(corpus, dative):
    add_section(corpus, "Reisen", ["Wir fahren mit [dem] Zug nach Bremen.", "Was [kostet] ein Kilo Äpfel?"])
    analyse(corpus)
    assert search_recall.candidate_recall(corpus) == {"sampled": 8, "matched": 4, "found": 4, "recall": 1}
    Pair.objects.filter(section=None, a=dative[1]).delete()
    assert search_recall.candidate_recall(corpus)["recall"] == 0.75


def test_the_page_warns_of_a_comparison_on_few_pairs_and_lists_no_empty_slice(corpus, editor, client_of, dative):
    judge(editor, dative[0], dative[1], "redundant")
    judge(editor, dative[3], dative[4], "distinct")
    client, page = client_of(editor), f"{corpus.get_absolute_url()}threshold/evaluation/"
    client.post(f"{page}run/")
    jobs.execute(Evaluation.objects.get())
    text = client.get(page).text
    assert "Of the 2 pairs, 1 is redundant. With so few" in text
    assert "Changed answer" in text and "Changed negation" not in text


def test_the_page_and_the_api_queue_one_job_and_hide_single_pairs_from_the_blind(
    corpus, editor, reviewer, client_of, dative
):
    judge(editor, dative[0], dative[1], "distinct")
    page, api = f"{corpus.get_absolute_url()}threshold/evaluation/", f"/api/corpora/{corpus.pk}/evaluations/"
    client, blind = client_of(editor), client_of(reviewer)
    assert blind.post(api).status_code == 403
    client.post(f"{page}run/")
    queued = client.post(api)
    assert (queued.status_code, queued.json()["report"]) == (202, None)
    assert "The evaluation is queued" in client.get(page).text
    jobs.execute(Evaluation.objects.get())

    one = f"{api}{queued.json()['id']}/"
    assert len(client.get(one).json()["report"]["families"]["merge_examples"]) == 1
    assert blind.get(api).json()["results"][0]["report"]["families"]["merge_examples"] == []
    assert "data-pair=" in client.get(page).text
    assert "data-pair=" not in blind.get(page).text
