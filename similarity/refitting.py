"""Fitting a new profile to the whole corpus, when one is due."""

from collections.abc import Iterable, Sequence

from corpus import jobs
from corpus.bulk import batches
from corpus.errors import Refused
from corpus.models import Exercise
from similarity import evidence, parts, profiles, publishing
from similarity.engine.language.preparing import find_lead_ins
from similarity.engine.language.tags import Tags
from similarity.engine.scores.profile import fit
from similarity.models import Part, Run, Tagging
from similarity.pipelines import installed_id
from similarity.reading import Material, Reader


def install_pipelines(run: Run, languages: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each language's pipeline id, and the reason for each language whose pipeline cannot be had."""
    ids, reasons = {}, {}
    for language in sorted(languages):
        try:
            ids[language] = installed_id(language, lambda step: jobs.report(run, step))
        except Refused as error:
            reasons[language] = str(error)
    return ids, reasons


def is_due(run: Run, changed: Sequence[Material], pipelines: dict[str, str]) -> bool:
    """`pipelines` are those of today, for the languages of the changed sections and of the latest profile."""
    latest = profiles.latest(run.corpus)
    if latest is None or (run.full and run.profile_id is None):
        return True
    if not pipelines.items() <= latest.pipelines.items():
        return True
    return bool(changed) and (
        not _lead_ins(changed) <= profiles.fitted(latest).lead_ins or profiles.has_drifted(latest)
    )


def refit(run: Run, materials: Sequence[Material], reader: Reader, left_out: Iterable[int]) -> None:
    """Tag these sections, fit a profile with the present weights to them, and adopt it if the evidence allows."""
    lead_ins = _lead_ins(materials)
    parts.share_out(run, Part.Stage.TAG, [material.share for material in materials], lead_ins=sorted(lead_ins))
    parts.see_through(run, reader)
    parts.stop_if_hindered(run)

    jobs.report(run, "Fitting the profile")
    failures = parts.failures(run)
    tagged = [material for material in materials if material.section_id not in failures]
    tags = [material.tags for material in tagged if material.tags is not None]
    for some in batches(material.section_id for material in tagged if material.tags is None):
        tags += map(Tags.from_bytes, Tagging.objects.filter(section_id__in=some).values_list("tags", flat=True))
    all_tags = Tags.concat(tags)
    fitted = fit(all_tags, lead_ins, profiles.weights_of(run.corpus))
    objections = evidence.objections(run.corpus, fitted, all_tags)
    revisions = [pk for material in materials for pk in material.revision_ids]
    # Sections that were left out count as seen, or every later run would refit for them.
    for some in batches(left_out):
        revisions += Exercise.objects.active().filter(section_id__in=some).values_list("revision_id", flat=True)
    with publishing.locked(run, run.corpus):
        run.profile = profiles.propose(run.corpus, fitted, len(revisions), max(revisions, default=0))
        if not evidence.hold_back(run.profile, objections):
            profiles.adopt(run.profile)
        # An attempt that takes over from this one need not fit again.
        jobs.hold(run, profile=run.profile)


def tag_part(part: Part, reader: Reader) -> None:
    materials = reader.sections([pk for pk, *_ in part.sections])
    tags = reader.tags(materials, frozenset(part.lead_ins))
    rows = [Tagging(section_id=one.section_id, tags=own.to_bytes()) for one, own in zip(materials, tags, strict=True)]
    with jobs.publishing(part):
        Tagging.objects.bulk_create(rows, update_conflicts=True, unique_fields=["section"], update_fields=["tags"])


def _lead_ins(materials: Iterable[Material]) -> frozenset[str]:
    return frozenset().union(*(find_lead_ins(material.contents) for material in materials))
