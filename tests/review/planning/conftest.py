import pytest

from review.transfer.demo import load_demo
from tests.factories import analyse


@pytest.fixture
def demo(owner):
    corpus = load_demo(owner)
    analyse(corpus)
    return corpus
