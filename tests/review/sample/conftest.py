from tests.review.calibration.conftest import bank, labelled, member  # noqa: F401
