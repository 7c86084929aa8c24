import shutil

import pytest

from similarity.engine.language.pipelines import Sources, install
from tests.faults.services import POSTGRES_PROGRAMS, Postgres, Redis
from tests.faults.sites import Site


@pytest.fixture
def pipelines(settings):
    """The demo's, for a site that cannot download them."""
    for language in ("de", "en"):
        install(language, Sources(settings.PIPELINE_CACHE, settings.PIPELINE_FOLDERS), print)


@pytest.fixture
def postgres(missing):
    if not POSTGRES_PROGRAMS:
        missing("PostgreSQL is not installed.")
    server = Postgres()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture
def redis(missing, tmp_path):
    if not shutil.which("redis-server"):
        missing("Redis is not installed.")
    server = Redis(tmp_path)
    yield server
    server.stop()


@pytest.fixture
def new_site(request, tmp_path):
    sites = []

    def make(mode="embedded", **environment):
        if mode == "team":
            environment["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            environment["CELERY_BROKER_URL"] = request.getfixturevalue("redis").url
        sites.append(Site(tmp_path / f"site{len(sites)}", **environment))
        request.addfinalizer(sites[-1].close)
        return sites[-1]

    return make
