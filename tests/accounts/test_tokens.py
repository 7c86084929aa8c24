from django.test import Client

from accounts.models import Token


def bearing(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_stored_hashed_and_works_until_it_is_revoked(client_of, owner, outsider):
    client = client_of(owner)
    made = client.post("/account/tokens/", {"name": "Nightly import"})
    token = made.context["new_token"]
    assert token.secret in made.text and made["Cache-Control"] == "no-store"
    assert token.secret not in client.get("/account/").text + str(Token.objects.values().get())

    assert bearing(token.secret).post("/api/corpora/", {"name": "Kurs"}, "application/json").status_code == 201
    assert Token.objects.get().last_used
    assert bearing(token.secret).get("/account/").status_code == 302

    assert client_of(outsider).post(f"/account/tokens/{token.pk}/revoke/").status_code == 404
    client.post(f"/account/tokens/{token.pk}/revoke/")
    assert bearing(token.secret).get("/api/account/").status_code == 401


def test_the_api_manages_only_ones_own_tokens(client_of, owner, outsider):
    foreign = Token.issue(user=outsider, name="Export")
    token = client_of(owner).post("/api/account/tokens/", {"name": "Export"}, "application/json").json()
    client = bearing(token.pop("secret"))
    assert [row["id"] for row in client.get("/api/account/tokens/").json()["results"]] == [token["id"]]
    assert client.delete(f"/api/account/tokens/{foreign.pk}/").status_code == 404
    assert client.delete(f"/api/account/tokens/{token['id']}/").status_code == 204
    assert client.get("/api/account/").status_code == 401


def test_a_token_alone_sets_no_password(owner):
    owner.set_password("nach der Arbeit")
    owner.save()
    client = bearing(Token.issue(user=owner, name="Export").secret)
    for present, status in (("wrong", 400), ("nach der Arbeit", 204)):
        change = {"present": present, "password": "seit einem Jahr"}
        assert client.post("/api/account/password/", change, "application/json").status_code == status
    owner.refresh_from_db()
    assert owner.check_password("seit einem Jahr")
