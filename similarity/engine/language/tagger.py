"""A spaCy pipeline's own tokenizer and layers, run on arrays. Importing this module imports spaCy.

The tags are those of `nlp(text)` without the parser. The work is less: each distinct word is embedded once, each
distinct window goes through a layer once, and no Doc is made for a text.
"""

import math
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.attrs import IS_SPACE, LOWER, MORPH, NORM, ORTH, POS, PREFIX, SHAPE, SPACY, SUFFIX, TAG
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.tokens import Doc
from thinc.api import NumpyOps

from similarity.engine.arrays import distinct, owners, run_starts
from similarity.engine.language.grammar import morph_bits, pos_code
from similarity.engine.language.pipelines import damaged
from similarity.engine.language.tokenising import Split, Tokenised
from similarity.engine.threads import in_threads, slices

_UNUSED = ["parser", "senter", "ner", "lemmatizer", "trainable_lemmatizer", "vocab"]
_LEXICAL = (NORM, PREFIX, SUFFIX, SHAPE, LOWER, IS_SPACE)
_BATCH_TOKENS = 30_000
# Rows per product: few enough to stay in the processor's cache.
_BLOCK = 768
# BLAS rounds differently in its kernels for few or leftover rows, which would let a tag depend on its batch.
_BLOCK_STEP = 48

_loading = threading.Lock()
_loaded: dict[Path, "Tagger"] = {}


def load(folder: Path) -> "Tagger":
    with _loading:
        if folder not in _loaded:
            try:
                _loaded[folder] = Tagger(folder)
            except (OSError, ValueError) as error:
                raise damaged(folder, error) from error
        return _loaded[folder]


class _PredictingOps(NumpyOps):
    def maxout(self, X: Any) -> Any:
        """Which piece won matters only in training, and finding out takes longer than the maximum itself."""
        best = np.maximum(X[..., 0], X[..., 1])
        for piece in range(2, X.shape[-1]):
            np.maximum(best, X[..., piece], out=best)
        return best, None


