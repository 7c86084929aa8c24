import random

import pytest

from corpus import jobs
from review.decisions import queue, variant_order
from review.models import Consensus, VariantOrder, Verdict
from review.triage import previews
from tests.factories import add_section, find
from tests.review.triage.steps import take_back

SENTENCES = [
    "Meine Tante [kocht] sonntags {} Suppe mit frischem Gemüse.",
    "Der Hausmeister [repariert] heute {} Lampen im dunklen Treppenhaus.",
    "Unsere Nachbarn [pflanzen] im Frühling {} Tulpen vor ihrem Haus.",
    "Die Lehrerin [korrigiert] abends {} Aufsätze ihrer neuen Klasse.",
    "Ein Tourist [fotografiert] am Hafen {} Schiffe aus fernen Ländern.",
    "Mein Bruder [sammelt] seit Jahren {} Briefmarken aus ganz Europa.",
    "Die Kinder [bauen] am Strand {} Burgen aus nassem Sand.",
    "Der Bauer [verkauft] samstags {} Kartoffeln auf unserem Markt.",
    "Eine Studentin [liest] nachts {} Romane über ferne Planeten.",
    "Der Kellner [bringt] sofort {} Getränke an unseren Tisch.",
]


@pytest.fixture
def variants(corpus):
    """Half of them have a word swapped, and half a word added."""
    pairs = [("viele", "einige") if number % 2 else ("", "gern") for number in range(len(SENTENCES))]
    lines = [
        line.format(word).replace("  ", " ") for line, words in zip(SENTENCES, pairs, strict=True) for word in words
    ]
    add_section(corpus, "Präsens", lines)
    find(corpus)
    assert queue.waiting(corpus, finding="variant").count() == len(SENTENCES)
    members = queue.exercises_of(corpus, entries := list(queue.waiting(corpus)))
    return {entry: any("viele" in one.content.text for one in members[entry.pk]) for entry in entries}


def learn():
    for job in VariantOrder.offered():
        jobs.execute(job)


@pytest.mark.parametrize("swaps_matter", [True, False])
def test_decisions_put_first_the_kind_of_variant_that_was_changed_until_they_are_undone(
    corpus, editor, variants, swaps_matter
):
    shipped, actions = list(variants), []
    for is_swap in (True, False):
        for entry in [entry for entry in variants if variants[entry] == is_swap][:4]:
            shown = previews.preview(editor.memberships.get(), entry)
            retired = shown.members[1].pk if is_swap == swaps_matter else None
            actions.append(previews.decide(editor, shown, shown.token, retire=retired))
    learn()
    assert [variants[entry] for entry in queue.waiting(corpus)] == [swaps_matter, not swaps_matter]
    assert not Verdict.objects.exists()
    assert not Consensus.objects.exists()
    for action in actions:
        take_back(action)
    learn()
    assert [entry.rank for entry in queue.waiting(corpus)] == [entry.rank for entry in shipped]


def test_decisions_that_agree_with_the_shipped_likelihood_leave_its_order():
    draw = random.Random(1)
    sample = [(draw.uniform(0.3, 0.99), {"letters": draw.random()}) for _ in range(200)]
    order = VariantOrder(weights=variant_order.fit([(each, each[0] > 0.6) for each in sample[:10]], sample))
    assert order.likelihood(0.9, {"letters": 0.5}) > order.likelihood(0.6, {"letters": 0.5}) > 0
