from typing import Any

from rest_framework import serializers

from review.models import Need, Note
from review.planning import needs, notes
from review.serializers import ExerciseBriefSerializer
from similarity.engine.planning.diagnosis import Condition, Fault
from similarity.engine.planning.syllabus import CLASSES, MOST_FORMS


class PlanQuery(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, help_text="Words of the title.")
    level = serializers.CharField(default="", allow_blank=True)
    condition = serializers.ChoiceField([each.value for each in Condition], default="", allow_blank=True)
    fault = serializers.ChoiceField(
        [*(each.value for each in Fault), needs.NO_FAULT], default="", allow_blank=True, help_text="Among its `faults`."
    )
    sort = serializers.ChoiceField(
        [sign + key for key in needs.SORTS for sign in ("", "-")], default=needs.NEEDIEST_FIRST
    )


class NeedSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField(source="section_id")
    title = serializers.CharField(source="section.title")
    level = serializers.CharField(source="section.level")
    is_current = serializers.BooleanField(help_text="False while a change waits for its analysis.")
    exercises = serializers.IntegerField(source="size")
    effective_size = serializers.FloatField()
    target = serializers.IntegerField()
    to_add = serializers.IntegerField(source="to_write", help_text="New exercises to write, replacements included.")
    to_replace = serializers.IntegerField(help_text="Duplicates, variants, and those that crowd a frame.")
    faults = serializers.SerializerMethodField(help_text="Every kind of work that it needs, each with the reason.")
    condition = serializers.CharField()
    block = serializers.SerializerMethodField(help_text="Where variation is lacking.")
    evidence = serializers.ListField(child=serializers.CharField())

    def get_faults(self, need: Need) -> dict[str, str]:
        return need.reason_for

    def get_block(self, need: Need) -> str | None:
        return need.block or None


class NoteSerializer(serializers.ModelSerializer[Note]):
    author = serializers.CharField(source="author.username")
    members = serializers.ListField(child=serializers.IntegerField(), help_text="The family when it was written.")

    class Meta:
        model = Note
        fields = ["text", "author", "created", "members"]


class StandingNoteSerializer(serializers.Serializer[Any]):
    note = NoteSerializer()
    is_stale = serializers.BooleanField(help_text="The family has grown since.")


class FamilySummarySerializer(serializers.Serializer[Any]):
    summary = serializers.CharField()
    members = serializers.ListField(child=serializers.IntegerField())
    examples = serializers.SerializerMethodField()
    notes = StandingNoteSerializer(many=True)
    token = serializers.CharField()

    def get_examples(self, family: Any) -> list[str]:
        return [example.inline for example in family.examples]


class NoteInput(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True, max_length=notes.MAX_LENGTH, help_text="Empty removes the note.")
    seen = serializers.CharField(default="", allow_blank=True, help_text="The family's `token`, to refuse a change.")


class ThinningQuery(serializers.Serializer[Any]):
    count = serializers.IntegerField(
        min_value=1,
        max_value=1_000_000,
        required=False,
        help_text="How many to keep. Left out: all but what is repetitive.",
    )
    exactly = serializers.BooleanField(default=False, help_text="Also retire those that repeat no kept exercise.")


class ThinningInput(ThinningQuery):
    token = serializers.CharField(help_text="That of the proposal.")


class FateSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer()
    reason = serializers.CharField(help_text="Why it goes, or why it must stay.")
    nearest_kept = ExerciseBriefSerializer(source="nearest", allow_null=True)
    score = serializers.FloatField()
    is_replaced = serializers.BooleanField(help_text="Whether the nearest kept exercise stands in for it.")


class CoverageChangeSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    before = serializers.IntegerField()
    after = serializers.IntegerField()


class ThinningSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    count = serializers.IntegerField()
    going = FateSerializer(many=True)
    held = FateSerializer(many=True)
    staying = ExerciseBriefSerializer(many=True)
    forms = CoverageChangeSerializer(many=True)
    triggers = CoverageChangeSerializer(many=True)
    lost = serializers.ListField(child=serializers.CharField(), help_text="Answers that nothing would ask for.")
    effective_before = serializers.FloatField()
    effective_after = serializers.FloatField()


class SyllabusSerializer(serializers.Serializer[Any]):
    forms = serializers.ListField(child=serializers.CharField(), help_text="An empty one is the empty answer.")
    classes = serializers.ListField(child=serializers.CharField())
    is_suggested = serializers.BooleanField()


class SyllabusInput(serializers.Serializer[Any]):
    forms = serializers.ListField(
        child=serializers.CharField(max_length=60, allow_blank=True), max_length=MOST_FORMS, default=list
    )
    classes = serializers.ListField(child=serializers.ChoiceField(list(CLASSES)), max_length=len(CLASSES), default=list)
    suggested = serializers.BooleanField(default=False, help_text="Go back to the suggestion.")
    seen = serializers.CharField(default="", allow_blank=True, help_text="The `token`, to refuse if it has changed.")


class UseSerializer(serializers.Serializer[Any]):
    exercise = serializers.IntegerField()
    form = serializers.CharField(help_text="A form of the syllabus, or one of its classes.")
    is_class = serializers.BooleanField()
    trigger = serializers.CharField(help_text="Empty where it has none.")
    task = serializers.CharField()


class CoverageSerializer(serializers.Serializer[Any]):
    syllabus = SyllabusSerializer()
    token = serializers.CharField()
    trigger_kind = serializers.CharField(help_text="preposition, subject, verb or article; empty without triggers.")
    uses = UseSerializer(many=True)


class TrendPointSerializer(serializers.Serializer[Any]):
    run = serializers.IntegerField()
    finished = serializers.DateTimeField()
    profile = serializers.IntegerField()
    exercises = serializers.IntegerField()
    effective_size = serializers.FloatField()
    repeats = serializers.FloatField(help_text="The exercises less the effective size.")
    exercises_change = serializers.IntegerField(allow_null=True)
    repeats_change = serializers.FloatField(allow_null=True, help_text="Null at the first run of a profile.")
    causes = serializers.ListField(child=serializers.CharField())
    more_causes = serializers.IntegerField()
