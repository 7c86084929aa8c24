"""Step 4, score: from a batch of sections to everything that is stored about each."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import orjson

from similarity import profiles
from similarity.engine.arrays import pack
from similarity.engine.language.tags import Tags
from similarity.engine.order.ordering import closeness
from similarity.engine.planning.lessons import Lesson
from similarity.engine.planning.summaries import summarise
from similarity.engine.scores import families
from similarity.engine.scores import profile as engine
from similarity.engine.scores.features import vectorise
from similarity.engine.scores.sections import SectionScores, score_section
from similarity.models import Arrays, Part, Profile, SectionResult
from similarity.run import publish
from similarity.run.corpus_features import ids_of
from similarity.run.pair_rows import Rules, Table, distinct_pairs, near_pairs, pair_rows, rival_pairs
from similarity.run.publish import FamilyRow, Outcome
from similarity.run.read import Reader, SectionInput, row_ranges
from similarity.run.tag import section_tags

# Each exercise keeps this many neighbours however low they score.
ALWAYS = 2


def score_part(part: Part, reader: Reader) -> None:
    assert part.profile_id is not None
    corpus, profile = part.run.corpus, Profile.objects.defer("data").get(pk=part.profile_id)
    fitted = profiles.fitted(profile)
    inputs = reader.sections([pk for pk, *_ in part.sections])
    tags = section_tags(inputs, fitted.lead_ins)
    # The rules are read after the versions, since changing them raises every version.
    outcomes = score_sections(inputs, tags, fitted, Rules.of(corpus))
    publish.stage(part, profile, outcomes)
    if profile.state == Profile.State.ACTIVE:
        with publish.locked(part, corpus):
            publish.show([outcome.result.pk for outcome in outcomes])


def score_sections(
    inputs: Sequence[SectionInput], tags: Sequence[Tags], profile: engine.Profile, rules: Rules
) -> list[Outcome]:
    """Vectorising and comparing are done for all the sections at once, which is several times quicker."""

    def joined(column: str) -> list[Any]:
        return list(chain.from_iterable(getattr(section, column) for section in inputs))

    all_tags = Tags.concat(tags)
    columns = {column: joined(column) for column in ("exercise_ids", "revision_ids", "digests", "contents")}
    table = Table(**columns, tags=all_tags, features=vectorise(all_tags, profile))

    outcomes: list[Outcome] = []
    owners: list[Outcome] = []
    family_of: dict[int, int] = {}
    wanted = [np.zeros((0, 3), np.int64)]
    for section, own_tags, rows in zip(inputs, tags, row_ranges(inputs), strict=True):
        features = table.features.take(rows)
        scores = score_section(features, section.digests, section.exercise_ids)
        ids = ids_of(section)
        found = families.cut(scores, features, rules.threshold)
        outcome = Outcome(
            _result(section, own_tags, scores, found),
            Arrays(ids=pack(**ids), scores=scores.to_bytes(), tags=own_tags.to_bytes(), features=features.to_bytes()),
            [_family(section, own_tags, family) for family in found],
        )
        outcomes.append(outcome)
        owners += [outcome] * len(rows)
        family_of.update((rows[row], place) for place, family in enumerate(found) for row in family.rows)
        wanted.append(_wanted_pairs(scores, ids["questions"], rules.threshold) + (rows.start, rows.start, 0))

    for a, b, pair in pair_rows(table, np.vstack(wanted), rules):
        family = family_of.get(a)
        owners[a].pairs[family if family == family_of.get(b) else None].append(pair)
    return outcomes


def _wanted_pairs(scores: SectionScores, questions: np.ndarray, threshold: float) -> np.ndarray:
    """A copy is paired only with its representative, so a flood of copies costs one row each."""
    is_copy = scores.representatives != np.arange(scores.size)
    copies = np.flatnonzero(is_copy)
    has_copies = np.bincount(scores.representatives[copies], minlength=scores.size) > 0
    neighbours = np.where(is_copy[:, None], -1, scores.neighbours)
    near = near_pairs(neighbours, scores.neighbour_scores, ALWAYS + has_copies[:, None], threshold)
    links = np.column_stack([copies, scores.representatives[copies]])
    return distinct_pairs(np.vstack([near, links]), rival_pairs(questions * ~is_copy, scores.ids), scores.ids)


def _result(
    section: SectionInput, tags: Tags, scores: SectionScores, found: Sequence[families.Family]
) -> SectionResult:
    variety = Lesson(section.contents, tags, section.title, section.syllabus).variety
    pipelines = set(zip(tags.languages, tags.pipelines, strict=True))
    return SectionResult(
        section_id=section.section_id,
        version=section.version,
        size=scores.size,
        mean=scores.mean,
        median=round(scores.median, 7),
        maximum=round(scores.maximum, 6),
        effective_size=scores.effective_size,
        closeness=closeness(scores.strip),
        pair_buckets=scores.pair_buckets,
        nearest_buckets=scores.nearest_buckets,
        family_sizes=[len(family.rows) for family in found],
        variety=variety.renamed(section.exercise_ids).to_json(),
        untagged_languages=sorted(language for language, pipeline in pipelines if not pipeline),
    )


def _family(section: SectionInput, tags: Tags, family: families.Family) -> FamilyRow:
    ids = section.exercise_ids
    return FamilyRow(
        members=orjson.dumps([ids[row] for row in family.rows]).decode(),
        size=len(family.rows),
        mean=family.mean,
        centre_id=ids[family.centre],
        weakest_a_id=ids[family.weakest[0]],
        weakest_b_id=ids[family.weakest[1]],
        weakest_score=round(family.weakest_score, 6),
        summary=summarise(tags, family.rows),
    )
