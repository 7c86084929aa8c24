from similarity.models.corpus_families import Branch, CorpusFamily, Joining
from similarity.models.embeddings import Encoding, TopicIndex, Vector
from similarity.models.evidence import Evidence
from similarity.models.pairs import Family, Kept, Label, Pair, Ruling
from similarity.models.runs import Arrays, CrossResult, Part, Profile, Ranking, Result, Run, SectionResult, Tagging

__all__ = [
    "Arrays",
    "Branch",
    "CorpusFamily",
    "CrossResult",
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
    "SectionResult",
    "Tagging",
    "TopicIndex",
    "Vector",
]
