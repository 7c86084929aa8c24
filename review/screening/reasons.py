"""Why a draft passed or failed, in words."""

from corpus.wording import quoted
from review.screening.judging import Judgement, Limit, Rival
from similarity.engine.pairs.kinds import Kind


def reason(judgement: Judgement, limit: Limit) -> str:
    if not (decisive := judgement.decisive):
        return "Nothing to compare it with: no exercise or earlier draft in its language shares anything with it."
    comparison = decisive.comparison
    other = f"draft {decisive.place + 1}" if isinstance(decisive, Rival) else quoted(decisive.exercise.content)
    if comparison.kind == Kind.EXACT and not judgement.passed:
        return f"An exact copy of {other}."
    if not judgement.passed:
        verdict = f"Too close to {other}."
    elif comparison.kind == Kind.CONTRAST:
        verdict = f"A contrast with {other}, which never fails."
    elif limit.fails(comparison):
        verdict = f"Close to {other}, which failed and so is no rival."
    elif comparison.kind == Kind.CONFLICT:
        verdict = f"Under the limit, but check its answer against {other}."
    else:
        verdict = f"Under the limit of {limit.score:.2f}, nearest to {other}."
    return " ".join([verdict, *judgement.evidence])
