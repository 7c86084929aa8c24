import os

import pytest

from similarity import embeddings
from similarity.embeddings import topic_index
from tests.factories import add_section

BANK = [
    "Wir fliegen im Sommer mit [dem] Flugzeug nach Spanien.",
    "Zum Abendessen [kocht] sie eine Suppe mit Kartoffeln.",
    "Der Hund [jagt] die Katze durch den Garten.",
    "Er [spielt] seit Jahren Geige im Orchester.",
    "Der Hund jagt [die] Katze durch den Garten.",
]


@pytest.fixture
def extra():
    """The default install is tested without the extra, so only a run that is meant to have it may not skip."""
    if not embeddings.is_available():
        (pytest.fail if os.environ.get("DITTOGRAPH_TEST_EMBEDDINGS") else pytest.skip)(embeddings.HOW_TO_INSTALL)


@pytest.fixture
def bank(extra, corpus):
    exercises = add_section(corpus, "Alltag", BANK)
    topic_index.build(corpus)
    return exercises
