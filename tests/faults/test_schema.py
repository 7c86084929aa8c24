"""Schemathesis against our own OpenAPI schema, on a furnished site and with ids that exist."""

import socket
from collections import Counter, defaultdict

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.faults.furnishing import furnish

pytestmark = pytest.mark.slow

EXAMPLES = 15
_EXERCISES = "SELECT a_id FROM similarity_pair WHERE family_id IS NOT NULL AND section_id = 1"
IDS = {
    "corpus_id": "SELECT 1",
    "member_id": "SELECT id FROM corpus_member WHERE user_id > 1",
    "token_id": "SELECT id FROM accounts_token WHERE user_id = 1 AND id > 1",
    "invitation_id": "SELECT id FROM accounts_invitation",
    "import_id": "SELECT id FROM corpus_import",
    "action_id": "SELECT id FROM review_action WHERE kind <> 'import'",
    "entry_id": "SELECT id FROM review_entry",
    "turn_id": "SELECT id FROM review_assignment",
    "batch_id": "SELECT id FROM review_batch",
    "proposal_id": "SELECT id FROM review_reordering",
    "revision": "SELECT revision_id FROM corpus_exercise",
    **dict.fromkeys(("evaluation_id", "evaluation"), "SELECT id FROM review_evaluation"),
    **dict.fromkeys(("section_id", "section"), "SELECT id FROM corpus_section"),
    **dict.fromkeys(("exercise_id", "exercise", "exercises", "twin", "members", "keep", "out", "only"), _EXERCISES),
    "a_id": _EXERCISES,
    "b_id": _EXERCISES.replace("a_id", "b_id"),
}
# They answer 404 to anything but a real invitation's secret, or the very export that was last asked for.
UNGUESSABLE = {"POST /api/invitations/accept/", "GET /api/corpora/{corpus_id}/export/prepared/"}


def with_real_ids(values, ids, random):
    """Most of the time. The rest stay as they were generated."""

    def real(name, value):
        if isinstance(value, list):
            return [real(name, each) for each in value]
        is_id = type(value) is int or name.endswith("_id")
        return random.choice(ids[name]) if is_id and ids.get(name) and random.random() < 0.9 else value

    return {name: real(name, value) for name, value in values.items()} if isinstance(values, dict) else values


def by_harm(operation):
    """Reading first, and last what would leave the others nothing to work on."""
    last = ("POST /api/corpora/{corpus_id}/members/leave/", "DELETE /api/corpora/{corpus_id}/")
    is_write = operation.method != "get"
    late = any(word in operation.path for word in ("retire", "undo", "move"))
    return [operation.label == label for label in reversed(last)], operation.method == "delete", late, is_write


def try_out(site, operation, answers):
    ids = {name: sorted({pk for (pk,) in site.rows(statement)}) for name, statement in IDS.items()}
    headers = {"Authorization": f"Bearer {site.token}"}
    modes = st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(modes, st.randoms(use_true_random=True))
    def send(case, random):
        for part in ("path_parameters", "query", "body"):
            setattr(case, part, with_real_ids(getattr(case, part), ids, random))
        if isinstance(case.body, dict) and "token" in case.body:
            # Such a write goes ahead only with the token of its own preview.
            asked = {name: value for name, value in case.body.items() if isinstance(value, int | float | list)}
            if preview := requests.get(site.url + case.formatted_path, asked, headers=headers):
                case.body["token"] = preview.json().get("token")
        answer = case.call(headers=headers, timeout=120)
        answers[answer.status_code].append(f"{answer.request.url} {str(answer.request.body)[:300]}")

    send()


@pytest.mark.parametrize("mode", ["embedded", "team"])
def test_no_request_gets_a_server_error(new_site, pipelines, mode):
    with socket.socket() as dead_end:
        # A generated language must not start a download.
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        site = new_site(mode, HTTPS_PROXY=proxy, https_proxy=proxy, NO_PROXY="", no_proxy="", HF_HUB_OFFLINE="1").open()
        furnish(site)
        schema = schemathesis.openapi.from_url(
            f"{site.url}/api/schema/", headers={"Authorization": f"Bearer {site.token}"}, timeout=120
        )
        answers = defaultdict(lambda: defaultdict(list))
        for operation in sorted((each.ok() for each in schema.get_all_operations()), key=by_harm):
            try_out(site, operation, answers[operation.label])
            print(operation.label, {status: len(sent) for status, sent in sorted(answers[operation.label].items())})

    totals = sum(
        (Counter({status: len(sent) for status, sent in each.items()}) for each in answers.values()), Counter()
    )
    print(len(answers), "operations:", dict(totals))
    assert [(label, sent[0]) for label, each in answers.items() for code, sent in each.items() if code >= 500] == []
    assert {label for label, each in answers.items() if each.keys() <= {401, 403, 404, 422}} <= UNGUESSABLE
    assert "Traceback" not in site.log.read_text()
