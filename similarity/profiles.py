"""Which scoring profile a corpus uses, when it needs a new one, and how one takes over."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, Q

from corpus.errors import Refused
from corpus.models import Corpus, Exercise
from similarity.engine.language import pipelines
from similarity.engine.scores import profile as engine
from similarity.models import Profile, Result

# A corpus is refitted once this share of it has changed.
REFIT_SHARE = 1 / 4


def active(corpus: Corpus) -> Profile:
    """The profile of the scores on show."""
    if profile := _latest(corpus, Profile.State.ACTIVE):
        return profile
    raise Refused(f"“{corpus}” is not analysed yet.")


def target(corpus: Corpus) -> Profile | None:
    """The profile that a run scores under."""
    return _latest(corpus, Profile.State.INCOMING, Profile.State.ACTIVE)


def fitted(profile: Profile) -> engine.Profile:
    """The profile as the engine takes it."""
    return _decoded(profile.pk, profile.created)


def latest(corpus: Corpus) -> Profile | None:
    """The last fit, adopted or not: one that was turned down is not proposed again until as much has changed."""
    return _latest(corpus, *Profile.State)


def has_drifted(profile: Profile) -> bool:
    counts = Exercise.objects.active().filter(corpus_id=profile.corpus_id)
    found = counts.aggregate(size=Count("pk"), new=Count("pk", filter=Q(revision_id__gt=profile.last_revision)))
    changed = max(found["new"], abs(profile.size - (found["size"] - found["new"])))
    return changed > 0 and changed >= REFIT_SHARE * profile.size


def propose(corpus: Corpus, fit: engine.Profile, size: int, last_revision: int) -> Profile:
    """Store a profile without using it."""
    with transaction.atomic():
        corpus.lock()
        return Profile.objects.create(
            corpus=corpus,
            number=(corpus.profiles.aggregate(last=Max("number"))["last"] or 0) + 1,
            state=Profile.State.PROPOSED,
            weights=dict(zip(engine.BLOCKS, fit.weights, strict=True)),
            pipelines=fit.pipelines,
            size=size,
            last_revision=last_revision,
            data=fit.to_bytes(),
        )


def weights_of(corpus: Corpus) -> Mapping[str, float]:
    profile = target(corpus)
    return profile.weights if profile else dict(zip(engine.BLOCKS, engine.DEFAULT_WEIGHTS, strict=True))


def adopt(profile: Profile) -> None:
    """Have runs score under this profile. The next one scores every section, and then calls `activate`."""
    corpus = profile.corpus
    with transaction.atomic():
        corpus.lock()
        corpus.profiles.filter(state=Profile.State.INCOMING).update(state=Profile.State.PAST)
        # With nothing on show to be mixed with, sections can appear as they are done.
        showing = corpus.profiles.filter(state=Profile.State.ACTIVE).exists()
        profile.state = Profile.State.INCOMING if showing else Profile.State.ACTIVE
        profile.save(update_fields=["state"])


def activate(profile: Profile) -> bool:
    """Take the old profile and its results off show, unless this one was superseded. Call it with the corpus locked."""
    others = Profile.objects.filter(corpus_id=profile.corpus_id).exclude(pk=profile.pk)
    if not Profile.objects.filter(pk=profile.pk, state=Profile.State.INCOMING).update(state=Profile.State.ACTIVE):
        return False
    # The outgoing one keeps its terms a while, for requests that are under way.
    others.filter(state=Profile.State.PAST).update(data=b"")
    others.filter(state=Profile.State.ACTIVE).update(state=Profile.State.PAST)
    Result.objects.filter(corpus_id=profile.corpus_id, current=True).update(current=False)
    profile.state = Profile.State.ACTIVE
    return True


def _latest(corpus: Corpus, *states: str) -> Profile | None:
    return Profile.objects.filter(corpus=corpus, state__in=states).defer("data").order_by("number").last()


@lru_cache(maxsize=8)
def _decoded(pk: int, created: datetime) -> engine.Profile:
    """`created` is in the key because a restored database uses the same ids again."""
    return engine.Profile.from_bytes(Profile.objects.values_list("data", flat=True).get(pk=pk))


def pipeline_sources() -> pipelines.Sources:
    """Where this installation finds pipelines, and which it may use."""
    return pipelines.Sources(
        settings.PIPELINE_CACHE,
        tuple(settings.PIPELINE_FOLDERS),
        tuple(settings.PIPELINES_ALLOWED),
        languages=tuple(settings.TAGGED_LANGUAGES),
    )


def why_untagged(language: str) -> str:
    """What to tell people about a language whose results have no syntax block."""
    from langcodes import Language, tag_is_valid

    name = Language.get(language).display_name() if tag_is_valid(language) else "This language"
    reason = pipelines.why_untagged(language, pipeline_sources()) or "Analyse again to include it."
    return f"{name} is scored without its grammar. {reason}"
