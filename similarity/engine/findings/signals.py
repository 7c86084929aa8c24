"""What a teacher would notice about two statements, as numbers."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from similarity.engine.findings.table import ASKED, GIVEN, Table

SIGNALS = (
    "letters",
    "word_order",
    "shared",
    "contained",
    "rare_words",
    "swapped",
    "added",
    "same_answer",
    "rare_answer",
    "gives_away",
    "both_give_away",
    "same_question",
)


def measure(first: Table, a: np.ndarray, second: Table, b: np.ndarray) -> dict[str, np.ndarray]:
    """Each signal for row `a` of the first table beside row `b` of the second."""
    both = first.marks[a] + second.marks[b] * 4
    own, other = both.data & 3, both.data >> 2
    pairs = np.repeat(np.arange(len(a)), np.diff(both.indptr))
    # For each pair, the sum over its stems for each way in which the two can have a stem.
    weights, sizes = (
        np.bincount(pairs * 16 + both.data, values, len(a) * 16).reshape(-1, 16)
        for values in (first.vocabulary.weights(both.indices), first.vocabulary.sizes(both.indices))
    )
    own, other = np.arange(16) & 3, np.arange(16) >> 2

    def w(mask):
        return weights @ mask

    out = {}
    shared = w((own > 0) & (other > 0))
    ta, tb = w(own > 0), w(other > 0)
    out["shared"] = 2 * shared / np.maximum(ta + tb, 1e-6)
    out["contained"] = shared / np.maximum(np.minimum(ta, tb), 1e-6)
    gs = w((own & GIVEN > 0) & (other & GIVEN > 0))
    ga, gb = w(own & GIVEN > 0), w(other & GIVEN > 0)
    out["g_shared"] = 2 * gs / np.maximum(ga + gb, 1e-6)
    out["g_contained"] = gs / np.maximum(np.minimum(ga, gb), 1e-6)
    out["rare_words"] = np.log1p(gs)
    out["mass"] = np.log1p(shared)
    ua, ub = sizes @ ((own > 0) & (other == 0)), sizes @ ((other > 0) & (own == 0))
    out["swapped"], out["added"] = np.minimum(ua, ub), np.abs(ua - ub)
    out["kept"] = sizes @ ((own > 0) & (other > 0))
    wa, wb = ta - shared, tb - shared
    out["w_swapped"], out["w_added"] = np.minimum(wa, wb), np.abs(wa - wb)
    aa, ab = w(own & ASKED > 0), w(other & ASKED > 0)
    sa = w((own & ASKED > 0) & (other & ASKED > 0))
    out["a_dice"] = 2 * sa / np.maximum(aa + ab, 1e-6)
    out["a_contained"] = sa / np.maximum(np.minimum(aa, ab), 1e-6)
    out["a_equal"] = (first.answers[a] == second.answers[b]).astype(float)
    out["a_letters"] = _likeness(first.answers[a], second.answers[b])
    out["a_weight"] = sa
    out["a_count"] = np.array([first.vocabulary.answers[x] for x in first.answers[a]], dtype=float)
    away = [
        np.where(aa > 0, w((own & ASKED > 0) & (other & GIVEN > 0)) / np.maximum(aa, 1e-6), np.nan),
        np.where(ab > 0, w((other & ASKED > 0) & (own & GIVEN > 0)) / np.maximum(ab, 1e-6), np.nan),
    ]
    out["gives_away"] = np.nan_to_num(np.fmax(*away))
    out["both_give_away"] = np.nan_to_num(np.fmin(*away))
    out["unasked"] = (aa == 0) * 1.0 + (ab == 0)
    out["letters"] = _likeness(first.texts[a], second.texts[b])
    out["word_order"] = _likeness(first.sequences[a], second.sequences[b])
    out["same_question"] = _likeness(first.questions[a], second.questions[b])
    out["problem"] = ((first.calculations[a] > 0) & (second.calculations[b] > 0)) * 1.0
    out["calculation"] = (first.calculations[a] & second.calculations[b] > 0) * 1.0
    return out


def _likeness(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return cpdist(first, second, scorer=Indel.normalized_similarity)
