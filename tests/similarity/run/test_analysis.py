import errno

import pytest

from corpus import jobs
from corpus.models import Corpus, Exercise, Revision, Section
from similarity import profiles, results
from similarity.engine.language import exercise_tags
from similarity.engine.language.pipelines import Sources
from similarity.models import Arrays, Family, Pair, Part, Profile, Result, Run, Tagging
from similarity.run import score as score_step
from similarity.run import tag
from similarity.runs import queue_run, status
from tests.contents import content
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import WEATHER, pair, retire, rewrite, rule, stored_pairs, waiting


@pytest.fixture
def tagged(monkeypatch):
    """The texts that go through a pipeline from now on."""
    seen, real = [], exercise_tags._tag_texts
    monkeypatch.setattr(exercise_tags, "_tag_texts", lambda texts, *rest: seen.extend(texts) or real(texts, *rest))
    return seen


def shown():
    return dict(Result.objects.filter(current=True).values_list("section__title", "pk"))


def while_scoring(monkeypatch, action):
    real = score_step.score_sections

    def score(*arguments):
        action()
        return real(*arguments)

    monkeypatch.setattr(score_step, "score_sections", score)


def test_a_run_publishes_statistics_a_family_and_one_queue_entry(corpus, dative):
    loaded = results.load(dative[0].section)
    assert loaded.exercise_ids == [exercise.pk for exercise in dative]
    assert loaded.result.mean == pytest.approx(loaded.scores.scores.mean())
    assert sum(loaded.result.pair_buckets) == 15
    family = Family.objects.published().get()
    assert family.members == [exercise.pk for exercise in dative[:3]]
    assert [entry.family_id for entry in waiting()] == [family.pk] * 3
    assert status(corpus).outdated == 0
    summary = Run.objects.get().summary
    assert (summary["exercises"], summary["profile"]) == (6, 1)


def test_every_exercise_keeps_its_two_nearest_neighbours_below_the_threshold_too(dative):
    loaded = results.load(dative[0].section)
    stored = {frozenset(ids): score for *ids, score in Pair.objects.values_list("a_id", "b_id", "score")}
    for row, scores in enumerate(loaded.cells(range(6), range(6))):
        for other in (-scores).argsort(kind="stable")[1:3]:
            assert stored[frozenset({dative[row].pk, dative[other].pk})] == pytest.approx(scores[other], abs=2e-6)
    assert stored_pairs().filter(state="low").exists()


@pytest.mark.parametrize("lines", [[], ["[Ja]"], ["2 + 3 = [5]", "4 + 1 = [5]"]])
def test_tiny_sections_get_a_result(corpus, lines):
    add_section(corpus, "Klein", lines)
    analyse(corpus)
    loaded = results.load(Section.objects.get())
    assert loaded.cells(range(len(lines)), range(len(lines))).shape == (len(lines), len(lines))


def test_a_corpus_without_sections_is_analysed(corpus):
    assert analyse(corpus).summary["exercises"] == 0


def test_one_edit_tags_one_text_and_rescores_one_section(corpus, course, tagged):
    before = shown()
    rewrite(course[1][0], "Gestern [hagelte] es plötzlich.")
    assert status(corpus).outdated == 1
    analyse(corpus)
    assert tagged == ["Gestern hagelte es plötzlich."]
    assert [title for title, pk in shown().items() if before[title] != pk] == ["Wetter"]
    assert Profile.objects.count() == 1


def test_a_full_run_refits_from_stored_tags_and_keeps_the_weights(corpus, course, tagged):
    weights = {"words": 0.7, "answers": 0.1, "structure": 0.1, "syntax": 0.1}
    Profile.objects.update(weights=weights)
    analyse(corpus, full=True)
    profile = profiles.active(corpus)
    assert (profile.number, profile.weights, tagged) == (2, weights, [])
    assert set(Result.objects.values_list("profile_id", flat=True)) == {profile.pk}


