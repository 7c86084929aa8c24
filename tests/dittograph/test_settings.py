import re
import secrets

import pytest

from tests.dittograph.running import run
from tests.serving import ROOT, free_port

SERVER = {"DITTOGRAPH_URL": "https://dittograph.example.org"}


def team():
    """Nothing listens on these ports."""
    return {
        "DATABASE_URL": f"postgres://dittograph:hidden-word@127.0.0.1:{free_port()}/dittograph",
        "CELERY_BROKER_URL": f"redis://127.0.0.1:{free_port()}/0",
    }


def test_the_deployment_check_is_clean_in_team_mode(tmp_path):
    environment = team() | SERVER | {"DITTOGRAPH_SECRET_KEY": secrets.token_urlsafe(50)}
    assert "no issues" in run(tmp_path, "check", "--deploy", "--fail-level", "WARNING", env=environment)
    assert not list(tmp_path.iterdir())


def test_processes_that_share_no_disk_must_be_given_their_key(tmp_path):
    assert "DITTOGRAPH_SECRET_KEY" in run(tmp_path, "serve", status=2, env=team() | SERVER)


def test_a_database_that_is_away_is_named_without_its_password(tmp_path):
    printed = run(tmp_path, "sign_in_link", status=2, env=team())
    assert "cannot be reached" in printed and "hidden-word" not in printed


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DITTOGRAPH_URL", "dittograph.example.org"),
        ("DITTOGRAPH_URL", "https://example.org/dittograph"),
        ("DITTOGRAPH_URL", "https://[example.org"),
        ("DITTOGRAPH_URL", "https://example.org:port"),
        ("DITTOGRAPH_SECRET_KEY", "short"),
        ("DITTOGRAPH_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "dittograph"),
        ("DITTOGRAPH_DATA_DIR", __file__),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert name in run(tmp_path, "sign_in_link", status=2, env={name: value})


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "dittograph").glob("*.py"))
    names = set(re.findall(r'"(DITTOGRAPH_[A-Z_]+|[A-Z_]+_URL)"', source))
    assert names == set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/reference/settings.md").read_text(), re.MULTILINE))
