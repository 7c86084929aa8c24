from similarity.models.embeddings import Encoding, TopicIndex, Vector
from similarity.models.evidence import Evidence
from similarity.models.joining import Branch, Joining, WideFamily
from similarity.models.pairs import Family, Kept, Label, Pair, Ruling
from similarity.models.runs import Arrays, Part, Profile, Ranking, Result, Run, Tagging

__all__ = [
    "Arrays",
    "Branch",
    "Encoding",
    "Evidence",
    "Family",
    "Joining",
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
    "TopicIndex",
    "Vector",
    "WideFamily",
]