class Tagger:
    def __init__(self, folder: Path) -> None:
        nlp: Any = spacy.load(folder, exclude=_UNUSED)
        # The list of every string seen in training takes longer to read than the rest of the pipeline.
        nlp.vocab.from_disk(folder / "vocab", exclude=["strings"])
        getters = nlp.vocab.lex_attr_getters
        nlp.vocab.lex_attr_getters = {attribute: getters[attribute] for attribute in _LEXICAL}
        # A run of letters has no affix to split off, so it can skip the tokenizer's long patterns.
        whole = nlp.tokenizer.token_match or (lambda _: False)
        nlp.tokenizer.token_match = lambda chunk: chunk.isalpha() or whole(chunk)

        self._nlp = nlp
        self._vocabulary_lock = threading.Lock()
        self._reads_morphology = "morphologizer" in nlp.pipe_names
        head = nlp.get_pipe("morphologizer" if self._reads_morphology else "tagger")
        self._labels = head.labels
        self._output = head.model.get_ref("softmax")
        tok2vec = nlp.get_pipe("tok2vec").model
        self._embed = tok2vec.get_ref("embed")
        windows = [node for node in tok2vec.get_ref("encode").walk(order="dfs_pre") if node.name.startswith("residual")]
        # Each is residual(expand_window >> maxout >> layernorm). The windows are gathered in `_encode`.
        self._layers = [node.layers[0].layers[1] for node in windows if len(node.layers) == 1]
        ops = _PredictingOps(use_blis=False)
        for node in (*tok2vec.walk(), self._output):
            node.ops = ops

    def split(self, chunks: list[str]) -> Split:
        with self._vocabulary_lock:
            doc = self._nlp.tokenizer(" ".join(chunks) + " " * bool(chunks))
            columns = doc.to_array([ORTH, NORM, SPACY]).reshape(-1, 3)
            strings = self._nlp.vocab.strings
            forms = [strings[orth] for orth in columns[:, 0].tolist()]
        return Split(forms, columns[:, 1], np.append(0, np.flatnonzero(columns[:, 2]) + 1))

    def predict(self, tokens: Tokenised, advance: Callable[[int], None]) -> tuple[np.ndarray, np.ndarray]:
        """Each token's part of speech and morphology. `advance` hears how many more texts are done."""
        if not len(tokens.kinds):
            advance(len(tokens.offsets) - 1)
            return np.zeros(0, np.uint8), np.zeros(0, np.uint64)
        words, word_of = distinct(tokens.kinds * 2 + tokens.spaced)
        vectors = self._embedded(tokens, words)
        # An even number of equal batches, so that no core waits for the other.
        count = 2 * math.ceil(len(tokens.kinds) / (2 * _BATCH_TOKENS)) if len(tokens.kinds) > _BLOCK else 1
        edges = np.append(run_starts(tokens.offsets[:-1] * count // len(tokens.kinds)), len(tokens.offsets) - 1)
        batches = [tokens.offsets[first : last + 1] for first, last in zip(edges[:-1], edges[1:], strict=True)]

        def classify(offsets: np.ndarray) -> np.ndarray:
            return self._classified(vectors, word_of[offsets[0] : offsets[-1]], offsets - offsets[0])

        labels = []
        for offsets, some in zip(batches, in_threads(classify, batches), strict=True):
            labels.append(some)
            advance(len(offsets) - 1)
        return self._decoded(tokens, np.concatenate(labels))

    def _doc(self, tokens: Tokenised, kinds: np.ndarray, spaces: list[bool] | None = None) -> Doc:
        doc = Doc(self._nlp.vocab, [tokens.forms[kind] for kind in kinds.tolist()], spaces)
        return doc.from_array([NORM], tokens.norms[kinds])

    def _embedded(self, tokens: Tokenised, words: np.ndarray) -> np.ndarray:
        """A vector for each word, then one of zeros for the padding between texts."""

        def embed(some: np.ndarray) -> np.ndarray:
            return self._embed.predict([self._doc(tokens, some // 2, (some % 2 == 1).tolist())])[0]

        with self._vocabulary_lock:
            vectors = _in_blocks(embed, words)
        return np.vstack([vectors, np.zeros_like(vectors[:1])])

    def _classified(self, vectors: np.ndarray, words: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        if not len(words):
            return np.zeros(0, np.int64)
        depth = len(self._layers)
        places = np.arange(len(words)) + depth * (owners(offsets) + 1)
        states = np.full(len(words) + depth * len(offsets), len(vectors) - 1)
        states[places] = words
        for done, layer in enumerate(self._layers, 1):
            # Padding is computed only as far out as the remaining layers can see.
            needed = np.zeros(len(states), bool)
            for step in range(done - depth, depth - done + 1):
                needed[places + step] = True
            centres = np.flatnonzero(needed)
            vectors, states[centres] = _encode(layer, vectors, states[centres[:, None] + (-1, 0, 1)])
        weights, bias = self._output.get_param("W"), self._output.get_param("b")
        return _in_blocks(lambda some: self._output.ops.affine(some, weights, bias).argmax(1), vectors)[states[places]]

    def _decoded(self, tokens: Tokenised, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self._reads_morphology:
            # Only those that occur: reading all of them would be most of the work for one draft.
            occurring, places = distinct(labels)
            features = [self._labels[label] for label in occurring.tolist()]
            parts = [dict(item.split("=") for item in label.split("|") if "=" in item) for label in features]
            names = [part.get("POS", "X") for part in parts]
        else:
            pairs, places = distinct(tokens.kinds * len(self._labels) + labels)
            names, features = self._ruled(tokens, *np.divmod(pairs, len(self._labels)))
        pos = np.array([pos_code(name) for name in names], np.uint8)
        return pos[places], np.array([morph_bits(some) for some in features], np.uint64)[places]

    def _ruled(self, tokens: Tokenised, kinds: np.ndarray, labels: np.ndarray) -> tuple[list[str], list[str]]:
        """English gets both from the attribute ruler, whose rules for them look at one word and its tag."""
        with self._vocabulary_lock:
            strings = self._nlp.vocab.strings
            tags = np.array([strings.add(label) for label in self._labels], np.uint64)
            doc = self._nlp.get_pipe("attribute_ruler")(self._doc(tokens, kinds).from_array([TAG], tags[labels]))
            pos, morph = doc.to_array([POS, MORPH]).T.tolist()
            return [POS_NAMES[code] for code in pos], [strings[code] for code in morph]


def _encode(layer: Any, vectors: np.ndarray, windows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One residual layer over windows of three rows of `vectors`: the new vectors, and each window's row in them."""
    _, pairs = distinct(windows[:, 0] * len(vectors) + windows[:, 1])
    found, rows = distinct(pairs.astype(np.int64) * len(vectors) + windows[:, 2])
    unique = np.empty((len(found), 3), np.int64)
    unique[rows] = windows

    def apply(some: np.ndarray) -> np.ndarray:
        gathered = vectors.take(some, axis=0)
        return layer.predict(gathered.reshape(len(some), -1)) + gathered[:, 1]

    return _in_blocks(apply, unique), rows


def _in_blocks(apply: Callable[[np.ndarray], np.ndarray], rows: np.ndarray) -> np.ndarray:
    results = []
    for block in slices(len(rows), _BLOCK):
        some = rows[block]
        spare = -len(some) % _BLOCK_STEP
        results.append(apply(np.concatenate([some, some[:1].repeat(spare, axis=0)]) if spare else some)[: len(some)])
    return np.concatenate(results)
