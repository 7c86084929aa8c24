import pytest
from django.urls import reverse

from review.decisions import orphans
from tests.factories import DATIVE, add_section
from tests.review.decisions.steps import restore, retire, rewrite
from tests.review.transfer.banks import NEW, Bank, reworded, rows


def stranded(action):
    return [each.exercise for each in orphans.by_action(action)]


@pytest.fixture
def twins(corpus):
    return add_section(corpus, "Dativ", [DATIVE[0], DATIVE[0], *DATIVE[3:]])[:2]


def test_whoever_retires_the_second_twin_is_warned(corpus, twins, editor, owner, client_of):
    def press(user, exercise):
        url = reverse("retire-exercises", args=[corpus.pk])
        return client_of(user).post(url, {"exercises": exercise.pk, "next": "/"}, follow=True).text

    assert "Nothing stands in" not in press(editor, twins[0])
    assert "Nothing stands in for the retired “Wir fahren" in press(owner, twins[1])
    assert stranded(corpus.actions.first()) == twins[:1]


def test_a_third_copy_that_stays_is_no_loss(corpus, editor):
    a, b, _ = add_section(corpus, "Dativ", [DATIVE[0]] * 3)
    retire(editor, a)
    assert retire(editor, b).warning == ""


def test_retiring_a_keeper_names_what_was_retired_for_it_until_that_is_restored(twins, editor):
    retire(editor, *twins)
    action = retire(editor, twins[1])
    assert (stranded(action), "Nothing stands in" in action.warning) == (twins[:1], True)
    restore(editor, twins[0])
    assert stranded(action) == []


def test_rewriting_a_keeper_into_another_sentence_warns_and_mending_it_does_not(twins, editor):
    retire(editor, *twins)
    assert rewrite(editor, twins[1], "Wir fahren mit [dem] Zug nach Hamburg!").warning == ""
    action = rewrite(editor, twins[1], NEW)
    assert (stranded(action), "Nothing stands in" in action.warning) == (twins[:1], True)


def test_an_import_that_rewrites_a_keeper_warns_too(corpus, editor):
    bank = Bank(corpus, editor)
    records = [row | {"id": name} for row, name in zip(rows(DATIVE), ("zug", "bus", "auto", "suppe"), strict=False)]
    bank.load(records)
    bank.retire(DATIVE[0], keeper=DATIVE[1])
    assert "Nothing stands in" in bank.load([records[0], reworded(records[1], NEW), *records[2:]]).action.warning


def test_saving_a_rewrite_of_an_exercise_that_was_retired_meanwhile_offers_to_restore_it(twins, editor):
    retire(editor, twins[0])
    action = rewrite(editor, twins[0], NEW)
    assert (stranded(action), "was retired before" in action.warning) == (twins[:1], True)
