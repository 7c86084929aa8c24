import pytest

from corpus import jobs
from corpus.errors import Refused
from corpus.models import Corpus
from review.setup.deletion import delete_corpus
from similarity.embeddings import topic_index
from similarity.embeddings.topic_search import search
from similarity.models import Encoding, Pair, TopicIndex, Vector
from tests.factories import add_section, analyse
from tests.similarity.helpers import retire, rewrite


def found(corpus, query, **options):
    return [hit.exercise_id for hit in search(corpus, query, **options)]


def test_a_topic_is_found_in_another_language(corpus, bank):
    assert [found(corpus, topic)[0] for topic in ("exercises about travel", "food", "pets", "musique")] == [
        one.pk for one in bank[:4]
    ]


def test_equal_sentences_tie_and_fall_by_id(corpus, bank):
    (later,) = add_section(corpus, "Tiere", ["Der [Hund] jagt die Katze durch den Garten."])
    topic_index.build(corpus)
    hits = search(corpus, "pets", limit=3)
    assert [hit.exercise_id for hit in hits] == [bank[2].pk, bank[4].pk, later.pk]
    assert len({hit.similarity for hit in hits}) == 1
    assert found(corpus, "pets", section=later.section_id) == [later.pk]


def test_retired_exercises_and_other_corpora_are_left_out(corpus, bank, owner):
    other = Corpus.start("Other", owner.pk)
    add_section(other, "Reisen", ["Die Reise [dauert] zwei Wochen."])
    topic_index.build(other)
    retire(bank[0])
    assert sorted(found(corpus, "travel")) == [one.pk for one in bank[1:]]


def test_an_edited_exercise_gets_a_new_vector_after_its_analysis(corpus, bank):
    found(corpus, "weather")
    others = list(Vector.objects.exclude(exercise=bank[3]))
    rewrite(bank[3], "Morgen [regnet] und stürmt es.")
    assert bank[3].pk not in found(corpus, "music")
    analyse(corpus)
    jobs.execute(job := topic_index.status(corpus).pending)
    assert (job.state, job.done, job.total) == ("complete", 1, 1)
    assert found(corpus, "weather")[0] == bank[3].pk
    assert found(corpus, "music").count(bank[3].pk) == 1
    assert list(Vector.objects.exclude(exercise=bank[3])) == others


@pytest.mark.parametrize("field", ["model", "revision", "preprocessing"])
def test_vectors_of_another_make_are_never_searched_or_added_to(corpus, bank, field):
    earlier = set(Vector.objects.values_list("pk", flat=True))
    TopicIndex.objects.update(**{field: "earlier"})
    with pytest.raises(Refused, match="another version"):
        search(corpus, "travel")
    topic_index.build(corpus)
    assert not earlier & set(Vector.objects.values_list("pk", flat=True))
    assert found(corpus, "travel")[0] == bank[0].pk


def test_vectors_go_with_their_exercise_and_their_corpus(corpus, bank):
    bank[0].delete()
    assert Vector.objects.count() == len(found(corpus, "travel")) == 4
    delete_corpus(corpus)
    assert [model.objects.count() for model in (Vector, TopicIndex, Encoding)] == [0, 0, 0]


def test_vectors_change_no_score(extra, corpus, dative):
    def scores():
        return sorted(Pair.objects.published().values_list("a", "b", "score", "priority"))

    before = scores()
    topic_index.build(corpus)
    analyse(corpus, full=True)
    assert scores() == before
