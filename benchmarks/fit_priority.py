"""Fit the pair model on graded pairs, and measure it on pairs that it has not seen.

    python -m benchmarks.fit_priority [--write] [FOLDER...]

Each folder holds exercises.jsonl and pairs.jsonl. Only --write replaces the shipped coefficients.
The pairs in labelled/held-out are only ever scored.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.special import expit
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold

from benchmarks.graded import HELD_OUT_FOLDER, Bank, folder_bank, own_bank
from similarity.engine.pairs.comparison import Comparisons
from similarity.engine.pairs.kinds import DEFAULT_PROTECTED, Difference
from similarity.engine.pairs.priority import SHIPPED_PATH, PairModel
from similarity.engine.pairs.signals import SIGNALS

SPREAD = 1.0
FOLDS = 5
SHUFFLES = 10
RESAMPLES = 1000
THRESHOLD = 0.5


def fitted(signals: np.ndarray, redundant: np.ndarray, sources: np.ndarray) -> PairModel:
    """No coefficient is negative, so more agreement never lowers a pair.

    Each source has an intercept of its own during the fit, or the signals would be spent on telling sources apart.
    """
    members = sources[:, None] == np.unique(sources)
    design = np.column_stack([signals, members, np.ones(len(signals))])
    stiffness = np.append(np.full(design.shape[1] - 1, SPREAD**-2), 0)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        logits = design @ values
        cost = np.sum(np.logaddexp(0, logits) - redundant * logits) + stiffness @ values**2 / 2
        return cost, design.T @ (expit(logits) - redundant) + stiffness * values

    bounds = [(0, None)] * len(SIGNALS) + [(None, None)] * (members.shape[1] + 1)
    values = minimize(loss, np.zeros(design.shape[1]), jac=True, bounds=bounds).x.round(3).tolist()
    return PairModel(SIGNALS, tuple(values[: len(SIGNALS)]), values[-1])


def groups_of(bank: Bank) -> list[str]:
    """One name for all pairs that are linked through their sections."""
    names, sections = np.unique(bank.sections, return_inverse=True)
    a, b = sections[[pair.a for pair in bank.pairs]], sections[[pair.b for pair in bank.pairs]]
    _, groups = connected_components(coo_matrix((np.ones(len(a)), (a, b)), (len(names), len(names))), directed=False)
    return [f"{bank.name} {group}" for group in groups[a]]


def show_head(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n{'|---' * len(titles)}|")


def show_held_out(bank: Bank, compared: Comparisons, model: PairModel) -> None:
    redundant, sources = (
        np.array([pair.redundant for pair in bank.pairs]),
        np.array([pair.source for pair in bank.pairs]),
    )
    priorities = model.priority(compared.signals)
    scorers = compared.signals[:, SIGNALS.index("words")], compared.score, priorities
    show_head("held out", "pairs", "redundant", "words", "score", "priority")
    for name, rows in {**{source: sources == source for source in np.unique(sources)}, "pooled": sources != ""}.items():
        show_row(name, redundant[rows], [average_precision_score(redundant[rows], one[rows]) for one in scorers])
    groups = np.array(groups_of(bank))
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    draws = np.random.default_rng(0).integers(len(members), size=(RESAMPLES, len(members)))
    samples = (np.concatenate([members[group] for group in draw]) for draw in draws)
    low, high = np.quantile(
        [average_precision_score(redundant[rows], priorities[rows]) for rows in samples], [0.025, 0.975]
    )
    print(f"\n95% interval of the pooled priority, by resampling groups: {low:.3f} to {high:.3f}")


def show_row(name: str, redundant: np.ndarray, values: list[float]) -> None:
    print(f"| {name} | {len(redundant)} | {redundant.sum()} |", " | ".join(f"{value:.3f}" for value in values), "|")


def show_protection(banks: list[Bank], compared: list[Comparisons]) -> None:
    """Among the pairs that score high enough to be in one family."""
    show_head("protected", "not redundant", "of those, same answers", "redundant", "of those, same answers")
    for bank, one in zip(banks, compared, strict=True):
        redundant, reached = np.array([pair.redundant for pair in bank.pairs]), one.score >= THRESHOLD
        held, same = one.differences & int(DEFAULT_PROTECTED) > 0, one.differences & int(Difference.ANSWER) == 0
        columns = (held[reached & rows] for rows in (~redundant, ~redundant & same, redundant, redundant & same))
        print(f"| {bank.name} |", " | ".join(f"{some.sum()} of {len(some)}" for some in columns), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    parser.add_argument("--write", action="store_true", help="replace the shipped coefficients")
    arguments = parser.parse_args()
    try:
        banks = [own_bank(), *map(folder_bank, arguments.folders)]
    except OSError as error:
        parser.error(str(error))
    compared = [bank.compared() for bank in banks]
    pairs = [pair for bank in banks for pair in bank.pairs]
    signals = np.vstack([one.signals for one in compared])
    scores = np.concatenate([one.score for one in compared])
    redundant, sources = np.array([pair.redundant for pair in pairs]), np.array([pair.source for pair in pairs])
    groups = [group for bank in banks for group in groups_of(bank)]

    def predicted(tests: list[np.ndarray]) -> np.ndarray:
        priorities = np.zeros(len(pairs))
        for test in tests:
            model = fitted(*(np.delete(column, test, axis=0) for column in (signals, redundant, sources)))
            priorities[test] = model.priority(signals[test])
        return priorities

    splitters = (GroupKFold(FOLDS, shuffle=True, random_state=seed) for seed in range(SHUFFLES))
    left_out = predicted([np.flatnonzero(sources == source) for source in np.unique(sources)])
    scorers = {
        "words": [signals[:, SIGNALS.index("words")]],
        "score": [scores],
        "grouped CV": [predicted([test for _, test in one.split(signals, groups=groups)]) for one in splitters],
        "source left out": [left_out],
    }

    def precisions(rows: np.ndarray) -> list[float]:
        return [
            np.mean([average_precision_score(redundant[rows], run[rows]) for run in runs]) for runs in scorers.values()
        ]

    show_head("average precision", "pairs", "redundant", *scorers)
    by_source = {source: precisions(sources == source) for source in dict.fromkeys(sources)}
    for source, values in by_source.items():
        show_row(source, redundant[sources == source], values)
    show_row("mean of the sources", redundant, np.mean(list(by_source.values()), axis=0))
    bank_of = np.repeat(np.arange(len(banks)), [len(bank.pairs) for bank in banks])
    for place, bank in enumerate(banks):
        show_row(f"{bank.name}, pooled", redundant[bank_of == place], precisions(bank_of == place))

    model = fitted(signals, redundant, sources)
    unseen = own_bank(HELD_OUT_FOLDER, "held out")
    unseen_compared = unseen.compared()
    show_held_out(unseen, unseen_compared, model)
    show_protection([*banks, unseen], [*compared, unseen_compared])
    print(f"\n{model.to_json()}")
    if arguments.write:
        SHIPPED_PATH.write_text(model.to_json() + "\n")


if __name__ == "__main__":
    main()
