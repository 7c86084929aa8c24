"""The sentence encoder: finding its files, and turning exercises and topics into unit vectors."""

import hashlib
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from filelock import FileLock

from corpus.content import Content
from corpus.errors import Refused
from similarity.engine.arrays import offsets_of
from similarity.engine.language.scored_text import prepare

HOW_TO_INSTALL = 'This needs the embeddings extra. In the clone, run `.venv/bin/pip install -e ".[embeddings]"`.'
# Stored with the vectors. Give it a new name whenever `text_of` or `Encoder.encode` would give other values.
PREPROCESSING = "filled-60-words-2"
# The default model reads 128 tokens and drops the rest, so a passage is the mean of its stretches.
_STRETCH_WORDS = 60
# The weights as safetensors, which run no code, and the small files that describe the model.
_FILES = ("*.json", "*.txt", "*.model", "*.safetensors")
_OTHER_RUNTIMES = ("onnx/*", "openvino/*")
_loading = threading.Lock()


@dataclass(frozen=True, eq=False)
class Encoder:
    name: str
    revision: str
    model: Any
    # The tokenizer refuses a second thread.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each of one or more texts."""
        stretches = [_stretches(text) for text in texts]
        with self.lock:
            flat = [one for some in stretches for one in some]
            vectors = self.model.encode(flat, normalize_embeddings=True, show_progress_bar=False)
        sums = np.add.reduceat(vectors, offsets_of(list(map(len, stretches)))[:-1])
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def is_available() -> bool:
    return find_spec("sentence_transformers") is not None


def require() -> None:
    if not is_available():
        raise Refused(HOW_TO_INSTALL)


def load() -> Encoder:
    """The model that the setting names. The first call in a process takes seconds, and may download it."""
    require()
    with _loading:
        return _load(settings.EMBEDDING_MODEL)


def text_of(content: Content) -> str:
    return prepare(content).text


def pair_scores(contents_a: Sequence[Content], contents_b: Sequence[Content]) -> np.ndarray:
    """The cosine of each pair's sentences, with their answers filled in."""
    texts = [text_of(content) for pair in zip(contents_a, contents_b, strict=True) for content in pair]
    if not texts:
        return np.zeros(0, np.float32)
    rows = {text: row for row, text in enumerate(sorted(set(texts)))}
    vectors = load().encode(list(rows))[[rows[text] for text in texts]]
    return (vectors[::2] * vectors[1::2]).sum(axis=1).clip(-1, 1)


@lru_cache(maxsize=1)
def _load(name: str) -> Encoder:
    try:
        folder = Path(name) if Path(name).is_dir() else _downloaded(name)
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

        logging.disable_progress_bar()
        model = SentenceTransformer(
            str(folder), device="cpu", local_files_only=True, model_kwargs={"use_safetensors": True}
        )
    except Exception as error:  # The hub's client and the loaders each have errors of their own.
        raise Refused(
            f"The embedding model “{name}” could not be loaded: {str(error).strip().partition(chr(10))[0]} "
            "Check the connection, or name a model or a folder in DITTOGRAPH_EMBEDDING_MODEL."
        ) from error
    return Encoder(name, _revision(folder), model)


def _downloaded(name: str) -> Path:
    """Once it is whole it is never fetched again, so a change on the hub changes nothing here."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils import validate_repo_id

    repository, _, revision = name.partition("@")
    validate_repo_id(repository)
    folder = settings.CACHE_DIR / "encoders" / name.replace("/", "--")
    whole = folder / ".whole"
    if not whole.exists():
        with FileLock(f"{folder}.lock"):
            snapshot_download(
                repository,
                revision=revision or None,
                local_dir=folder,
                allow_patterns=list(_FILES),
                ignore_patterns=list(_OTHER_RUNTIMES),
            )
            whole.touch()
    return folder


def _revision(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path.relative_to(folder) for pattern in _FILES for path in folder.rglob(pattern)):
        if not path.parts[0].startswith("."):
            with (folder / path).open("rb") as file:
                digest.update(path.as_posix().encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _stretches(text: str) -> list[str]:
    if len(words := text.split()) <= _STRETCH_WORDS:
        return [text]
    size = math.ceil(len(words) / math.ceil(len(words) / _STRETCH_WORDS))
    return [" ".join(words[start : start + size]) for start in range(0, len(words), size)]
