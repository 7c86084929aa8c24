"""From exercises to tags, with each distinct text tagged once."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from corpus.content import Content, options, spoken
from similarity.engine.arrays import offsets_of, owners
from similarity.engine.language.pipelines import Sources, install, pipeline_id
from similarity.engine.language.scored_text import Prepared, prepare
from similarity.engine.language.tags import Tags

logger = logging.getLogger(__name__)


def tag(
    contents: Sequence[Content],
    lead_ins: frozenset[str],
    sources: Sources,
    known: Tags | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Tags:
    """One row for each content. `progress` hears how many of the texts that `known` lacks are done, and their total."""
    prepared = [prepare(content, lead_ins) for content in contents]
    ids = {language: pipeline_id(language, sources) for language in {content.language for content in contents}}
    keys = [
        (one.text, content.language, ids[content.language]) for one, content in zip(prepared, contents, strict=True)
    ]

    parts = [known if known is not None else Tags.concat([])]
    stored = zip(parts[0].texts, parts[0].languages, parts[0].pipelines, strict=True)
    # Where there is no pipeline, no version says how a text was split, and splitting it again is quick.
    rows = {key: row for row, key in enumerate(stored) if key[2]}
    missing = defaultdict(list)
    for key in dict.fromkeys(keys):
        if key not in rows:
            missing[key[1]].append(key[0])
    done, total = 0, sum(map(len, missing.values()))

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if progress:
            progress(done, total)

    for language, texts in missing.items():
        first = sum(map(len, parts))
        rows.update({(text, language, ids[language]): row for row, text in enumerate(texts, first)})
        parts.append(_tag_texts(texts, language, ids[language], sources, advance))
    table = Tags.concat(parts) if missing else parts[0]
    return _with_gaps(table.take([rows[key] for key in keys]), prepared, contents)


def _tag_texts(
    texts: list[str], language: str, pipeline: str, sources: Sources, advance: Callable[[int], None]
) -> Tags:
    """Rows that have no gaps yet."""
    from similarity.engine.language.tagger import load

    return Tags(
        texts=texts,
        languages=[language] * len(texts),
        pipelines=[pipeline] * len(texts),
        distractors=np.zeros(len(texts), np.float32),
        asks=np.zeros(len(texts), np.uint8),
        gap_offsets=np.zeros(len(texts) + 1, np.int64),
        gaps=np.zeros((0, 4), np.int32),
        **load(install(language, sources, logger.info)).tag(texts, advance),
    )


def _with_gaps(tags: Tags, prepared: list[Prepared], contents: Sequence[Content]) -> Tags:
    gap_offsets = offsets_of([len(one.spans) for one in prepared])
    spans = np.array([span for one in prepared for span in one.spans], np.int64).reshape(-1, 2)
    # With the row in the high bits, one search finds the tokens of every gap.
    gap_rows, token_base = owners(gap_offsets), owners(tags.offsets) << 32
    first = np.searchsorted(token_base + tags.stops, (gap_rows << 32) + spans[:, 0], "right")
    stop = np.searchsorted(token_base + tags.starts, (gap_rows << 32) + spans[:, 1], "left")
    stop = np.where(spans[:, 0] == spans[:, 1], first, stop)
    tokens = np.column_stack([first, stop]) - tags.offsets[gap_rows, None]
    return replace(
        tags,
        gap_offsets=gap_offsets,
        asks=np.array([one.asks for one in prepared], np.uint8),
        gaps=np.hstack([spans, tokens]).astype(np.int32),
        distractors=np.array([_distractors_per_gap(content) for content in contents], np.float32),
    )


def _distractors_per_gap(content: Content) -> float:
    """Counted as the copy digest counts them, so that a repeated option does not tell two copies apart."""
    count = 0
    for gap in content.gaps:
        if gap.distractors:
            count += len(options(gap) - {spoken(answer) for answer in (gap.answer, *gap.alternatives)})
    return count / max(len(content.gaps), 1)
