"""What the editing pages and endpoints take, and what the endpoints give."""

from typing import Any

from rest_framework import serializers

from corpus.exercise_types import LABELS
from corpus.formats import limits
from corpus.formats.notation import format_inline
from corpus.models import Exercise, Revision, Section
from review.editing import search
from review.params import MAX_TARGET_SIZE, Id, Ids
from review.serializers import ActionSerializer, ComparisonSerializer, ExerciseBriefSerializer


def _text(**options: Any) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, **options)


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(allow_blank=True, trim_whitespace=False), **options)


def _pairs(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=_texts(min_length=2, max_length=2), **options)


class ExercisesQuery(serializers.Serializer[Any]):
    q = serializers.CharField(
        default="", allow_blank=True, max_length=1000, help_text='Words, a "quoted phrase", or an id from the source.'
    )
    state = serializers.ChoiceField(list(search.STATES), default="active")
    type = serializers.ChoiceField(list(LABELS), default="", allow_blank=True)
    carried = serializers.CharField(
        default="", allow_blank=True, max_length=1000, help_text="`column=value`, of a column that the source carried."
    )
    section = Id(required=False)


class SectionsQuery(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, max_length=1000, help_text="Part of a title, or a level.")


class EditorQuery(serializers.Serializer[Any]):
    section = Id(required=False)
    twin = Id(required=False)
    start = Id(required=False)


class RemarkSerializer(serializers.Serializer[Any]):
    answer = _text(help_text="Finds the gap where gaps have come, gone or changed places.")
    explanation = _text()
    hint = _text()


class DraftSerializer(serializers.Serializer[Any]):
    text = _text(help_text="`Wir fahren mit [dem|einem~den~der] Zug.`: `|` adds an answer and `~` a distractor.")
    type = serializers.ChoiceField(list(LABELS), required=False, help_text="Left out: as it was, or as the text shows.")
    answers = _texts(required=False, help_text="The right ones, for a type without gaps. Its `text` is then plain.")
    all_required = serializers.BooleanField(required=False, help_text="All of `answers` must be ticked.")
    distractors = _texts(required=False, help_text="The wrong options that go with `answers`.")
    tokens = _texts(required=False, help_text="The pieces to put in order. Empty: the words of the answer.")
    pairs = _pairs(required=False, max_length=limits.MAX_OPTIONS)
    context = _text(help_text="The passage or dialogue that it is about.")  # type: ignore[assignment]
    language = _text(max_length=40)
    instruction = _text()
    hint = _text()
    remarks = RemarkSerializer(many=True, required=False, help_text="One for each gap.")


class NewExerciseSerializer(DraftSerializer):
    section = Id()


class RewriteSerializer(DraftSerializer):
    revision = Id(help_text="The revision that you started from. If there is a newer one, the save is refused.")


class TrialQuery(DraftSerializer):
    exercise = Id(required=False, help_text="The exercise that the draft would replace.")
    section = Id(required=False, help_text="For a new exercise: it starts from this section's language.")
    twin = Id(required=False)


class SelectionSerializer(serializers.Serializer[Any]):
    exercises = Ids(min_length=1)


class LockSerializer(SelectionSerializer):
    locked = serializers.BooleanField()


class MoveSerializer(SelectionSerializer):
    section = Id()
    place = Id(required=False, help_text="From 1, among the active exercises. The end by default.")


class GapSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField()
    alternatives = serializers.ListField(child=serializers.CharField())
    distractors = serializers.ListField(child=serializers.CharField())
    explanation = serializers.CharField()
    hint = serializers.CharField()
    all_required = serializers.BooleanField(help_text="The answer and its alternatives must all be ticked.")


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    text = serializers.SerializerMethodField(help_text="In the notation of the editor.")
    type = serializers.ChoiceField(list(LABELS), source="content.type")
    context = serializers.CharField(source="content.context")  # type: ignore[assignment]
    tokens = _texts(source="content.tokens")
    pairs = _pairs(source="content.pairs")
    carried = serializers.DictField(source="content.extra", help_text="The source's other columns.")
    instruction = serializers.CharField(source="content.instruction")
    hint = serializers.CharField(source="content.hint")
    gaps = GapSerializer(source="content.gaps", many=True)
    media = serializers.ListField(source="content.media", child=serializers.CharField())
    author = serializers.CharField(source="author.username", allow_null=True)

    class Meta:
        model = Revision
        fields = [
            *("id", "type", "text", "language", "instruction", "hint", "context", "gaps", "tokens", "pairs"),
            *("media", "carried", "digest", "author", "created"),
        ]

    def get_text(self, revision: Revision) -> str:
        return format_inline(revision.content)


class ExerciseSerializer(serializers.ModelSerializer[Exercise]):
    public_id = serializers.CharField(help_text="The id in exports and commands.")
    revision = RevisionSerializer()

    class Meta:
        model = Exercise
        fields = ["id", "public_id", "section", "position", "state", "locked", "kept_instead", "revision"]


class SavedExerciseSerializer(serializers.Serializer[Any]):
    action = ActionSerializer()
    exercise = ExerciseSerializer()


class NeighbourSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer()
    comparison = ComparisonSerializer()


class TwinSerializer(NeighbourSerializer):
    finding = serializers.CharField(allow_null=True, help_text="Null where the two are different exercises.")
    reason = serializers.CharField()


class FoundSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer()
    finding = serializers.CharField(help_text="`conflict`, `duplicate`, `variant` or `reuse`.")
    reason = serializers.CharField()


class TrialSerializer(serializers.Serializer[Any]):
    twin = TwinSerializer(allow_null=True)
    findings = FoundSerializer(many=True, help_text="What saving it would give, the most pressing first.")
    neighbours = NeighbourSerializer(many=True)
    unseen = serializers.IntegerField(help_text="Exercises that were not searched, since their analysis is under way.")


class SectionSerializer(serializers.ModelSerializer[Section]):
    target_size = serializers.IntegerField(
        min_value=1, max_value=MAX_TARGET_SIZE, required=False, allow_null=True, help_text="Null: the corpus's default."
    )
    place = Id(required=False, write_only=True, help_text="Its place in the course, from 1.")
    size = serializers.IntegerField(read_only=True, help_text="The number of active exercises.")

    class Meta:
        model = Section
        fields = ["id", "title", "level", "target_size", "keep_order", "place", "size"]
        extra_kwargs = {"title": {"max_length": limits.MAX_SECTION_LENGTH}}


class SavedSectionSerializer(serializers.Serializer[Any]):
    action = ActionSerializer()
    section = SectionSerializer()
