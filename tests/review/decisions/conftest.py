import pytest

from tests.factories import DATIVE, add_section
from tests.review.labelling.conftest import desk_of, second  # noqa: F401


@pytest.fixture
def exercises(corpus):
    """A section that has not been analysed, whose first three exercises are variants."""
    return add_section(corpus, "Dativ", DATIVE)


@pytest.fixture
def member(editor):
    return editor.memberships.get()
