import pytest

from corpus import jobs
from similarity.embeddings import encoder, topic_index
from similarity.models import Vector
from tests.factories import add_section
from tests.similarity.embeddings.conftest import BANK


@pytest.fixture
def url(corpus):
    return f"/corpora/{corpus.pk}/exercises/topics/"


def test_without_the_extra_the_page_and_the_api_say_how_to_get_it(url, editor, client_of, monkeypatch):
    monkeypatch.setattr(encoder, "is_available", lambda: False)
    client = client_of(editor)
    assert 'pip install -e ".[embeddings]"' in client.get(f"{url}?q=travel").text
    for response in (client.get(f"/api{url}?q=travel"), client.post(f"/api{url}index/")):
        assert response.status_code == 409
        assert "[embeddings]" in response.json()["detail"]
    assert client.get(f"/api{url}index/").json()["is_available"] is False


def test_only_editors_prepare_and_outsiders_see_nothing(url, viewer, outsider, client_of):
    client = client_of(viewer)
    assert {client.post(url).status_code, client.delete(f"/api{url}index/").status_code} == {403}
    assert client_of(outsider).get(f"/api{url}?q=travel").status_code == 404


@pytest.mark.parametrize("query", ["", "q=", "q=%00", f"q={'a' * 301}", "q=travel&section=first"])
def test_a_bad_query_is_a_400(url, viewer, client_of, query):
    assert client_of(viewer).get(f"/api{url}?{query}").status_code == 400


def test_an_editor_prepares_a_corpus_searches_it_and_turns_it_off(extra, corpus, url, editor, client_of):
    add_section(corpus, "Alltag", BANK)
    client = client_of(editor)
    assert "Prepare this corpus" in client.get(url).text
    client.post(url)
    assert client.post(f"/api{url}index/").json()["state"] == "queued"
    assert "about to start" in client.get(url).text
    jobs.execute(topic_index.status(corpus).pending)
    assert topic_index.status(corpus).pending is None
    page = client.get(f"{url}?q=food").text
    assert page.index("Kartoffeln") < page.index("Flugzeug")
    client.post(url, {"drop": "true"})
    assert not Vector.objects.exists()


def test_the_api_pages_the_hits(url, bank, viewer, client_of):
    found = client_of(viewer).get(f"/api{url}?q=travel&page_size=2").json()
    assert (found["count"], len(found["results"]), found["results"][0]["exercise"]["id"]) == (5, 2, bank[0].pk)


def test_a_failed_preparation_says_why(extra, corpus, url, editor, client_of, settings, tmp_path):
    settings.EMBEDDING_MODEL = str(tmp_path / "missing")
    jobs.execute(topic_index.queue(corpus))
    assert "could not be loaded" in client_of(editor).get(url).text
