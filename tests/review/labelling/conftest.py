import pytest

from corpus.models import Role
from tests.factories import add_section, analyse
from tests.review.labelling.banks import FAMILIES, Desk


@pytest.fixture
def families(corpus):
    exercises = add_section(corpus, "Gemischt", FAMILIES)
    analyse(corpus)
    return exercises


@pytest.fixture
def second(join):
    return join("second", Role.REVIEWER)


@pytest.fixture
def desk_of(client_of, corpus):
    return lambda user: Desk(client_of(user), corpus)
