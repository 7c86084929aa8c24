import pytest

from tests.review.transfer.banks import Bank


@pytest.fixture
def bank(corpus, owner):
    return Bank(corpus, owner)
