from typing import Any

from rest_framework import serializers

from corpus.exporting.changes import KINDS
from corpus.exporting.exports import FORMATS
from corpus.formats.limits import MAX_ROWS
from corpus.formats.reading import ROLES
from corpus.models import Import, PreparedExport
from review.params import Id


class UploadSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False, help_text="Pasted exercises.")
    language = serializers.CharField(default="", allow_blank=True, max_length=40, help_text="For rows that name none.")
    x_is_empty = serializers.BooleanField(default=None, allow_null=True)
    header_row = serializers.IntegerField(default=None, allow_null=True, min_value=0, max_value=MAX_ROWS)
    encoding = serializers.CharField(default="", allow_blank=True, max_length=40)


class ReadingSerializer(serializers.Serializer[Any]):
    language = serializers.CharField(required=False, allow_blank=True, max_length=40)
    x_is_empty = serializers.BooleanField(required=False, help_text="The answer X means that nothing goes there.")
    header_row = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=0,
        max_value=MAX_ROWS,
        help_text="The row that names a table's columns: 0 if there is none, null to search for it.",
    )
    encoding = serializers.CharField(required=False, allow_blank=True, max_length=40, help_text="Such as cp1252.")
    columns = serializers.DictField(
        child=serializers.ChoiceField(list(ROLES.items())), required=False, help_text="A role for each header."
    )
    same_source = serializers.DictField(
        child=serializers.BooleanField(),
        required=False,
        help_text="By a sheet's name, or `*`: whether it updates the earlier one most like it, whatever the evidence.",
    )


class AnswersSerializer(serializers.Serializer[Any]):
    skip_bad_rows = serializers.BooleanField(default=False)
    retire_missing = serializers.BooleanField(default=False)
    take_file = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="The keys of the conflicts that the file wins, or `*`."
    )
    add_as_new = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="The keys of the proposed edits to decline, or `*`."
    )


class ImportSerializer(serializers.ModelSerializer[Import]):
    names = serializers.ListField(child=serializers.CharField(), read_only=True)

    class Meta:
        model = Import
        fields = ["id", "names", "size", "stage", "state", "step", "done", "total", "error", "message", "action_id"]
        read_only_fields = fields


class ImportDetailSerializer(ImportSerializer):
    choices = serializers.DictField(read_only=True)
    preview = serializers.DictField(
        read_only=True,
        allow_null=True,
        help_text="`counts`; `files`, each with format, columns, languages, samples, skipped types and problems; "
        "and the first 100 each of `changed`, `proposals`, `conflicts`, `missing` and `locked`.",
    )

    class Meta(ImportSerializer.Meta):
        fields = [*ImportSerializer.Meta.fields, "choices", "preview"]


class ScopeSerializer(serializers.Serializer[Any]):
    section = Id(required=False, help_text="Only this section.")


class ExportSerializer(ScopeSerializer):
    format = serializers.ChoiceField(
        list(FORMATS), required=False, help_text="Default: `own`, which takes an editor, or else `jsonl`."
    )


class ExportLossSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    count = serializers.IntegerField(help_text="How many exercises it is about; 0 for a remark on the whole export.")
    exercises = serializers.ListField(child=serializers.CharField(), help_text="The first 100 of them.")
    is_refusal = serializers.BooleanField(help_text="There can be no such export.")


class LossesSerializer(serializers.Serializer[Any]):
    losses = serializers.ListField(child=serializers.CharField())
    details = ExportLossSerializer(many=True)


class PreparedExportSerializer(serializers.ModelSerializer[PreparedExport]):
    losses = ExportLossSerializer(many=True, read_only=True)

    class Meta:
        model = PreparedExport
        fields = ["state", "step", "done", "total", "error", "name", "losses"]
        read_only_fields = fields


class ChangeSerializer(serializers.Serializer[Any]):
    change = serializers.ChoiceField(KINDS)
    id = serializers.CharField(allow_blank=True, help_text="The source's own id.")
    source = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    section = serializers.CharField()
    position = serializers.IntegerField(allow_null=True, help_text="Its place in the section now, from 1.")
    exercise = serializers.CharField(allow_blank=True)
    before = serializers.CharField(allow_blank=True, help_text="The text, section, place or title that it had.")
    detail = serializers.CharField(allow_blank=True, help_text="The parts that were edited, or the replacement's text.")
    replaced_by = serializers.CharField(allow_blank=True)
    replaced_by_source = serializers.CharField(allow_blank=True)
    name = serializers.CharField(allow_blank=True, help_text="The question's name at the source.")
    source_section = serializers.CharField(allow_blank=True, help_text="Its category or section there.")
    place = serializers.CharField(allow_blank=True, help_text="Its sheet and row, or line, in the latest file.")
    replaced_by_name = serializers.CharField(allow_blank=True)
    edits = serializers.CharField(allow_blank=True, help_text="A line for each edited part: its old and new value.")
