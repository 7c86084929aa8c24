"""The fixed cast: a corpus with one member in each role, and an outsider."""

import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from corpus.models import Corpus, Member, Role
from tests.factories import DATIVE, add_section, analyse


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Each test process has a data folder of its own, so only on PostgreSQL does its database need another name."""
    if connection.vendor == "postgresql":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture
def owner(db):
    return User.objects.create_user("owner")


@pytest.fixture
def corpus(owner):
    return Corpus.start("Course", owner.pk)


@pytest.fixture
def join(corpus):
    def add(name, role):
        user = User.objects.create_user(name)
        Member.objects.create(corpus=corpus, user=user, role=role)
        return user

    return add


@pytest.fixture
def editor(join):
    return join("editor", Role.EDITOR)


@pytest.fixture
def reviewer(join):
    return join("reviewer", Role.REVIEWER)


@pytest.fixture
def viewer(join):
    return join("viewer", Role.VIEWER)


@pytest.fixture
def outsider(db):
    return User.objects.create_user("outsider")


@pytest.fixture
def client_of(db):
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def dative(corpus):
    """An analysed section whose first three exercises are a family."""
    exercises = add_section(corpus, "Dativ", DATIVE)
    analyse(corpus)
    return exercises


@pytest.fixture
def missing():
    """Skip for want of a real part, unless this run must have them all."""
    return pytest.fail if os.environ.get("DITTOGRAPH_TEST_NO_SKIP") else pytest.skip


@pytest.fixture
def at_once(transactional_db):
    """Run each call in a thread of its own, and so on a connection of its own."""

    def race(*calls):
        start = Barrier(len(calls))

        def run(call):
            start.wait()
            try:
                return call()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(calls)) as pool:
            return list(pool.map(run, calls))

    return race
