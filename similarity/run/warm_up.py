"""Loading all that a run needs before the first edit asks for it."""

import logging
from importlib import import_module
from itertools import chain

from django.db import connection

from corpus.content import Content, Gap
from similarity.engine.findings import Bank
from similarity.engine.language.pipelines import PIPELINES_HELD
from similarity.engine.scores.features import vectorise
from similarity.engine.scores.profile import fit
from similarity.engine.scores.sections import score_section
from similarity.models import Profile
from similarity.run.tag import tag_contents

logger = logging.getLogger(__name__)


def warm_up() -> None:
    """In a thread of its own. It searches and scores two exercises in each of the languages that were fitted last."""
    try:
        import_module("similarity.run.analysis")
        in_use = Profile.objects.filter(state=Profile.State.ACTIVE).order_by("-pk").values_list("pipelines", flat=True)
        for language in list(dict.fromkeys(chain.from_iterable(in_use)))[:PIPELINES_HELD]:
            sums = [Content(f"{n} + 1 = ___", (Gap(str(n + 1)),), language) for n in (1, 2)]
            Bank(sums).findings()
            tags = tag_contents(sums, frozenset())
            score_section(vectorise(tags, fit(tags, frozenset())), tags.texts)
    except Exception as error:  # The job that meets it too will tell people.
        logger.warning("The pipelines could not be loaded ahead of time: %s", error)
    finally:
        connection.close()
