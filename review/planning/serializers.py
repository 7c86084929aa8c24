from typing import Any

from rest_framework import serializers

from review.models import Note
from review.planning import needs, notes
from review.serializers import ExerciseBriefSerializer
from similarity.engine.planning.diagnosis import Condition


class PlanQuery(serializers.Serializer[Any]):
    q = serializers.CharField(default="", allow_blank=True, help_text="Words of the title.")
    level = serializers.CharField(default="", allow_blank=True)
    condition = serializers.ChoiceField([each.value for each in Condition], default="", allow_blank=True)
    sort = serializers.ChoiceField(
        [sign + key for key in needs.SORTS for sign in ("", "-")], default=needs.NEEDIEST_FIRST
    )


class NeedSerializer(serializers.Serializer[Any]):
    section = serializers.IntegerField(source="section_id")
    title = serializers.CharField()
    level = serializers.CharField()
    is_current = serializers.BooleanField(help_text="False while a change waits for its analysis.")
    exercises = serializers.IntegerField(source="size")
    effective_size = serializers.FloatField()
    target = serializers.IntegerField()
    to_add = serializers.IntegerField()
    condition = serializers.CharField(source="diagnosis.condition")
    block = serializers.CharField(source="diagnosis.block", allow_null=True, help_text="Where variation is lacking.")
    evidence = serializers.ListField(source="diagnosis.evidence", child=serializers.CharField())


class FindingSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField()
    total = serializers.IntegerField()
    unit = serializers.CharField()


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


class NextBatchSerializer(serializers.Serializer[Any]):
    task = serializers.CharField()
    plan = NeedSerializer(source="need")
    languages = serializers.ListField(child=serializers.CharField())
    samples = serializers.SerializerMethodField(help_text="A few of its exercises, to show their form.")
    answers = FindingSerializer(source="found.answers", many=True)
    frames = FindingSerializer(source="found.frames", many=True)
    words = FindingSerializer(source="found.words", many=True)
    lengths = FindingSerializer(source="found.lengths", many=True)
    gap_positions = FindingSerializer(source="found.gap_positions", many=True)
    only_distractors = FindingSerializer(source="found.only_distractors", many=True)
    families = FamilySummarySerializer(many=True)

    def get_samples(self, briefing: Any) -> list[str]:
        return [sample.inline for sample in briefing.samples]


class NoteInput(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True, max_length=notes.MAX_LENGTH, help_text="Empty removes the note.")
    seen = serializers.CharField(default="", allow_blank=True, help_text="The family's `token`, to refuse a change.")


class ThinningQuery(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=1_000_000, help_text="How many to keep.")
    exactly = serializers.BooleanField(default=False, help_text="Also retire those that repeat no kept exercise.")


class ThinningInput(ThinningQuery):
    token = serializers.CharField(help_text="That of the proposal.")


class DroppedSerializer(serializers.Serializer[Any]):
    exercise = ExerciseBriefSerializer(source="loser")
    nearest_kept = ExerciseBriefSerializer(source="keeper")
    score = serializers.FloatField()
    hold = serializers.CharField(allow_null=True, help_text="Why the nearest kept exercise cannot stand in for it.")


class ThinningSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    going = DroppedSerializer(many=True)
    held = DroppedSerializer(many=True)
    staying = ExerciseBriefSerializer(many=True)
    lost = serializers.ListField(child=serializers.CharField(), help_text="Answers that nothing would ask for.")
    effective_before = serializers.FloatField()
    effective_after = serializers.FloatField()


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
