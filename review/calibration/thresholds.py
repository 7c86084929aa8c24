from corpus.models import Corpus
from similarity import evidence


def is_measured(corpus: Corpus) -> bool:
    """Whether the threshold in use was recommended from labels, and has not been overruled since."""
    return evidence.measured(corpus) is not None
