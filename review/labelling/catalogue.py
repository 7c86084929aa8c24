"""Finding the exercise and the revision that a row of labels means, also in another copy of the corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from corpus.content import normalise
from corpus.formats.errors import FormatError
from corpus.models import Corpus, Exercise, Revision
from corpus.models.exercises import content_of, public_id
from review.labelling.label_files import Mention


class NotHere(FormatError):
    """The corpus lacks the exercise, or never had this text of it."""


class Version(NamedTuple):
    exercise: int
    revision: int
    digest: str
    id: str
    section: str
    is_current: bool


class Catalogue:
    def __init__(self, corpus: Corpus) -> None:
        self._revisions = Revision.objects.filter(exercise__corpus=corpus).exclude(
            exercise__state=Exercise.State.HIDDEN
        )
        columns = (
            "exercise_id",
            "pk",
            "digest",
            "exercise__source_id",
            "exercise__section__title",
            "exercise__revision",
        )
        self._versions = {
            pk: Version(exercise, pk, digest, public_id(source_id, exercise), section, pk == current)
            for exercise, pk, digest, source_id, section, current in self._revisions.values_list(*columns)
        }
        self._by_id = _grouped((version.id, version) for version in self._versions.values())
        self._by_digest = _grouped((version.digest, version) for version in self._versions.values())

    def find(self, mention: Mention, other_than: int = 0) -> Version:
        """What was judged decides, since ids differ between copies. The id and the section choose among its copies."""
        found = [version for version in self._by_id.get(mention.id, []) if version.digest == mention.digest]
        found = found or self._by_digest.get(mention.digest, [])
        if not found and mention.text:
            found = self._by_text.get(normalise(mention.text), [])
        elif not (mention.digest or mention.text):
            found = [version for version in self._by_id.get(mention.id, []) if version.is_current]
        name = f"“{mention.text[:80]}”" if mention.text else f"“{(mention.id or mention.digest)[:80]}”"
        if not found:
            known = mention.id in self._by_id
            raise NotHere(
                f"The exercise “{mention.id}” never read {name}." if known else f"There is no exercise {name}."
            )
        if len(found) > 1:
            found = _preferring(found, lambda version: version.id == mention.id)
            found = _preferring(found, lambda version: version.section == mention.section)
            found = _preferring(found, lambda version: version.exercise != other_than)
            found = _preferring(found, lambda version: version.is_current)
        if len({version.digest for version in found}) > 1:
            raise FormatError(f"Several exercises fit {name}. Give the id, the text and the section.")
        return min(found)

    @cached_property
    def _by_text(self) -> dict[str, list[Version]]:
        rows = self._revisions.values_list("pk", "text", "language", "details").iterator()
        texts = {row[0]: normalise(content_of(*row[1:]).inline) for row in rows}
        return _grouped((texts[pk], version) for pk, version in self._versions.items() if pk in texts)


def _grouped(items: Iterable[tuple[str, Version]]) -> dict[str, list[Version]]:
    groups = defaultdict(list)
    for key, version in items:
        groups[key].append(version)
    return groups


def _preferring(versions: list[Version], wanted: Callable[[Version], bool]) -> list[Version]:
    return list(filter(wanted, versions)) or versions
