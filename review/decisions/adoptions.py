"""Putting the profile that an owner chose to use, or the one before it when the choice is undone."""

from corpus.errors import Refused
from review.models import Adoption
from similarity import profiles
from similarity.engine.scores import profile as engine
from similarity.runs import queue_run


def switch(adoption: Adoption) -> None:
    """The fit gets a new number either way, so that no score is ever taken for another profile's."""
    corpus = adoption.corpus
    old, new = (adoption.after, adoption.before) if adoption.withdrawn else (adoption.before, adoption.after)
    present, latest = profiles.target(corpus), profiles.latest(corpus)
    assert present and latest
    if profiles.fitted(present).to_bytes() != bytes(old):
        raise Refused("This cannot be undone, because the corpus has had new scores since.")
    # It counts as fitted to what the latest fit saw, or the next run would refit and overturn the choice.
    profiles.adopt(profiles.propose(corpus, engine.Profile.from_bytes(new), latest.size, latest.last_revision))
    queue_run(corpus)
