from review.models.history import Action
from review.models.verdicts import Verdict

__all__ = ["Action", "Verdict"]
