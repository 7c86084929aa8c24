"""A section's next-batch brief, as data and as Markdown."""

import re
import threading
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache, cached

from corpus.bulk import collector_paused
from corpus.errors import Refused
from corpus.models import Corpus, Section
from review.planning import families, needs
from review.planning.families import Listed
from review.wording import counted
from similarity import results
from similarity.engine import briefs
from similarity.engine.briefs import Finding
from similarity.reading import Reader

FAMILIES_NAMED = 12

_TOPICS = {
    "answers": ("Overused answers", "Ask for other forms."),
    "frames": ("Overused frames", "Put other words around the gap."),
    "words": ("Overused words", "Write about other things."),
    "lengths": ("Overused length", "Write longer and shorter ones."),
    "gap_positions": ("Overused gap position", "Put the gap elsewhere."),
    "only_distractors": ("Only ever distractors", "Where these are real forms, make each the right answer somewhere."),
}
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
    return Briefing(found[0], _findings(loaded), families.with_examples(named), sorted(set(loaded.tags.languages)))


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
    return briefs.brief(Reader().contents(loaded.revision_ids), loaded.tags)
