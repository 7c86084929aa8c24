"""Step 3, fit: a new profile for the whole corpus, when one is due."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.utils.module_loading import import_string

from corpus import jobs
from corpus.bulk import batches
from corpus.models import Exercise
from similarity import profiles
from similarity.engine.language.scored_text import find_lead_ins
from similarity.engine.language.tags import Tags
from similarity.engine.scores.profile import fit
from similarity.models import Part, Run, Tagging
from similarity.run import parts, publish
from similarity.run.read import Reader, SectionInput


def is_due(run: Run, changed: Sequence[SectionInput], pipelines: dict[str, str]) -> bool:
    """`pipelines` are those of today, for the languages of the changed sections and of the latest profile."""
    latest = profiles.latest(run.corpus)
    if latest is None or (run.full and run.profile_id is None):
        return True
    if not pipelines.items() <= latest.pipelines.items():
        return True
    return bool(changed) and (
        not _lead_ins(changed) <= profiles.fitted(latest).lead_ins or profiles.has_drifted(latest)
    )


def refit(run: Run, inputs: Sequence[SectionInput], reader: Reader, left_out: Iterable[int]) -> None:
    """Tag these sections, fit a profile with the present weights to them, and adopt it unless it is held back."""
    lead_ins = _lead_ins(inputs)
    parts.share_out(run, Part.Stage.TAG, [section.share for section in inputs], lead_ins=sorted(lead_ins))
    parts.see_through(run, reader)
    parts.stop_if_hindered(run)

    jobs.report(run, "Weighing the words")
    failures = parts.failures(run)
    tagged = [section for section in inputs if section.section_id not in failures]
    tags = [section.tags for section in tagged if section.tags is not None]
    for some in batches(section.section_id for section in tagged if section.tags is None):
        tags += map(Tags.from_bytes, Tagging.objects.filter(section_id__in=some).values_list("tags", flat=True))
    all_tags = Tags.concat(tags)
    fitted = fit(all_tags, lead_ins, profiles.weights_of(run.corpus))
    check = import_string(settings.REFIT_CHECK)(run.corpus, fitted, all_tags)
    revisions = [pk for section in inputs for pk in section.revision_ids]
    # Sections that were left out count as seen, or every later run would refit for them.
    for some in batches(left_out):
        revisions += Exercise.objects.active().filter(section_id__in=some).values_list("revision_id", flat=True)
    with publish.locked(run, run.corpus):
        run.profile = profiles.propose(run.corpus, fitted, len(revisions), max(revisions, default=0))
        if not check.holds_back(run.profile):
            profiles.adopt(run.profile)
        # An attempt that takes over from this one need not fit again.
        jobs.hold(run, profile=run.profile)


def _lead_ins(inputs: Iterable[SectionInput]) -> frozenset[str]:
    return frozenset().union(*(find_lead_ins(section.contents) for section in inputs))
