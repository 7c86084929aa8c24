import pytest
from django.urls import reverse

from review.calibration import near_misses, thresholds
from review.models import Batch, Screened
from review.sample.estimates import Estimates
from similarity.models import Pair
from tests.factories import add_section, analyse
from tests.review.calibration.bank import judge, label_sample

PAGES = ["", "?threshold=0.3", "near-misses/", "statistics/", "statistics/?table=1", "evaluation/", "weights/"]


@pytest.fixture
def pages(corpus):
    return f"{corpus.get_absolute_url()}threshold/"


@pytest.fixture
def api(corpus):
    return f"/api/corpora/{corpus.pk}/calibration/"


def test_every_page_renders_from_an_empty_corpus_to_a_measured_one(corpus, owner, outsider, client_of, pages, request):
    client = client_of(owner)

    def one_exercise():
        add_section(corpus, "Eins", ["Heute [regnet] es."])
        analyse(corpus)

    for step in (lambda: None, lambda: analyse(corpus), one_exercise, lambda: request.getfixturevalue("measured")):
        step()
        assert [client.get(pages + page).status_code for page in PAGES] == [200] * len(PAGES)
    assert {client_of(outsider).get(pages + page).status_code for page in PAGES} == {404}


def test_without_a_sample_the_page_says_how_many_labels_it_needs_and_gives_no_figure(
    corpus, owner, client_of, pages, api, bank
):
    text = client_of(owner).get(pages).text
    assert f"Judge {Estimates.of(corpus).lacking} pairs to measure it" in text
    assert "?mode=sample" in text
    assert "of flagged pairs are redundant" not in text
    found = client_of(owner).get(api).json()
    assert found["estimate"] == {"threshold": 0.5, "precision": None, "recall": None, "unfound": None}
    assert (found["origin"], found["recommended"]) == ("default", None)


def test_the_overview_leads_to_the_step_of_reviewing_that_is_due(corpus, owner, editor, viewer, client_of, bank):
    def due(user):
        return client_of(user).get(corpus.get_absolute_url()).context["steps"][-1].title

    assert (due(owner), due(viewer)) == ("Judge pairs", "See what to write")
    label_sample(corpus, editor)
    assert (due(owner), due(editor)) == ("Set the threshold", "Judge pairs")
    judge(owner, bank[0], bank[1], "unsure")
    assert due(owner) == "Decide 1 pair"


def test_the_page_opens_at_the_precision_that_was_last_applied(corpus, owner, client_of, pages, bank):
    label_sample(corpus, owner)
    client = client_of(owner)
    recommended = client.get(pages, {"target": 0.7}).context["recommended"].threshold
    client.post(reverse("apply-threshold", args=[corpus.pk]), {"target": 0.7, "seen": recommended})
    assert "This is the threshold in use." in client.get(pages).text
    assert [client.get(pages + query).context["target"] for query in ("", "?target=0.9")] == [0.7, 0.9]


def test_near_misses_come_nearest_first_with_their_distances(viewer, client_of, pages, api, bank):
    scores = sorted(Pair.objects.filter(score__gte=0.4, score__lt=0.5).values_list("score", flat=True), reverse=True)
    found = client_of(viewer).get(f"{api}near-misses/?within=0.1").json()["results"]
    assert scores
    assert [pair["missed_by"] for pair in found] == pytest.approx([0.5 - score for score in scores])
    assert f"{0.5 - scores[-1]:.3f}"[:4] in client_of(viewer).get(f"{pages}near-misses/?within=0.1").text


def test_the_page_of_near_misses_keeps_to_the_nearest_and_says_so(viewer, client_of, pages, bank, monkeypatch):
    Pair.objects.filter(score__lt=0.4).update(score=0.41)
    address = f"{pages}near-misses/?within=0.1"
    whole = client_of(viewer).get(address)
    monkeypatch.setattr(near_misses, "NEAREST", 1)
    cut = client_of(viewer).get(address)
    assert "At least" not in whole.text
    assert "At least 1 pair" in cut.text
    assert cut.context["pairs"] == whole.context["pairs"][:1]


