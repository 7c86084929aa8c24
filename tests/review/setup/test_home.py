from corpus.models import Corpus
from similarity.runs import queue_run


def step(client):
    return client.get("/").context["rows"][0].step


def test_a_newcomer_sees_no_one_elses_corpus_and_is_led_to_import_their_own(client_of, corpus, outsider):
    client = client_of(outsider)
    assert "Start with a corpus" in client.get("/").text and "Course" not in client.get("/").text
    assert client.post("/", {"name": " "}).context["form"].errors
    target = client.post("/", {"name": "<i>Kurs</i>"}).url
    assert target == f"/corpora/{Corpus.objects.get(members__user=outsider).pk}/import/"
    assert "&lt;i&gt;Kurs" in client.get("/").text and step(client).url == target


def test_each_corpus_has_its_size_and_the_next_step_for_ones_role(client_of, corpus, editor, reviewer, dative):
    row = client_of(editor).get("/").context["rows"][0]
    assert (row.sections, row.exercises, row.step.state, row.step.action) == (
        1,
        6,
        "1 finding left",
        "Look at 1 finding",
    )
    assert step(client_of(reviewer)).action == "Judge pairs"
    queue_run(corpus)
    assert step(client_of(editor)).state == "Being analysed"
    corpus.runs.update(state="failed")
    assert step(client_of(editor)).state == "The analysis failed"


def test_the_empty_page_opens_the_demo_with_a_button_and_only_once(outsider, client_of):
    client = client_of(outsider)
    assert "Look around a demo course" in client.get("/").text
    first, second = (client.post("/demo/")["Location"] for _ in range(2))
    demo = outsider.memberships.get().corpus
    assert (first, second, demo.exercises.count()) == (demo.get_absolute_url(), first, 302)
