import pytest

from tests.factories import add_section, analyse
from tests.review.triage.steps import OTHERS, TRAINS


@pytest.fixture
def analysed(corpus):
    def add(lines, title="Dativ", **fields):
        exercises = add_section(corpus, title, [*lines, *OTHERS], **fields)
        analyse(corpus)
        return exercises[: len(lines)]

    return add


@pytest.fixture
def six(analysed):
    return analysed(TRAINS)
