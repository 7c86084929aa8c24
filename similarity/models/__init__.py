from similarity.models.evidence import Evidence
from similarity.models.pairs import Family, Kept, Label, Pair, Ruling
from similarity.models.runs import Arrays, Part, Profile, Ranking, Result, Run, Tagging

__all__ = [
    "Arrays",
    "Evidence",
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