def test_the_api_applies_sets_and_unpins(owner, client_of, api, labelled):
    client, json = client_of(owner), "application/json"
    recommended = client.get(f"{api}?target=0.8").json()["recommended"]["threshold"]
    assert client.post(f"{api}evidence/", {"target": 0.8, "seen": recommended}, json).status_code == 200
    found = client.get(api).json()
    assert (found["origin"], found["threshold"], found["evidence"]["target"]) == ("measured", recommended, 0.8)
    assert found["margin"] == pytest.approx(found["weakest_true"]["score"] - found["strongest_false"]["score"])
    client.put(f"{api}threshold/", {"threshold": 0.95}, json)
    assert client.get(api).json()["breaks"]
    client.delete(f"{api}evidence/")
    assert client.get(api).json()["evidence"] is None


def test_only_an_owner_changes_anything(editor, client_of, pages, api, labelled):
    client = client_of(editor)
    urls = [pages + action for action in ("apply/", "set/", "unpin/", "refit/", "weights/adopt/")]
    urls += [api + action for action in ("evidence/", "weights/", "refit/")]
    assert {client.post(url).status_code for url in urls} | {client.put(f"{api}threshold/").status_code} == {403}


@pytest.mark.parametrize("threshold", ["0", "1.2", "0.555", "nan", "inf", "high", ""])
def test_a_bad_threshold_is_refused_by_name(corpus, owner, client_of, pages, api, threshold):
    client = client_of(owner)
    assert client.put(f"{api}threshold/", {"threshold": threshold}, "application/json").status_code == 400
    refusal = client.post(f"{pages}set/", {"threshold": threshold}, headers={"X-Requested-With": "fetch"})
    assert refusal.json()["detail"].startswith("Threshold: ")


def test_a_blind_reviewer_learns_no_verdict_on_a_single_pair(member, reviewer, viewer, client_of, pages, api, measured):
    thresholds.set_by_hand(member, 0.95)
    blind = client_of(reviewer)
    for page in ("", "?threshold=0.3", "statistics/", "statistics/?table=1"):
        assert "data-pair=" in client_of(viewer).get(pages + page).text
        text = blind.get(pages + page).text
        assert not any(part in text for part in ("data-pair=", "chart-data", "false match"))
    assert blind.get(f"{api}statistics/").status_code == 403
    found = blind.get(f"{api}?threshold=0.3").json()
    assert not any(found.get(key) for key in ("breaks", "weakest_true", "strongest_false", "preview", "recommended"))


def test_drafts_are_shown_against_the_line_under_the_same_profile_only(corpus, owner, client_of, pages, api, bank):
    batch = Batch.objects.create(corpus=corpus, user=owner, name="Neu", limit=0.75, measured=False, size=3, failed=1)
    for number, (score, profile) in enumerate([(0.82, 1), (0.31, 1), (0.9, 7)], 1):
        fields = {"number": number, "score": score, "profile_number": profile, "passed": score < 0.75}
        Screened.objects.create(corpus=corpus, batch=batch, record={}, **fields)
    assert "2 checked drafts, 1 reaches the threshold" in client_of(owner).get(f"{pages}statistics/").text
    ranges = client_of(owner).get(f"{api}statistics/").json()["distribution"]
    assert [row["low"] for row in ranges if row["drafts"]] == [0.3, 0.8]


def test_labelling_the_sample_counts_down_to_a_first_estimate(corpus, owner, client_of, bank):
    client, turns = client_of(owner), f"{corpus.get_absolute_url()}label/turns/"
    dealt = client.post(turns, {"mode": "sample"}).json()
    turn = f"{turns}{dealt['cards'][0]['turn']}"
    assert client.post(f"{turn}/answer/", {"label": "distinct"}).json()["lacking"] == dealt["lacking"] - 1
    assert client.post(f"{turn}/undo/").json()["lacking"] == dealt["lacking"]


def test_the_page_says_that_disputed_pairs_are_left_out(owner, reviewer, client_of, pages, bank):
    judge(owner, *bank[:2], "redundant")
    assert "left out, because" not in client_of(owner).get(pages).text
    judge(reviewer, *bank[:2], "related")
    assert "1 pair is left out, because" in client_of(owner).get(pages).text
