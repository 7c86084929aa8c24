from similarity.models.pairs import Family, Label, Pair, Ruling
from similarity.models.runs import Arrays, Profile, Result, Run

__all__ = ["Arrays", "Family", "Label", "Pair", "Profile", "Result", "Ruling", "Run"]
