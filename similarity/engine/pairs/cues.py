"""What a learner does to a given word to get the answer: `kaufen` to `kaufte` is the step from `kochen` to `kochte`."""

import re

from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.process import extractOne

from corpus.content import Content, normalise

_BRACKETED = re.compile(r"\(([^()]*)\)")
_WORD = re.compile(r"[^\W\d_]{2,}")
_PROMPT_WORDS = 6
_LEAST_LIKENESS = 0.5


def cue_words(content: Content) -> list[str]:
    """The words that an answer may be made from: those of the hints, or of a bare prompt such as `city → ___`."""
    text = content.text
    hints = [content.hint, *(gap.hint for gap in content.gaps), *(_BRACKETED.findall(text) if "(" in text else ())]
    if any(hints):
        text = " ".join(hints)
    elif text.endswith((".", "!", "?")) or text.count(" ") > _PROMPT_WORDS:
        return []
    return _WORD.findall(normalise(text).lower())


def step(cues: list[str], word: str) -> tuple[str, ...] | None:
    """The letters that change in the likeliest cue to give the word. None where no cue is like it."""
    found = extractOne(word, cues, scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS)
    if not found:
        return None
    cue = found[0]
    edits = (edit for edit in Levenshtein.opcodes(cue, word) if edit.tag != "equal")
    return tuple(f"{cue[edit.src_start : edit.src_end]}>{word[edit.dest_start : edit.dest_end]}" for edit in edits)