def test_storage_does_not_grow_with_runs(corpus, course):
    def counts():
        return [model.objects.count() for model in (Result, Arrays, Pair, Family, Part, Tagging)]

    before = counts()
    for _ in range(3):
        analyse(corpus, full=True)
    assert counts() == before
    assert Profile.objects.exclude(data=b"").count() == 2
    assert [run.summary["profile"] for run in Run.objects.order_by("pk")] == [1, 2, 3, 4]


def test_a_refit_starts_when_a_quarter_has_changed(corpus, course):
    for exercise in course[0][:3]:
        retire(exercise)
    assert analyse(corpus).summary["profile"] == 1
    retire(course[0][3])
    assert analyse(corpus).summary["profile"] == 2


def test_a_new_language_starts_a_refit_and_one_without_a_pipeline_is_named(corpus, course):
    add_section(corpus, "Suomi", ["Minä [asun] Helsingissä."], language="fi")
    assert analyse(corpus).summary["profile"] == 2
    assert Result.objects.get(section__title="Suomi").untagged_languages == ["fi"]


def test_another_version_of_a_pipeline_starts_a_refit(corpus, course):
    Profile.objects.update(pipelines={"de": "de_core_news_sm-3.7.0"})
    assert analyse(corpus).summary["profile"] == 2


def test_the_lead_in_of_a_small_new_section_stays_out_of_its_scores(corpus, course):
    lines = ["Mein Bruder [spielt] Geige.", "Die Katzen [schlafen] auf dem Sofa."]
    add_section(corpus, "Verben", [f"Setze die richtige Form ein: {line}" for line in lines])
    analyse(corpus)
    assert results.load(Section.objects.get(title="Verben")).tags.texts[0] == "Mein Bruder spielt Geige."


def test_two_profiles_are_never_on_show_together(corpus, course, monkeypatch):
    seen = []
    monkeypatch.setattr("similarity.run.parts.SMALLEST", 1)
    numbers = Result.objects.filter(current=True).values_list("profile__number", flat=True)
    while_scoring(monkeypatch, lambda: seen.append(list(numbers.all())))
    analyse(corpus, full=True)
    assert seen == [[1] * 4] * 3
    assert list(numbers) == [2] * 4


def test_an_adopted_profile_takes_over_with_the_next_run(corpus, course):
    present, before = profiles.active(corpus), pair(*course[0][:2]).score
    fit = profiles.fitted(present).with_weights({"answers": 1})
    profiles.adopt(profiles.propose(corpus, fit, present.size, present.last_revision))
    assert profiles.active(corpus) == present
    analyse(corpus)
    assert before < pair(*course[0][:2]).score == 1


def test_an_exercise_edited_during_a_run_is_not_shown_as_current(corpus, monkeypatch):
    first, second, *_ = add_section(corpus, "Dativ", DATIVE)
    while_scoring(monkeypatch, lambda: rewrite(first, "Im Herbst [fallen] die Blätter."))
    run = analyse(corpus)
    assert (status(corpus).outdated, run.summary["across"]) == (1, "waiting")
    assert pair(first, second).state == "gone"
    assert waiting().count() == 1


def test_a_verdict_saved_during_a_run_applies_to_its_pairs(corpus, monkeypatch):
    first, second, *_ = add_section(corpus, "Dativ", DATIVE)
    while_scoring(monkeypatch, lambda: rule(first, second, "distinct"))
    analyse(corpus)
    assert pair(first, second).state == "spared"


def test_a_worker_that_lost_its_claim_publishes_nothing(corpus, monkeypatch):
    add_section(corpus, "Dativ", DATIVE)
    while_scoring(monkeypatch, lambda: [kind.objects.update(claim="another") for kind in (Run, Part)])
    run = queue_run(corpus)
    with monkeypatch.context() as patch:
        patch.setattr("similarity.run.parts.time.sleep", lambda _: pytest.fail("It went on waiting."))
        jobs.execute(run)
    assert not Result.objects.exists()
    assert Run.objects.get().state == "running"


