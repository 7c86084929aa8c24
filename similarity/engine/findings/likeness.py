"""Whether two statements with different words are a variant, a reuse or only practice."""

import numpy as np

from similarity.engine.findings.kinds import FindingKind, Link
from similarity.engine.findings.signals import SIGNALS, measure
from similarity.engine.findings.table import Table


def links_between(first: Table, a: np.ndarray, second: Table, b: np.ndarray) -> list[Link]:
    signals = measure(first, a, second, b)
    same = signals["a_dice"] > 0.5
    likelihood = signals["g_shared"] * same + signals["shared"] * (signals["gives_away"] > 0.5) * ~same
    values = np.column_stack([signals.get(name, likelihood) for name in SIGNALS])
    return [
        Link(
            int(first.owners[a[row]]),
            int(second.owners[b[row]]),
            FindingKind.VARIANT if same[row] else FindingKind.REUSE,
            "Only a word or two differ, and the answer is the same." if same[row] else "One gives the other away.",
            float(likelihood[row]),
            tuple(values[row].tolist()),
        )
        for row in np.flatnonzero(likelihood >= 0.7)
    ]
