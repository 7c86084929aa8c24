from corpus.importing.choices import Choices
from review.decisions.history import undo
from review.decisions.imports import import_files, read_files
from review.decisions.retirements import retire_outright
from review.decisions.verdicts import Judgement, judge
from review.planning import trend
from tests.factories import DATIVE, analyse


def test_each_point_names_what_changed_it_and_profiles_are_not_joined(demo, owner, client_of):
    copies = "text,section\n" + "Wir fahren mit [dem] Zug nach Hamburg.,Kopien\n" * 5
    import_files(demo, owner, read_files([("copies.csv", copies.encode())], Choices("de")), Choices("de"))
    analyse(demo)
    retire_outright(demo, owner, list(demo.exercises.filter(section__title="Kopien")[:3]))
    analyse(demo)
    analyse(demo, full=True)

    refit, triage, copied, first = client_of(owner).get(f"/api/corpora/{demo.pk}/planning/trend/").json()["results"]
    assert (first["repeats_change"], len(first["causes"])) == (None, 1)
    assert (copied["exercises_change"], copied["repeats_change"]) == (5, 4)
    assert ["copies.csv" in cause for cause in copied["causes"]] == [True]
    assert (triage["repeats_change"], triage["causes"]) == (-3, ["Retired 3 exercises"])
    assert (refit["exercises_change"], refit["repeats_change"], refit["causes"]) == (0, None, [])
    assert trend.points(demo, list(trend.runs_of(demo)[1:2]))[0].causes == triage["causes"]


def test_an_action_during_a_run_belongs_to_the_next(corpus, owner, dative):
    running = corpus.runs.get()
    retire_outright(corpus, owner, [dative[0]])
    following = analyse(corpus)
    corpus.runs.filter(pk=running.pk).update(finished=following.finished)
    assert [point.causes for point in trend.points(corpus, list(trend.runs_of(corpus)))] == [
        [f"Retired “{DATIVE[0]}”"],
        [],
    ]


def test_an_undo_is_a_cause_only_where_its_action_was(corpus, owner, dative):
    member = corpus.members.get(user=owner)
    undo(judge(corpus, owner, Judgement(*dative[:2], "related")), member)
    undo(retire_outright(corpus, owner, [dative[0]]), member)
    analyse(corpus)
    latest = trend.points(corpus, list(trend.runs_of(corpus)))[0]
    assert latest.causes == [f"Retired “{DATIVE[0]}”", f"Undid: Retired “{DATIVE[0]}”"]
