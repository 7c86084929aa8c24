"""The engine's steps in one call."""

from dataclasses import dataclass

import numpy as np

from corpus.content import Content
from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.pipelines import DEFAULT_CACHE, Sources
from similarity.engine.language.scored_text import find_lead_ins
from similarity.engine.language.tags import Tags
from similarity.engine.scores.features import Features, cross_scores, vectorise
from similarity.engine.scores.profile import DEFAULT_WEIGHTS, Profile, fit
from tests.contents import content

SOURCES = Sources(DEFAULT_CACHE, languages=("de", "en", "fr"))


@dataclass(frozen=True)
class Analysed:
    contents: list[Content]
    tags: Tags
    profile: Profile
    features: Features

    @property
    def keys(self):
        return [one.digest for one in self.contents]

    @property
    def ids(self):
        return np.arange(len(self.contents))

    @property
    def scores(self):
        return cross_scores(self.features, self.features)


def analyse(exercises, language="de", weights=DEFAULT_WEIGHTS):
    """Tag, fit and vectorise one section, given as contents or as lines for `content`."""
    contents = [content(one, language) if isinstance(one, str) else one for one in exercises]
    lead_ins = find_lead_ins(contents)
    tags = tag(contents, lead_ins, SOURCES)
    profile = fit(tags, lead_ins, weights)
    return Analysed(contents, tags, profile, vectorise(tags, profile))
