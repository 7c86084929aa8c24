"""Why a draft fails, is left unticked or passes, in words."""

from corpus.wording import quoted
from review.screening.judgements import Judgement
from review.screening.neighbours import Neighbours
from similarity.engine.findings import FindingKind

_OPENINGS = {
    FindingKind.CONFLICT: "It conflicts with",
    FindingKind.DUPLICATE: "A duplicate of",
    FindingKind.VARIANT: "A variant of",
    FindingKind.REUSE: "It reuses",
}


def reason(judgement: Judgement, near: Neighbours) -> str:
    kin = near.kin if near.kin and near.kin.is_fed and judgement.ticked else None
    note = f" It adds to a family that has {len(kin.family.members):,} already: {kin.family.summary}." if kin else ""
    if not judgement.finding:
        return f"Fresh practice.{note}"
    if judgement.rival is not None or not near.match:
        other = "an exercise" if judgement.rival is None else f"draft {judgement.rival + 1}"
    elif near.match.exercise.is_active:
        other = f"{quoted(near.match.exercise.content)} in “{near.match.exercise.section}”"
    else:
        return f"A copy of a retired exercise, {quoted(near.match.exercise.content)}. Restore that one if you want it."
    return f"{_OPENINGS[judgement.finding]} {other}. {judgement.reason}{note}"
