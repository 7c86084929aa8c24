import pytest

from corpus.errors import Refused
from review.calibration import profile_choices, thresholds
from review.calibration.learning_job import rescore
from review.decisions import evidence
from review.decisions.evidence import is_measured
from review.decisions.history import last_in_force, undo
from review.models import Evaluation
from review.sample.estimates import Estimates
from similarity import profiles
from tests.factories import add_section, analyse
from tests.review.calibration.bank import judge, label_sample
from tests.similarity.helpers import stored_pairs

FITTED = {"words": 0.05, "answers": 0.05, "structure": 0.85, "syntax": 0.05}
# They make the first frame commonplace, so that a refit weighs it less.
TRIPS = [
    f"Wir fahren mit [dem] {vehicle} {when}."
    for vehicle in ("Boot", "Schiff", "Roller", "Wagen", "Lift", "Traktor", "Schlitten", "Motorrad", "Floß", "Laster")
    for when in ("los", "heim", "weiter", "zurück", "davon", "hinauf", "hinunter", "vorbei")
]


def source(corpus):
    corpus.refresh_from_db()
    return thresholds.source_of(corpus)


def evaluation_of(corpus, is_better=True):
    report = {"profile": profiles.active(corpus).number, "weights": {"weights": FITTED, "is_better": is_better}}
    return Evaluation.objects.create(corpus=corpus, state="complete", report=report).pk


@pytest.fixture
def held(corpus, owner, member, labelled):
    """A threshold just under the first frame's weakest pair, and a refit that lowers it."""
    thresholds.apply_recommended(member, 0.9)
    pinned = evidence.standing(corpus)
    weakest = min(pair[5] for pair in pinned.pairs if pair[4] and pair[1] <= corpus.exercises.order_by("pk")[4].pk)
    pinned.threshold = corpus.threshold = int(weakest * 100) / 100
    pinned.pairs = [pair for pair in pinned.pairs if (pair[5] >= pinned.threshold) == pair[4]]
    pinned.save()
    corpus.save()
    add_section(corpus, "Ausflüge", TRIPS)
    analyse(corpus)
    return evidence.standing(corpus)


def test_a_threshold_cannot_be_measured_on_too_few_labels(corpus, owner, member, bank):
    label_sample(corpus, owner, 5)
    with pytest.raises(Refused, match=rf"Judge {Estimates.of(corpus).lacking} more sampled pairs"):
        thresholds.apply_recommended(member, 0.9)
    assert source(corpus) == "default"


def test_applying_does_what_the_preview_said_and_can_be_reverted(corpus, member, labelled):
    estimates = Estimates.of(corpus)
    point = estimates.recommended(0.9)
    assert point.precision.value >= 0.9
    with pytest.raises(Refused, match="Preview it again"):
        thresholds.apply_recommended(member, 0.9, seen=0.99)
    action = thresholds.apply_recommended(member, 0.9, seen=point.threshold)
    assert (source(corpus), corpus.threshold) == ("measured", point.threshold)
    preview = estimates.preview(point.threshold)
    assert len(evidence.standing(corpus).pairs) == len(estimates.judged.pairs) - preview.false_matches - preview.misses

    undoing = undo(action, member)
    assert (source(corpus), corpus.threshold, evidence.standing(corpus)) == ("default", 0.5, None)
    assert last_in_force(corpus, "threshold") is None
    redoing = undo(undoing, member)
    assert last_in_force(corpus, "threshold") == (action, redoing)
    assert is_measured(corpus)


def test_the_preview_counts_the_pairs_that_the_queue_then_has(corpus, member, bank):
    preview = Estimates.of(corpus).preview(0.62)
    assert preview.flagged_now == stored_pairs().filter(state="open").count()
    thresholds.set_by_hand(member, 0.62)
    analyse(corpus)
    assert preview.flagged_now > preview.flagged == stored_pairs().filter(state="open").count()


def test_raising_the_threshold_leaves_the_previewed_estimates_as_they_were(corpus, owner, member, bank):
    label_sample(corpus, owner, Estimates.of(corpus).lacking)
    before = Estimates.of(corpus)
    curve, unjudged = before.curve, before.unjudged.tolist()
    thresholds.set_by_hand(member, 0.9)
    analyse(corpus)
    assert (Estimates.of(corpus).curve, Estimates.of(corpus).unjudged.tolist()) == (curve, unjudged)


