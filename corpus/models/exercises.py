"""Sections, their exercises, and each exercise's revisions."""

from functools import cached_property
from typing import Any, ClassVar, Self

import orjson
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from corpus.content import Content, Gap, normalise
from corpus.models.corpora import Corpus
from corpus.plain_text import without_marks

_DETAILS = ("instruction", "hint", "media", "extra", "context", "tokens", "pairs", "states_type")
# An exercise has another revision than the last import left it with.
EDITED = models.Q(revision__gt=models.F("imported_revision")) | models.Q(revision__lt=models.F("imported_revision"))


class ShownSections(models.Manager["Section"]):
    def get_queryset(self) -> models.QuerySet["Section"]:
        return super().get_queryset().filter(hidden=False)


class Section(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="sections")
    title = models.CharField(max_length=300)
    level = models.CharField(max_length=40, blank=True)
    target_size = models.PositiveIntegerField(null=True, blank=True)
    position = models.IntegerField(default=0)
    keep_order = models.BooleanField(default=False)
    # What it teaches, as a planner wrote it: JSON with `forms` and `classes`. Empty, it is suggested from the answers.
    syllabus = models.TextField(blank=True, default="")
    # The title in the files, so that a renamed section is still found by the next import.
    imported_title = models.CharField(max_length=300, blank=True)
    # A JSON list of the titles that it was given here, and under which later files brought rows.
    other_titles = models.TextField(default="[]")
    imported_level = models.CharField(max_length=40, blank=True)
    # People ordered it here, so an import leaves its order alone.
    ordered_here = models.BooleanField(default=False)
    # Staged by an unfinished import, or its creation was undone.
    hidden = models.BooleanField(default=False)
    staging = models.ForeignKey("Staging", models.DO_NOTHING, null=True, related_name="+")
    # The fingerprint of the analysis's input: it rises with every change that could change the result.
    version = models.PositiveIntegerField(default=1)

    objects: ClassVar[ShownSections] = ShownSections()
    everything: ClassVar[models.Manager["Section"]] = models.Manager()

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("section", args=[self.corpus_id, self.pk])

    @cached_property
    def titles_in_files(self) -> frozenset[str]:
        return frozenset([self.imported_title, *orjson.loads(self.other_titles)]) - {""}


class ExerciseQuerySet(models.QuerySet["Exercise"]):
    def active(self) -> Self:
        return self.filter(state=Exercise.State.ACTIVE)

    def in_order(self) -> Self:
        return self.order_by("section__position", "section_id", "position", "id")


class ShownExercises(models.Manager["Exercise"]):
    def get_queryset(self) -> ExerciseQuerySet:
        return ExerciseQuerySet(self.model, using=self._db).exclude(state=Exercise.State.HIDDEN)

    def active(self) -> ExerciseQuerySet:
        return self.get_queryset().active()


class Exercise(models.Model):
    class State(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        HIDDEN = "hidden"  # Staged by an unfinished import, or its creation was undone.

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="exercises", db_index=False)
    section = models.ForeignKey(Section, models.CASCADE, related_name="exercises")
    position = models.IntegerField(default=0)
    # Empty only while the exercise is staged.
    revision = models.ForeignKey("Revision", models.DO_NOTHING, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    kept_instead = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="replaces")
    locked = models.BooleanField(default=False)
    # The file or sheet, and the id that it gave. Both are empty for an exercise written here.
    source = models.CharField(max_length=600, blank=True)
    source_id = models.CharField(max_length=300, blank=True)
    # As the last import left it: this tells a change at the source from an edit or a move made here.
    imported_revision = models.ForeignKey("Revision", models.DO_NOTHING, null=True, related_name="+")
    imported_section = models.ForeignKey(Section, models.DO_NOTHING, null=True, related_name="+")
    imported_position = models.IntegerField(null=True)
    # The row's own level, which need not be its section's.
    imported_level = models.CharField(max_length=40, blank=True)
    staging = models.ForeignKey("Staging", models.DO_NOTHING, null=True, related_name="+", db_index=False)

    objects: ClassVar[ShownExercises] = ShownExercises()
    everything: ClassVar[models.Manager["Exercise"]] = models.Manager()

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "state", "section"], name="exercise_state"),
            models.Index(fields=["corpus", "state"], condition=EDITED, name="exercise_edited"),
            models.Index(fields=["staging"], condition=models.Q(staging__isnull=False), name="exercise_staged"),
            models.Index(
                fields=["corpus", "state", "section"], condition=models.Q(locked=True), name="exercise_locked"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("exercise", args=[self.corpus_id, self.pk])

    @property
    def current(self) -> "Revision":
        assert self.revision is not None
        return self.revision

    @property
    def content(self) -> Content:
        return self.current.content

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE

    @property
    def public_id(self) -> str:
        """The id in exports and in the commands' output."""
        return public_id(self.source_id, self.pk)


def public_id(source_id: str, pk: int) -> str:
    return source_id or f"dg-{pk}"


class Revision(models.Model):
    """What an exercise said at one time. Never changed once saved."""

    exercise = models.ForeignKey(Exercise, models.CASCADE, related_name="revisions")
    text = models.TextField()
    language = models.CharField(max_length=20)
    # The rest of the Content, with empty fields left out. Every type but `gap` is named.
    details = models.JSONField()
    digest = models.CharField(max_length=24)
    # Its words as `searchable` folds it, since SQLite ignores case only in ASCII.
    search_text = models.TextField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    created = models.DateTimeField(default=timezone.now)

    @staticmethod
    def fields_of(content: Content) -> dict[str, Any]:
        details = _filled_fields(content, _DETAILS)
        if not content.definition.has_gaps:
            details["type"] = content.type
        details["gaps"] = [{"answer": gap.answer} | _filled_fields(gap, Gap.__slots__) for gap in content.gaps]
        return {
            "text": content.text,
            "language": content.language,
            "details": details,
            "digest": content.digest,
            "search_text": search_text_of(content),
        }

    @cached_property
    def content(self) -> Content:
        return content_of(self.text, self.language, self.details)


def searchable(text: str) -> str:
    return normalise(text).casefold()


def search_text_of(content: Content) -> str:
    """The filled text, the context and the pairs. With reading marks, they are there once more without."""
    plain = content.plain
    required = (answer for gap in plain.gaps if gap.all_required for answer in gap.alternatives)
    words = " ".join([plain.filled, *required, *(side for pair in plain.pairs for side in pair), plain.context])
    bare = without_marks(words)
    return searchable(words if bare == words else f"{words} {bare}")


def content_of(text: str, language: str, details: dict[str, Any]) -> Content:
    """A Content from a revision's columns, for code that reads too many rows to build model instances."""
    gaps = tuple([Gap(**(_with_tuples(gap) if len(gap) > 1 else gap)) for gap in details["gaps"]])
    if len(details) == 1:
        return Content(text, gaps, language)
    fields: dict[str, Any] = _with_tuples(details) | {"gaps": gaps}
    fields["pairs"] = tuple(map(tuple, details.get("pairs", ())))
    return Content(text, language=language, **fields)


def _filled_fields(item: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(item, name))}


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}
