import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.models import Invitation, Token
from corpus.models import Role
from tests.contents import content
from tests.factories import DATIVE, add_section, analyse

MARKUP = "=1+1<marquee>'\"&</script>"


@pytest.fixture
def ids(corpus, owner, viewer, client_of):
    """The arguments for any URL, in a corpus with one of everything and MARKUP wherever a person can type."""
    corpus.name = MARKUP
    corpus.save()
    marked = {"instruction": MARKUP, "hint": MARKUP, "media": (MARKUP,), "extra": {MARKUP: MARKUP}}
    lines = [content(f"{MARKUP} {line}".replace("]", f"|{MARKUP}]"), **marked) for line in DATIVE]
    a, b, c, *_, last = add_section(corpus, MARKUP, [*lines, lines[0], f"Das ist [{MARKUP}]."], level=MARKUP)
    add_section(corpus, "Wiederholung", lines[:3])
    analyse(corpus)
    client = client_of(owner)

    def send(name, body, *arguments, method="POST"):
        url = reverse(f"api:{name}", args=[corpus.pk, *arguments])
        response = client.generic(method, url, json.dumps(body), "application/json")
        assert response.status_code < 300, response.content
        return response.json()

    send("rule", {"text": MARKUP})
    send("family-note", {"text": MARKUP}, a.pk, method="PUT")
    send("request-rewrite", {"comment": MARKUP, "twin": b.pk}, a.pk, method="PUT")
    send("judge", {"label": "unsure", "reason": MARKUP}, a.pk, c.pk)
    retired = send("retire-exercises", {"exercises": [last.pk]})
    analyse(corpus)
    send("screening", {"text": f"{MARKUP} Wir fahren mit [dem] Zug.", "language": "de"})
    rows = [{"id": MARKUP, "text": f"{MARKUP} ___", "answers": ["ja"], "language": "de"}, {"text": MARKUP}]
    upload = SimpleUploadedFile("<marquee>.jsonl", "\n".join(map(json.dumps, rows)).encode())
    return {
        "corpus_id": corpus.pk,
        "section_id": a.section_id,
        "exercise_id": a.pk,
        "a_id": a.pk,
        "b_id": b.pk,
        "action_id": corpus.actions.get(summary=retired.get("action", retired)["summary"]).pk,
        "entry_id": corpus.entries.filter(state="waiting").earliest("rank").pk,
        "member_id": viewer.memberships.get().pk,
        "invitation_id": Invitation.issue(
            corpus=corpus, role=Role.VIEWER, note=MARKUP, author=owner, expires="2999-01-01T00:00Z"
        ).pk,
        "token_id": Token.issue(user=owner, name=MARKUP).pk,
        "import_id": client.post(reverse("api:imports", args=[corpus.pk]), {"files": upload}).json()["id"],
        "turn_id": send("deal", {})["turns"][0]["id"],
        "batch_id": client.get(reverse("api:screening", args=[corpus.pk])).json()["results"][0]["id"],
        "proposal_id": send("reorder", {})["id"],
        "evaluation_id": send("evaluations", {})["id"],
        "format": "csv",
        "kind": "csv",
    }
