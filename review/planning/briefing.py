"""A section's next-batch brief, as data and as Markdown."""

import re
import threading
from dataclasses import dataclass, replace
from datetime import datetime
from difflib import get_close_matches
from typing import NamedTuple

from cachetools import LRUCache, cached

from corpus.bulk import collector_paused
from corpus.content import Content
from corpus.errors import Refused
from corpus.models import Corpus, Exercise, Section
from corpus.models.exercises import searchable
from corpus.wording import counted
from review.planning import families, needs
from review.planning.families import Listed
from similarity import results
from similarity.engine.planning import briefs
from similarity.engine.planning.briefs import Finding
from similarity.live import revision_contents

FAMILIES_NAMED = 12
_SAMPLES = 3
# Shorter distractors are nearly always articles, pronouns or prepositions, which nobody makes up.
_SHORTEST_MADE_UP = 6

_TOPICS = {
    "answers": ("Overused answers", "Ask for other forms."),
    "frames": ("Overused frames", "Put other words around the gap."),
    "words": ("Overused words", "Write about other things."),
    "lengths": ("Overused length", "Write longer and shorter ones."),
    "gap_positions": ("Overused gap position", "Put the gap elsewhere."),
    "only_distractors": ("Only ever distractors", "Where these are real forms, make each the right answer somewhere."),
}
_FORM = "Write one exercise a line, with each answer in square brackets. These are in the section already:"
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")


class Topic(NamedTuple):
    title: str
    advice: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Briefing:
    need: needs.Need
    found: briefs.Brief
    # The largest, and any others that have a note.
    families: list[Listed]
    languages: list[str]
    # From across the section, to show an author what its exercises look like.
    samples: list[Content]

    @property
    def topics(self) -> list[Topic]:
        return [Topic(*words, findings) for name, words in _TOPICS.items() if (findings := getattr(self.found, name))]

    @property
    def task(self) -> str:
        if to_add := self.need.to_add:
            unlike = "each unlike the others and those" if to_add > 1 else "unlike those"
            return f"Write {counted(to_add, 'new exercise')}, {unlike} already there."
        return "The section has enough distinct exercises. Add only what is unlike them."


def of_section(corpus: Corpus, section: Section) -> Briefing | None:
    """From the section's last complete result, if it has one."""
    loaded, found = results.load(section), needs.of_corpus(corpus, section.pk)
    if not loaded or not found:
        return None
    listed = families.of_section(section)
    named = [family for place, family in enumerate(listed) if place < FAMILIES_NAMED or family.notes]
    revisions = loaded.revision_ids
    samples = revision_contents(revisions[:: max(len(revisions) // _SAMPLES, 1)][:_SAMPLES])
    languages = sorted(set(loaded.tags.languages))
    return Briefing(found[0], _findings(loaded), families.with_examples(named), languages, samples)


def required(corpus: Corpus, section: Section) -> Briefing:
    if briefing := of_section(corpus, section):
        return briefing
    raise Refused(f"“{section}” is not analysed yet.")


def markdown(briefing: Briefing) -> str:
    need = briefing.need
    facts = [f"Level: {need.level}." if need.level else ""]
    facts += [f"Language: {', '.join(briefing.languages)}." if briefing.languages else ""]
    paragraphs = [
        f"# Next batch for {_plain(need.title)}",
        _plain(" ".join([briefing.task, *facts])),
        f"**{need.diagnosis.label.capitalize()}.** {_plain(' '.join(need.diagnosis.evidence))}",
    ]
    if briefing.samples:
        # Indented, so that their brackets need no escaping and an author can copy the form.
        lines = [f"    {' '.join(sample.inline.split())}" for sample in briefing.samples]
        paragraphs += ["## Form", _FORM, "\n".join(lines)]
    for title, advice, findings in briefing.topics:
        paragraphs += [f"## {title}", advice, "\n".join(f"- {_plain(str(finding))}" for finding in findings)]
    if briefing.families:
        lines = [line for family in briefing.families for line in _family_lines(family)]
        paragraphs += ["## Covered enough", "Write no more like these.", "\n".join(lines)]
    return "\n\n".join(paragraphs) + "\n"


def _family_lines(family: Listed) -> list[str]:
    return [
        f"- {_plain(family.summary)}",
        *(f"  - Example: {_plain(example.inline)}" for example in family.examples[:1]),
        *(f"  - Note{' (stale)' * each.is_stale}: {_plain(each.note.text)}" for each in family.notes),
    ]


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _key(loaded: results.Loaded) -> tuple[int, datetime]:
    return loaded.result.pk, loaded.result.created


@cached(LRUCache(256), _key, threading.Lock())
@collector_paused()
def _findings(loaded: results.Loaded) -> briefs.Brief:
    contents = revision_contents(loaded.revision_ids)
    found, answers = briefs.brief(contents, loaded.tags), {gap.answer for one in contents for gap in one.gaps}
    real = [
        finding
        for finding in found.only_distractors
        if not _seems_made_up(finding.label.strip("“”"), answers, loaded.result.corpus_id)
    ]
    return replace(found, only_distractors=tuple(real))


def _seems_made_up(form: str, answers: set[str], corpus_id: int) -> bool:
    """It is spelt nearly like one of the answers, and no exercise of the corpus has it in its text."""
    if len(form) < _SHORTEST_MADE_UP or not get_close_matches(form, answers, 1):
        return False
    exercises = Exercise.objects.active().filter(corpus_id=corpus_id)
    return not exercises.filter(revision__search_text__contains=searchable(form)).exists()
