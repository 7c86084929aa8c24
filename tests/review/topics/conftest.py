from tests.similarity.embeddings.conftest import bank, extra

__all__ = ["bank", "extra"]
