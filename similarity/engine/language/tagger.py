"""Texts through a spaCy pipeline, with only the components that tags need. Importing this module imports spaCy."""

import threading
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, get_model_meta
from thinc.api import use_ops

from corpus.plain_text import UNSPACED
from similarity.engine.arrays import offsets_of, run_starts
from similarity.engine.language.grammar import morph_bits, pos_code
from similarity.engine.language.pipelines import PIPELINES_HELD, damaged
from similarity.engine.language.tags import word_hash
from similarity.engine.threads import in_threads

# Characters that go through the network together: few enough to stay in the processor's cache.
_BATCH_LENGTH = 12_000
# The Japanese tokenizer refuses much more at once.
_PIECE_LENGTH = 8000
_OPERATORS = frozenset("-*/%&")

_loading = threading.Lock()


class Tagger:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        # The Japanese and Chinese tokenizers serve one thread at a time.
        self._tokenizer_lock = threading.Lock()

    def tag(self, texts: Sequence[str], advance: Callable[[int], None]) -> dict[str, np.ndarray]:
        """The `offsets` and token columns of Tags, for one text or more. `advance` hears how many more are done."""
        firsts = run_starts(offsets_of([len(text) for text in texts])[:-1] // _BATCH_LENGTH).tolist()
        batches = [texts[first:stop] for first, stop in zip(firsts, [*firsts[1:], len(texts)], strict=True)]
        tables = []
        for some in in_threads(self._tables, batches):
            tables += some
            advance(len(some))
        starts, lengths, forms, pos, morph = np.concatenate(tables).T
        strings = self._nlp.vocab.strings
        return {
            "offsets": offsets_of([len(table) for table in tables]),
            "starts": starts.astype(np.int32),
            "stops": (starts + lengths).astype(np.int32),
            "words": _mapped(forms, lambda form: word_hash(strings[form]), np.uint64),
            "is_word": _mapped(forms, lambda form: _is_word(strings[form]), np.bool_),
            "pos": _mapped(pos, lambda code: pos_code(POS_NAMES[code] or "X") if self._nlp.pipeline else 0, np.uint8),
            "morph": _mapped(morph, lambda key: morph_bits(strings[key]), np.uint64),
        }

    def _tables(self, texts: Sequence[str]) -> list[np.ndarray]:
        with self._tokenizer_lock:
            docs = [self._doc(text) for text in texts]
        tagged = self._nlp.pipe(docs, batch_size=len(docs))
        return [doc.to_array(["IDX", "LENGTH", "ORTH", "POS", "MORPH"]).reshape(-1, 5) for doc in tagged]

    def _doc(self, text: str) -> Doc:
        if len(text) <= _PIECE_LENGTH:
            return self._nlp.make_doc(text)
        pieces = [self._nlp.make_doc(text[at : at + _PIECE_LENGTH]) for at in range(0, len(text), _PIECE_LENGTH)]
        return Doc.from_docs(pieces, ensure_whitespace=False, exclude=["user_data"])  # type: ignore[call-arg]


def load(folder: Path | None) -> Tagger:
    """Without a folder, one that only splits a text into words."""
    with _loading:
        return _loaded(folder)


@lru_cache(PIPELINES_HELD)
def _loaded(folder: Path | None) -> Tagger:
    if folder is None:
        return Tagger(_splitter())
    try:
        return Tagger(_pipeline(folder))
    except (OSError, ValueError) as error:
        raise damaged(folder, error) from error


def _pipeline(folder: Path) -> Language:
    # NumPy's matrix product is twice as quick as the default one, and lets other threads run.
    with warnings.catch_warnings(), use_ops("numpy", use_blis=False):
        # The Russian pipeline was trained with an earlier spaCy.
        warnings.filterwarnings("ignore", r"\[W095\]")
        components = get_model_meta(folder)["components"]
        needed = {"tok2vec", *(["morphologizer"] if "morphologizer" in components else ["tagger", "attribute_ruler"])}
        nlp = spacy.load(folder, exclude=["vocab", *(name for name in components if name not in needed)])
        # The list of every string seen in training takes longer to read than the rest of the pipeline.
        nlp.vocab.from_disk(folder / "vocab", exclude=["strings"])
    return nlp


def _splitter() -> Language:
    """In a script without spaces, each character counts as a word."""
    nlp = spacy.blank("xx")
    marks = "".join(sign for sign in map(chr, range(0x0E00, 0x1800)) if unicodedata.category(sign)[0] == "M")
    between = f"(?:(?<=[{UNSPACED}])|(?=[{UNSPACED}]))(?![{marks}])"
    tokenizer: Any = nlp.tokenizer
    tokenizer.infix_finditer = compile_infix_regex([between, *(nlp.Defaults.infixes or ())]).finditer
    # Or a whole unspaced sentence with an address in it would be one word.
    tokenizer.url_match = None
    return nlp


def _mapped(keys: np.ndarray, convert: Callable[[int], int], dtype: type) -> np.ndarray:
    found, places = np.unique(keys, return_inverse=True)
    return np.array([convert(key) for key in found.tolist()], dtype)[places]


def _is_word(form: str) -> bool:
    """Digits and operators are words. Punctuation is not."""
    return form.isalnum() or form in _OPERATORS or any(unicodedata.category(sign)[0] in "LNS" for sign in form)
