import pytest
from django.urls import reverse

from corpus.errors import Refused
from corpus.models import Exercise, Section
from review.decisions.history import acting, in_force, last_in_force, undo
from similarity.models import Run


def rename(section, user, title):
    with acting(section.corpus, user, "section", f"Renamed a section to {title}") as edit:
        edit.set(Section, [section.pk], title=title)
    return edit.action


def set_state(exercise, user, state, keeper=None):
    with acting(exercise.corpus, user, "retire", "Changed an exercise") as edit:
        edit.set(Exercise, [exercise.pk], state=state, kept_instead_id=keeper and keeper.pk)
    return edit.action


@pytest.fixture
def section(exercises):
    return exercises[0].section


def test_an_undo_can_be_undone(section, editor, member):
    undone = undo(rename(section, editor, "Dativ I"), member)
    assert Section.objects.get().title == "Dativ"
    redone = undo(undone, member)
    assert (Section.objects.get().title, redone.summary) == ("Dativ I", "Redid: Renamed a section to Dativ I")


def test_undoing_twice_is_refused(section, editor, member):
    action = rename(section, editor, "Dativ I")
    undo(action, member)
    with pytest.raises(Refused, match="already"):
        undo(action, member)


def test_an_undo_never_overwrites_later_work(section, editor, member):
    first = rename(section, editor, "Dativ I")
    rename(section, editor, "Dativ II")
    with pytest.raises(Refused, match="later action"):
        undo(first, member)
    assert Section.objects.get().title == "Dativ II"


def test_an_action_that_changes_nothing_leaves_no_trace(corpus, section, editor):
    assert rename(section, editor, "Dativ").pk is None
    assert not corpus.actions.exists()


def test_only_a_change_to_what_is_analysed_queues_a_run(corpus, exercises, section, editor):
    with acting(corpus, editor, "section") as edit:
        edit.set(Section, [section.pk], target_size=10)
    assert not Run.objects.exists()
    set_state(exercises[0], editor, "retired")
    assert (Run.objects.get().state, Section.objects.get().version) == ("queued", section.version + 1)


def test_undoing_a_restore_cannot_retire_both_halves(exercises, editor, member):
    a, b = exercises[:2]
    set_state(a, editor, "retired", b)
    restored = set_state(a, editor, "active")
    set_state(b, editor, "retired", a)
    with pytest.raises(Refused, match="later action"):
        undo(restored, member)
    assert Exercise.objects.get(pk=a.pk).is_active


def test_a_reviewer_cannot_undo_an_editors_action(corpus, section, editor, reviewer, client_of):
    action = rename(section, editor, "Dativ I")
    for name in ("undo", "api:undo"):
        assert client_of(reviewer).post(reverse(name, args=[corpus.pk, action.pk])).status_code == 403


def test_the_history_lists_actions_and_undoes_them(corpus, section, editor, client_of):
    action, client = rename(section, editor, "<b>Dativ</b>"), client_of(editor)
    assert "&lt;b&gt;Dativ" in client.get(reverse("history", args=[corpus.pk])).text
    client.post(reverse("undo", args=[corpus.pk, action.pk]))
    listed = client.get(reverse("api:history", args=[corpus.pk])).json()["results"]
    assert [(each["kind"], each["undoes"]) for each in listed] == [("undo", action.pk), ("section", None)]


def test_what_was_undone_is_offered_as_a_redo(corpus, section, editor, client_of):
    action, history = rename(section, editor, "Dativ I"), reverse("history", args=[corpus.pk])
    page = client_of(editor).post(reverse("undo", args=[corpus.pk, action.pk], query={"next": history}), follow=True)
    assert (page.text.count(">Redo"), page.text.count(">Undo <kbd>")) == (2, 0)


def test_a_change_that_was_made_and_reversed_since_still_comes_first(section, editor, member):
    first = rename(section, editor, "Dativ I")
    rename(section, editor, "Dativ II")
    rename(section, editor, "Dativ I")
    with pytest.raises(Refused, match="Undo that first: Renamed a section to Dativ I"):
        undo(first, member)


def test_an_action_is_in_force_after_each_redo_whatever_its_summary_says(corpus, section, editor, member):
    with acting(corpus, editor, "section", "Undid: a knot") as edit:
        edit.set(Section, [section.pk], title="Knoten")
    step = edit.action
    for stands in (False, True) * 3:
        step = undo(step, member)
        assert (in_force([edit.action.pk]) == {edit.action.pk}, step.is_undoing) == (stands, not stands)
        assert last_in_force(corpus, "section") == ((edit.action, step) if stands else None)
    assert step.summary == "Redid: Undid: a knot"
