import pytest

from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import SHOPPING, WEATHER


@pytest.fixture
def mixed(corpus):
    """An analysed section of thirteen that opens with three near copies."""
    exercises = add_section(corpus, "Gemischt", [*DATIVE, *WEATHER[:4], *SHOPPING[:3]])
    analyse(corpus)
    return exercises
