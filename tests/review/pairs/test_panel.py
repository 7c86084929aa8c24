import pytest
from django.urls import reverse

from tests.factories import DATIVE, add_section, analyse


@pytest.fixture
def exercises(corpus):
    found = add_section(corpus, "Dativ", [*DATIVE[3:], DATIVE[3].replace("Suppe", "warme Suppe")])
    analyse(corpus)
    return found


@pytest.fixture
def ask(corpus, editor, client_of, exercises):
    def run(first, second, label="", user=editor):
        names = [corpus.pk, exercises[first].pk, exercises[second].pk]
        if label:
            client_of(editor).post(reverse("api:judge", args=names), {"label": label}, "application/json")
        client = client_of(user)
        return client.get(reverse("api:pair", args=names)).json()["finding"], client.get(
            reverse("pair", args=names)
        ).text

    return run


def test_the_dialog_and_the_exercise_s_page_name_the_finding_until_a_verdict_ends_it(ask, exercises, client_of, editor):
    finding, page = ask(0, 3)
    assert (finding, "Open the finding" in page) == ("variant", True)
    assert "<h2>Findings</h2>" in client_of(editor).get(exercises[0].get_absolute_url()).text
    assert "a verdict ended this finding" in ask(0, 3, "distinct")[1]
    assert "<h2>Findings</h2>" not in client_of(editor).get(exercises[0].get_absolute_url()).text


def test_a_verdict_makes_a_finding_that_a_blind_reviewer_is_not_shown(ask, reviewer):
    assert ask(0, 1)[0] is None
    assert ask(0, 1, "duplicate")[0] == "duplicate"
    assert ask(0, 1, user=reviewer)[0] is None
