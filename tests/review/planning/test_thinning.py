import pytest
from django.urls import reverse

from corpus.errors import Refused
from corpus.models import Exercise
from review.decisions.history import undo
from review.models import Label
from review.planning import thinning
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import rewrite, rule


def going(proposal):
    return {each.loser for each in proposal.going}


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


def test_both_halves_of_a_contrast_stay_though_each_is_like_a_third(corpus):
    corpus.threshold = 0.4
    corpus.save()
    lines = ["Ich war stolz auf [dich].", "Ich bin so stolz auf [dich].", "Ich denke an [dich]."]
    *_, third = add_section(corpus, "Pronomen", lines)
    Exercise.objects.filter(pk=third.pk).update(locked=True)
    analyse(corpus)
    assert [each.hold for each in thinning.propose(corpus, third.section, 1).held] == ["contrast", "contrast"]


@pytest.mark.parametrize("exactly", [False, True])
def test_locked_spared_and_contrasting_exercises_are_never_swept_up(corpus, exactly):
    lines = [*DATIVE, "Heute [kommt] er leider zu spät ins Büro.", "Heute [kam] er leider zu spät ins Büro."]
    exercises = add_section(corpus, "Dativ", lines)
    analyse(corpus)
    Exercise.objects.filter(pk=exercises[3].pk).update(locked=True)
    rule(exercises[0], exercises[1], Label.REPEAT)
    proposal = thinning.propose(corpus, exercises[0].section, 1, exactly)
    assert not going(proposal) & {exercises[place] for place in (0, 1, 3, 6, 7)}
    assert (exercises[2] in going(proposal)) or not exactly


def test_a_proposal_is_refused_once_the_section_or_its_locks_have_changed(corpus, editor, dative):
    proposal = thinning.propose(corpus, dative[0].section, 4)
    Exercise.objects.filter(pk=proposal.going[0].loser.pk).update(locked=True)
    with pytest.raises(Refused, match="Something changed"):
        thinning.apply(corpus, editor, proposal, proposal.token)
    Exercise.objects.update(locked=False)
    rewrite(dative[5], "Hilfst du [deinem] Bruder?")
    with pytest.raises(Refused, match="Something changed"):
        thinning.apply(corpus, editor, proposal, proposal.token)
    assert Exercise.objects.active().count() == 6


def test_the_page_applies_what_it_showed_and_returns_to_the_brief(corpus, editor, dative, client_of):
    client, url = client_of(editor), reverse("keep-varied", args=[corpus.pk, dative[0].section_id])
    proposal = client.get(url).context["proposal"]
    response = client.post(url, {"count": proposal.count, "exactly": "False", "token": proposal.token})
    assert response.url == reverse("brief", args=[corpus.pk, dative[0].section_id])
    assert Exercise.objects.active().count() == 4
