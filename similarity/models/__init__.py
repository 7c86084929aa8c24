from similarity.models.pairs import Family, Kept, Label, Pair, Ruling
from similarity.models.runs import Arrays, Part, Profile, Ranking, Result, Run, Tagging

__all__ = [
    "Arrays",
    "Family",
    "Kept",
    "Label",
    "Pair",
    "Part",
    "Profile",
    "Ranking",
    "Result",
    "Ruling",
    "Run",
    "Tagging",
]
