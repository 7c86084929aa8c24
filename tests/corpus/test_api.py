import pytest
from django.core.management import call_command

from corpus.models import Corpus


@pytest.fixture
def url(corpus):
    return f"/api/corpora/{corpus.pk}/"


def test_each_method_needs_its_role(client, client_of, outsider, viewer, owner, url):
    def statuses(client):
        return [client.generic(method, url).status_code for method in ("GET", "HEAD", "PATCH", "PUT")]

    assert statuses(client) == [401] * 4
    assert statuses(client_of(outsider)) == [404] * 4
    assert statuses(client_of(viewer)) == [200, 200, 403, 405]
    assert statuses(client_of(owner)) == [200, 200, 200, 405]


@pytest.mark.parametrize(
    "body",
    [
        *(b"{", b"[]", b"null", b"\xff", b'{"name": "\\u0000"}', b'{"name": "\\ud800"}', b'{"overlap": NaN}'),
        pytest.param(b"[" * 100_000, id="deep"),
        pytest.param(b'{"overlap": ' + b"9" * 5000 + b"}", id="endless number"),
        b'{"target_size": 99999999999999999999999}',
        b'{"protected": [["answer"]]}',
    ],
)
def test_malformed_input_is_a_400(client_of, owner, url, body):
    assert client_of(owner).patch(url, body, "application/json").status_code == 400


def test_text_that_only_looks_like_an_escaped_nul_is_kept(client_of, owner, url):
    assert client_of(owner).patch(url, {"name": r"\u0000"}, "application/json").json()["name"] == r"\u0000"


def test_lists_come_in_pages(client_of, owner):
    for name in "ABC":
        Corpus.start(name, owner.pk)
    client = client_of(owner)
    second = client.get(client.get("/api/corpora/?page_size=2").json()["next"]).json()
    assert [row["name"] for row in second["results"]] == ["C"]
    assert client.get("/api/corpora/?name=B").json()["count"] == 1
    assert client.get(f"/api/corpora/?page={10**30}&page_size={10**30}").status_code == 404


def test_the_schema_and_its_reference_need_a_sign_in(client, client_of, outsider):
    assert (client.get("/api/schema/").status_code, client.get("/api/docs/").status_code) == (401, 302)
    deleting = client_of(outsider).get("/api/schema/").json()["paths"]["/api/corpora/{corpus_id}/"]["delete"]
    assert "Least role: owner." in deleting["description"] and {"token": []} in deleting["security"]


def test_the_schema_is_valid_and_describes_every_endpoint(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "Idempotency-Key" in (tmp_path / "schema.yaml").read_text()
