import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from corpus.errors import Refused
from corpus.models import Exercise
from review.decisions import keeps, queue
from review.decisions.history import acting, undo
from review.decisions.verdicts import Judgement, judge
from review.models import Label
from review.planning import needs, thinning
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import rewrite, rule


def going(proposal):
    return {each.exercise for each in proposal.going}


def test_one_of_a_family_stays_and_undo_brings_the_rest_back(corpus, editor, dative, client_of):
    url = f"/api/corpora/{corpus.pk}/planning/{dative[0].section_id}/keep/"
    proposal = client_of(editor).get(url, {"count": 4}).json()
    assert Exercise.objects.active().count() == 6
    client_of(editor).post(url, {"count": 4, "token": proposal["token"]}, "application/json")
    retired = set(Exercise.objects.filter(state="retired"))
    assert len(retired) == 2
    assert retired < set(dative[:3])
    assert {one.kept_instead for one in retired} == set(dative[:3]) - retired
    undo(corpus.actions.get(), editor.memberships.get())
    assert Exercise.objects.active().count() == 6


def test_exercises_that_repeat_nothing_go_only_when_asked(corpus, editor, dative):
    section = dative[0].section
    assert len(thinning.propose(corpus, section, 2).staying) == 4
    proposal = thinning.propose(corpus, section, 2, exactly=True)
    assert proposal.lost
    thinning.apply(corpus, editor, proposal, proposal.token)
    assert set(Exercise.objects.active()) == set(proposal.staying)
    assert len(proposal.staying) == 2


def test_what_is_locked_or_spared_by_a_verdict_always_stays_and_says_why(corpus, dative):
    Exercise.objects.filter(pk=dative[3].pk).update(locked=True)
    rule(dative[0], dative[1], Label.REPEAT)
    proposal = thinning.propose(corpus, dative[0].section, 1, exactly=True)
    assert {each.exercise: each.reason[:9] for each in proposal.held} == {
        **dict.fromkeys(dative[:2], "A verdict"),
        dative[3]: "Locked",
    }
    # Two on one form have to stay, so no other form may lose its last exercise.
    assert going(proposal) == {dative[2]}


def test_half_of_a_contrast_goes_only_when_asked(corpus):
    lines = ["Heute [kommt] er leider zu spät ins Büro.", "Gestern [kam] er leider zu spät ins Büro."]
    section = add_section(corpus, "Zeiten", lines)[0].section
    analyse(corpus)
    assert not thinning.propose(corpus, section, 1).going
    assert thinning.propose(corpus, section, 1, exactly=True).going[0].reason.startswith("Half of a contrast")


def test_the_demo_keeps_its_forms_loses_its_copies_and_never_keeps_more_for_a_smaller_number(demo):
    def kept(title, count, exactly):
        proposal = thinning.propose(demo, demo.sections.get(title__startswith=title), count, exactly)
        return proposal, [one.content for one in proposal.staying]

    for title, answers in (("Present perfect", {"for", "since"}), ("Articles", {"a", "an", "the", "-"})):
        for count in (20, 12, 8):
            _, staying = kept(title, count, True)
            assert len({content.digest for content in staying}) == len(staying) == count
            assert {gap.answer.lower() for content in staying for gap in content.gaps} >= answers

    proposals = [kept("Präpositionen mit Dativ", count, False)[0] for count in (9, 6, 4, 2)]
    sizes = [len(proposal.staying) for proposal in proposals]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] <= 10
    assert all(each.after for each in proposals[-1].forms + proposals[-1].triggers)
    assert proposals[0].going[0].reason.startswith("A duplicate")
    assert all(each.score >= demo.threshold for each in proposals[-1].going if each.reason.startswith("In a drill"))


def test_the_command_retires_only_when_told_to(corpus, dative, capsys):
    call_command("thin", corpus="Course", section="Dativ", count=4)
    assert capsys.readouterr().out.endswith("Would retire 2 exercises, leaving 4.\n")
    assert Exercise.objects.active().count() == 6
    call_command("thin", corpus="Course", section="Dativ", count=4, apply=True)
    assert Exercise.objects.active().count() == 4
    with pytest.raises(CommandError, match="Count: Ensure this value is greater than or equal to 1"):
        call_command("thin", corpus="Course", section="Dativ", count=0)


def test_a_proposal_is_refused_once_the_section_or_its_locks_have_changed(corpus, editor, dative):
    proposal = thinning.propose(corpus, dative[0].section, 4)
    Exercise.objects.filter(pk=proposal.going[0].exercise.pk).update(locked=True)
    with pytest.raises(Refused, match="Something changed"):
        thinning.apply(corpus, editor, proposal, proposal.token)
    Exercise.objects.update(locked=False)
    rewrite(dative[5], "Hilfst du [deinem] Bruder?")
    with pytest.raises(Refused, match="Something changed"):
        thinning.apply(corpus, editor, proposal, proposal.token)
    assert Exercise.objects.active().count() == 6


def test_the_page_applies_what_it_showed_and_returns_to_the_brief(corpus, editor, dative, client_of):
    client, url = client_of(editor), reverse("keep-varied", args=[corpus.pk, dative[0].section_id])
    proposal = client.get(url, {"count": 4}).context["proposal"]
    response = client.post(url, {"count": proposal.count, "exactly": "False", "token": proposal.token})
    assert response.url == reverse("brief", args=[corpus.pk, dative[0].section_id])
    assert Exercise.objects.active().count() == 4


def test_variants_that_were_kept_in_triage_go_only_when_asked(corpus, editor, dative):
    for entry in queue.waiting(corpus, finding="variant"):
        members = queue.exercises_of(corpus, [entry])[entry.pk]
        with acting(corpus, editor, "keep") as edit:
            keeps.remember(edit, members, entry.kind)
    assert not thinning.propose(corpus, dative[0].section, 4).going
    reasons = {each.reason for each in thinning.propose(corpus, dative[0].section, 4, exactly=True).going}
    assert reasons == {"An editor kept it beside its variant; goes only to reach the number"}


def test_an_intentional_repeat_of_another_sections_exercise_stays_as_long_as_that_one_does(corpus, editor):
    (first,) = add_section(corpus, "Lektion 1", [DATIVE[3]])
    copy, again, _ = add_section(corpus, "Wiederholung", [DATIVE[3], DATIVE[3], DATIVE[4]])
    analyse(corpus)
    for one in (copy, again):
        judge(corpus, editor, Judgement(first, one, Label.REPEAT))

    def to_replace():
        return needs.of_corpus(corpus).get(section=copy.section).to_replace

    assert (going(thinning.propose(corpus, copy.section)), to_replace()) == (set(), 0)
    with acting(corpus, editor, "retire") as edit:
        edit.set(Exercise, [first.pk], state="retired")
    assert (len(thinning.propose(corpus, copy.section).going), to_replace()) == (1, 1)
