"""An owner's choices of profile: other weights for the blocks, and a refit that the evidence held back."""

from collections.abc import Mapping

from corpus.errors import Refused
from corpus.models import Corpus, Member, Role
from review.decisions import evidence
from review.decisions.changes import Edit
from review.decisions.history import acting
from review.models import Action, Adoption, Evaluation, Evidence
from similarity import profiles
from similarity.engine.scores import profile as engine

KIND = "profile"
DEFAULT_WEIGHTS = dict(zip(engine.BLOCKS, engine.DEFAULT_WEIGHTS, strict=True))


def offered_weights(corpus: Corpus, evaluation: Evaluation | None) -> dict[str, float] | None:
    """The weights that this evaluation fitted, if they won against the profile that is still in use."""
    report, present = evaluation and evaluation.report, profiles.target(corpus)
    if report and present and report["profile"] == present.number and (trial := report["weights"]):
        return trial["weights"] if trial["is_better"] else None
    return None


def adopt_weights(member: Member, evaluation: int | None = None) -> Action:
    """Use the weights that an evaluation fitted or, with none, the default ones."""
    corpus = member.corpus
    with acting(corpus, member.user, KIND, role=Role.OWNER) as edit:
        weights = (
            offered_weights(corpus, corpus.evaluations.filter(pk=evaluation).first()) if evaluation else DEFAULT_WEIGHTS
        )
        if weights is None:
            raise Refused("These weights have not won against those in use. Evaluate again.")
        edit.action.summary = f"Set the weights of the score to {_listed(weights)}"
        if weights != profiles.weights_of(corpus):
            _adopt(edit, _in_use(corpus).with_weights(weights))
    return edit.action


def answer_refit(member: Member, accept: bool) -> Action:
    corpus = member.corpus
    summary = "Took the new scores, although they break the measurement" if accept else "Kept the old scores"
    with acting(corpus, member.user, KIND if accept else "refit", summary, Role.OWNER) as edit:
        pinned = evidence.standing(corpus)
        if pinned is None or pinned.held is None:
            raise Refused("No new scores are waiting.")
        edit.set(Evidence, [pinned.pk], held_id=None)
        if accept:
            _adopt(edit, profiles.fitted(pinned.held).with_weights(profiles.weights_of(corpus)))
    return edit.action


def _adopt(edit: Edit, fit: engine.Profile) -> None:
    """The threshold was measured on other scores than these, so it no longer counts as measured."""
    corpus = edit.action.corpus
    adoption = Adoption.objects.create(corpus=corpus, before=_in_use(corpus).to_bytes(), after=fit.to_bytes())
    edit.note(Adoption, "withdrawn", {adoption.pk: True}, {adoption.pk: False})
    if pinned := evidence.standing(corpus):
        edit.set(Evidence, [pinned.pk], overruled=True)


def _in_use(corpus: Corpus) -> engine.Profile:
    return profiles.fitted(profiles.target(corpus) or profiles.active(corpus))


def _listed(weights: Mapping[str, float]) -> str:
    return ", ".join(f"{block} {weights[block]:.2f}" for block in engine.BLOCKS)
