from tests.review.triage.conftest import analysed, six

__all__ = ["analysed", "six"]
