from tests.review.transfer.conftest import bank

__all__ = ["bank"]
