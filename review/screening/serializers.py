import json
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from corpus.errors import Refused
from corpus.formats.errors import FormatError
from corpus.formats.languages import language_code
from corpus.formats.limits import MAX_FILE_BYTES, MAX_SECTION_LENGTH
from review.downloads import TABLES
from review.models import Batch, Screened
from review.params import Ids
from review.screening.batches import record_of

_FOR_THE_UNPLACED = "The title of the section for drafts that name none."


class DraftsInput(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False, help_text="In any text format.")
    drafts = serializers.ListField(child=serializers.DictField(), default=list, help_text="Native records.")
    language = serializers.CharField(default="", allow_blank=True, help_text="For drafts that name none.")
    section = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_SECTION_LENGTH, help_text=_FOR_THE_UNPLACED
    )

    def validate_language(self, language: str) -> str:
        try:
            return language_code(language)
        except FormatError as error:
            raise serializers.ValidationError(str(error)) from error


def sources_of(given: dict[str, Any]) -> list[tuple[str, bytes]]:
    """The name and bytes of each file in what `DraftsInput` accepted."""
    sources = [(file.name, file.read(MAX_FILE_BYTES + 1)) for file in given["files"]]
    if given["text"].strip():
        sources.append(("Pasted drafts", given["text"].encode()))
    if given["drafts"]:
        sources.append(("drafts.json", json.dumps(given["drafts"]).encode()))
    if not sources:
        raise Refused("Paste some drafts, or choose a file.")
    return sources


class AcceptInput(serializers.Serializer[Any]):
    numbers = Ids(required=False, help_text="The drafts to import. Left out: all that are ticked.")
    section = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_SECTION_LENGTH, help_text=_FOR_THE_UNPLACED
    )


class TicksInput(serializers.Serializer[Any]):
    shown = Ids(default=list)
    numbers = Ids(default=list)


class DownloadQuery(serializers.Serializer[Any]):
    table = serializers.ChoiceField(TABLES, default="xlsx")


class NearSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="The id in exports and commands.")
    text = serializers.CharField()
    score = serializers.FloatField()
    kind = serializers.CharField()
    blocks = serializers.DictField(child=serializers.FloatField(), help_text="They sum to the score.")


class NearExerciseSerializer(NearSerializer):
    exercise = serializers.IntegerField(source="pk")
    section = serializers.CharField()
    retired = serializers.BooleanField(default=False)


class NearDraftSerializer(NearSerializer):
    number = serializers.IntegerField()


class NearFamilySerializer(serializers.Serializer[Any]):
    summary = serializers.CharField()
    size = serializers.IntegerField()
    member = serializers.IntegerField(help_text="The exercise of the family that is closest to the draft.")
    score = serializers.FloatField()
    oversized = serializers.BooleanField(default=False, help_text="It has enough members, and the draft would join it.")


class ScreenedSerializer(serializers.ModelSerializer[Screened]):
    id = serializers.CharField(source="record.id", help_text="The draft's own id, if it has one.")
    text = serializers.SerializerMethodField()
    kind = serializers.CharField()
    verdict = serializers.CharField(help_text="`fail`, `look` for a variant, or `pass`.")
    finding = serializers.CharField(
        help_text="`conflict`, `duplicate`, `variant` or `reuse`; empty for fresh practice."
    )
    nearest_exercise = NearExerciseSerializer(source="nearest.exercise", allow_null=True)
    nearest_draft = NearDraftSerializer(source="nearest.draft", allow_null=True)
    nearest_family = NearFamilySerializer(source="nearest.family", allow_null=True)

    class Meta:
        model = Screened
        fields = [
            *("number", "id", "text", "passed", "verdict", "finding", "ticked", "score", "kind", "reason"),
            *("nearest_exercise", "nearest_draft", "nearest_family"),
        ]

    def get_text(self, draft: Screened) -> str:
        return record_of(draft.record).content.inline


class BatchSerializer(serializers.ModelSerializer[Batch]):
    problems = serializers.ListField(child=serializers.CharField(), help_text="Rows that could not be read.")
    remarks = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Batch
        fields = ["id", "name", "created", "limit", "measured", "size", "failed", "problems", "remarks"]


class ScreenedBatchSerializer(BatchSerializer):
    drafts = serializers.SerializerMethodField()

    class Meta:
        model = Batch
        fields = [*BatchSerializer.Meta.fields, "drafts"]

    @extend_schema_field(ScreenedSerializer(many=True))
    def get_drafts(self, batch: Batch) -> Any:
        return ScreenedSerializer(batch.drafts.order_by("number"), many=True).data