def test_a_threshold_set_by_hand_is_not_measured_and_can_break_the_evidence(corpus, owner, member, bank, measured):
    assert Estimates.of(corpus).breaks(member.corpus.threshold) == []
    thresholds.set_by_hand(member, 0.95)
    assert source(corpus) == "hand"
    worst, *others = Estimates.of(corpus).breaks(0.95)
    assert worst.redundant
    judge(owner, corpus.exercises.get(pk=worst.a_id), corpus.exercises.get(pk=worst.b_id), "distinct")
    assert Estimates.of(corpus).breaks(0.95) == others
    thresholds.unpin(member)
    assert Estimates.of(corpus).breaks(0.95) == []


def test_a_refit_that_keeps_the_evidence_is_adopted_and_old_scores_are_never_used(corpus, measured):
    analyse(corpus, full=True)
    assert (profiles.active(corpus).number, source(corpus)) == (2, "measured")
    waiting = Estimates.of(corpus)
    assert (waiting.judged.pairs, waiting.curve) == ([], [])
    rescore(corpus)
    assert len(Estimates.of(corpus).judged.pairs) == len(waiting.judged.unscored) > 0


def test_a_refit_that_breaks_the_evidence_waits_while_analysis_goes_on(corpus, owner, client_of, held):
    assert (held.held.state, profiles.active(corpus).number, source(corpus)) == ("proposed", 1, "measured")
    assert corpus.results.filter(current=True, section__title="Ausflüge", profile__number=1).exists()
    add_section(corpus, "Wetter", ["Heute [regnet] es."])
    analyse(corpus)
    assert corpus.profiles.count() == 2
    assert "New scores wait for you" in client_of(owner).get(corpus.get_absolute_url()).text
    assert "Use the new scores" in client_of(owner).get(f"{corpus.get_absolute_url()}threshold/").text


def test_the_owner_can_turn_a_refit_down_or_adopt_it_and_go_back(corpus, member, held):
    turned_down = profile_choices.answer_refit(member, accept=False)
    with pytest.raises(Refused, match="No new scores are waiting"):
        profile_choices.answer_refit(member, accept=True)
    undo(turned_down, member)

    adopted = profile_choices.answer_refit(member, accept=True)
    analyse(corpus)
    rescore(corpus)
    assert source(corpus) == "overruled"
    assert [one[:2] for one in Estimates.of(corpus).breaks(corpus.threshold)] == [
        tuple(row[:2]) for row in held.held_breaks
    ]

    undo(adopted, member)
    analyse(corpus)
    rescore(corpus)
    assert (source(corpus), Estimates.of(corpus).breaks(corpus.threshold)) == ("measured", [])


def test_adopted_weights_are_a_new_profile_and_reverting_brings_the_scores_back(corpus, member, bank):
    def scores():
        analyse(corpus)
        return {(pair.a_id, pair.b_id): pair.score for pair in stored_pairs()}

    before = scores()
    action = profile_choices.adopt_weights(member, evaluation_of(corpus))
    assert scores() != before
    assert profiles.active(corpus).weights == FITTED
    undo(action, member)
    assert scores() == before
    assert profiles.active(corpus).number == 3


def test_weights_are_refused_unless_they_won_against_the_profile_in_use(corpus, member, bank):
    lost, outdated = evaluation_of(corpus, is_better=False), evaluation_of(corpus)
    with pytest.raises(Refused, match="have not won"):
        profile_choices.adopt_weights(member, lost)
    analyse(corpus, full=True)
    with pytest.raises(Refused, match="have not won"):
        profile_choices.adopt_weights(member, outdated)


def test_after_a_later_refit_the_way_back_is_the_default_weights(corpus, member, bank):
    action = profile_choices.adopt_weights(member, evaluation_of(corpus))
    add_section(corpus, "Ausflüge", TRIPS[:20])
    analyse(corpus)
    assert profiles.active(corpus).weights == FITTED
    with pytest.raises(Refused, match="new scores since"):
        undo(action, member)
    profile_choices.adopt_weights(member)
    assert profiles.weights_of(corpus) == profile_choices.DEFAULT_WEIGHTS
