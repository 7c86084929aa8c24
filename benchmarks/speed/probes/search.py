"""`find FILE` saves each English exercise's best score in another section. `check FILE` scores a sample exactly."""

import sys

import numpy as np
import orjson

from corpus.jobs import workers
from corpus.models import Corpus
from similarity import profiles
from similarity.engine.arrays import unpack
from similarity.engine.language.tags import Tags
from similarity.engine.scores.features import Features, Products, vectorise
from similarity.engine.scores.search import nearest_elsewhere
from similarity.engine.threads import in_threads, slices
from similarity.models import Arrays

SAMPLE = 5000
TOP_BUCKET = 0.75


def english(corpus: Corpus) -> tuple[Features, np.ndarray, list[str]]:
    """Features from the stored tags, with each row's section and digest."""
    stored = Arrays.objects.filter(result__current=True).exclude(result__section=None).order_by("pk")
    ids, parts = zip(
        *((unpack(ids), Tags.from_bytes(tags)) for ids, tags in stored.values_list("ids", "tags")), strict=True
    )
    tags = Tags.concat(parts)
    rows = np.flatnonzero(np.array(tags.languages) == "en")
    sections = np.repeat(np.arange(len(parts)), list(map(len, parts)))[rows]
    digests = np.concatenate([one["digests"] for one in ids])[rows].tolist()
    return vectorise(tags.take(rows), profiles.fitted(profiles.active(corpus))), sections, digests


def exact_best(features: Features, sections: np.ndarray, rows: np.ndarray) -> np.ndarray:
    products = Products(features.matrix[rows], features.postings)

    def best(tile: slice) -> np.ndarray:
        return (products.scores(tile) * (sections[rows[tile], None] != sections)).max(axis=1)

    return np.concatenate(list(in_threads(best, slices(len(rows), 100))))


def main(step: str, path: str) -> None:
    workers.tune_process()
    corpus = Corpus.objects.get()
    features, sections, digests = english(corpus)
    if step == "find":
        np.save(path, nearest_elsewhere(features, sections, digests)[1][:, 0])
        return
    rows = np.random.default_rng(0).permutation(len(features))[:SAMPLE]
    exact = exact_best(features, sections, rows)
    # Another neighbour with the same score is as good.
    found = np.load(path)[rows] >= exact - 1e-5
    cuts = TOP_BUCKET, corpus.threshold
    print(orjson.dumps([[cut, int(found[exact >= cut].sum()), int((exact >= cut).sum())] for cut in cuts]).decode())


main(*sys.argv[1:])
