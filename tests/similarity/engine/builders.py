"""Exercises written on one line, and the engine's steps in one call."""

import re
from dataclasses import dataclass

import numpy as np

from corpus.content import GAP, Content, Gap
from similarity.engine.features import Features, cross_scores, vectorise
from similarity.engine.pipelines import DEFAULT_CACHE, Sources
from similarity.engine.preparing import find_lead_ins
from similarity.engine.profile import DEFAULT_WEIGHTS, Profile, fit
from similarity.engine.tagging import tag
from similarity.engine.tags import Tags

SOURCES = Sources(DEFAULT_CACHE)
_ANSWER = re.compile(r"\[([^\]]*)\]")


def exercise(text, language="de", distractors=(), answer=None, **fields):
    """`Wir fahren mit [dem] Zug.` Every gap gets the distractors. A question without a gap takes `answer`."""
    answers = _ANSWER.findall(text) or [answer]
    gaps = tuple(Gap(one, distractors=tuple(distractors)) for one in answers)
    return Content(_ANSWER.sub(GAP, text), gaps, language, **fields)


@dataclass(frozen=True)
class Analysed:
    contents: list[Content]
    tags: Tags
    profile: Profile
    features: Features

    @property
    def keys(self):
        return [content.digest for content in self.contents]

    @property
    def ids(self):
        return np.arange(len(self.contents))

    @property
    def scores(self):
        return cross_scores(self.features, self.features)


def analyse(exercises, language="de", weights=DEFAULT_WEIGHTS):
    """Tag, fit and vectorise one section, given as contents or as lines for `exercise`."""
    contents = [exercise(one, language) if isinstance(one, str) else one for one in exercises]
    lead_ins = find_lead_ins(contents)
    tags = tag(contents, lead_ins, SOURCES)
    profile = fit(tags, lead_ins, weights)
    return Analysed(contents, tags, profile, vectorise(tags, profile))
