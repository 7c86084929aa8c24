from similarity.models.corpus_families import Branch, CorpusFamily, Joining
from similarity.models.embeddings import Encoding, TopicIndex, Vector
from similarity.models.findings import Finding, FindingSearch
from similarity.models.pairs import Family, Pair
from similarity.models.runs import Arrays, CrossResult, Part, Profile, Result, Run, SectionResult, Tagging

__all__ = [
    "Arrays",
    "Branch",
    "CorpusFamily",
    "CrossResult",
    "Encoding",
    "Family",
    "Finding",
    "FindingSearch",
    "Joining",
    "Pair",
    "Part",
    "Profile",
    "Result",
    "Run",
    "SectionResult",
    "Tagging",
    "TopicIndex",
    "Vector",
]
