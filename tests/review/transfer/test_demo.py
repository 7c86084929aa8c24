from corpus.models import Corpus
from review.models import Entry
from review.transfer.demo import load_demo
from tests.factories import find
from tests.review.triage.steps import kinds


def test_the_demo_holds_each_kind_of_finding(owner):
    find(demo := load_demo(owner))
    assert set(kinds(demo)) == set(Entry.Kind.values)


def test_a_renamed_demo_is_not_loaded_again(owner):
    demo = load_demo(owner)
    Corpus.objects.update(name="My course")
    assert (load_demo(owner), Corpus.objects.count(), demo.actions.count()) == (demo, 1, 1)