def test_a_flood_of_copies_is_one_family_and_one_queue_entry(corpus):
    section = Section.objects.create(corpus=corpus, title="Flut")
    exercises = Exercise.objects.bulk_create(Exercise(corpus=corpus, section=section) for _ in range(5000))
    revision = Revision.objects.create(exercise=exercises[0], **Revision.fields_of(content("Das [ist] gut.")))
    Exercise.objects.update(revision=revision)
    analyse(corpus)
    assert Family.objects.get().size == 5000
    assert (Pair.objects.count(), {entry.kind for entry in waiting()}) == (4999, {"exact"})
    assert results.load(section).cells([0, 4999], [17]).tolist() == [[1], [1]]


def test_a_conflict_is_found_among_closer_neighbours_and_comes_first_whatever_the_threshold(corpus):
    Corpus.objects.update(threshold=0.99)
    crowd = [f"Ich helfe [{one}|des] {who} gern." for one in ("dem", "den") for who in ("Mann", "Kind", "Gast")]
    keys = ["Ich helfe [dem|den] Nachbarn gern.", "Ich helfe [den|dem] Nachbarn gern."]
    exercises = add_section(corpus, "Helfen", [*keys, *crowd, crowd[0]])
    analyse(corpus)
    assert {entry.kind for entry in waiting()} >= {"conflict", "exact"}
    assert waiting().get(kind="conflict") == pair(*exercises[:2])


def test_a_removed_section_leaves_the_results(corpus, course):
    Exercise.objects.filter(section__title="Wetter").update(state="hidden")
    Section.objects.filter(title="Wetter").update(hidden=True)
    assert analyse(corpus).summary["exercises"] == 11
    assert not Pair.objects.filter(b__section__title="Wetter").exists()


def test_a_section_that_cannot_be_scored_fails_alone_and_is_tried_again(corpus, monkeypatch):
    add_section(corpus, "Dativ", DATIVE)
    broken = add_section(corpus, "Wetter", WEATHER)[0].section_id
    real = score_step.score_sections

    def score(materials, *rest):
        if broken in [material.section_id for material in materials]:
            raise MemoryError
        return real(materials, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(score_step, "score_sections", score)
        jobs.execute(queue_run(corpus))
    assert status(corpus).failure.error.startswith("“Wetter” could not be analysed. There was not enough memory.")
    assert list(shown()) == ["Dativ"]
    analyse(corpus)
    assert (status(corpus).failure, status(corpus).outdated) == (None, 0)


def test_a_failed_download_says_what_to_do_and_holds_up_only_its_own_sections(corpus, course, monkeypatch, tmp_path):
    german = tag.install("de", tag.pipeline_sources(), print)
    nowhere = Sources(tmp_path / "cache", (german,), channel=(tmp_path / "no-channel").as_uri())
    monkeypatch.setattr(tag, "pipeline_sources", lambda: nowhere)
    add_section(corpus, "Svenska", ["Jag [bor] i Uppsala."], language="sv")
    retire(course[0][0])
    jobs.execute(queue_run(corpus))
    assert "“Svenska” could not be analysed. The spaCy pipeline sv_core_news_md" in status(corpus).failure.error
    assert status(corpus).outdated == 1


def test_a_full_disk_during_a_refit_leaves_the_old_results_on_show(corpus, course, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = shown()
    with monkeypatch.context() as patch:
        patch.setattr("similarity.run.publish.insert_rows", fill_up)
        jobs.execute(queue_run(corpus, full=True))
    assert "Free some space" in status(corpus).failure.error
    assert shown() == before
    assert analyse(corpus).summary["profile"] == 2
    assert Result.objects.count() == len(before)


def test_scoring_a_large_section_gives_way_to_its_next_edit(corpus, dative, monkeypatch):
    before = shown()
    retire(dative[0])
    with monkeypatch.context() as patch:
        patch.setattr("similarity.engine.checkpoints.ASK_SECONDS", 0)
        patch.setattr("similarity.run.analysis.LARGE_CHANGE", 2)
        while_scoring(patch, lambda: (retire(dative[1]), queue_run(corpus)))
        jobs.finish(queue_run(corpus))
    assert (shown(), status(corpus).outdated, status(corpus).failure) == (before, 1, None)
    analyse(corpus)
    assert results.load(dative[0].section).exercise_ids == [each.pk for each in dative[2:]]
