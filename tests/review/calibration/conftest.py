import pytest

from review.calibration import thresholds
from tests.factories import analyse
from tests.review.calibration.bank import add_bank, label_sample


@pytest.fixture
def member(corpus, owner):
    return corpus.members.get(user=owner)


@pytest.fixture
def bank(corpus):
    return add_bank(corpus)


@pytest.fixture
def labelled(corpus, owner, bank):
    return label_sample(corpus, owner)


@pytest.fixture
def measured(corpus, member, labelled):
    action = thresholds.apply_recommended(member, 0.9)
    analyse(corpus)
    return action
