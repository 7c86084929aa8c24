import pytest

from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import SHOPPING, WEATHER


@pytest.fixture
def course(corpus):
    sections = {"Dativ": DATIVE, "Wetter": WEATHER, "Einkaufen": SHOPPING}
    exercises = [add_section(corpus, title, lines) for title, lines in sections.items()]
    analyse(corpus)
    return exercises
