from typing import Any

from rest_framework import generics, serializers

from corpus.api import CorpusAPIView
from corpus.formats.limits import MAX_COLUMNS
from corpus.models import Corpus, Role
from review.params import MAX_TARGET_SIZE
from review.setup.corpus_settings import bits_of, configure, names_of
from review.setup.deletion import delete_corpus
from similarity.engine.pairs.kinds import Difference


class DifferencesField(serializers.ListField):
    child = serializers.ChoiceField(names_of(~Difference(0)))

    def to_internal_value(self, data: Any) -> Any:
        return bits_of(super().to_internal_value(data))

    def to_representation(self, value: Any) -> list[str]:
        return names_of(value)


class CorpusSerializer(serializers.ModelSerializer):
    protected = DifferencesField(help_text="The differences that make a pair a contrast.")
    protected_columns = serializers.ListField(
        child=serializers.CharField(max_length=300, trim_whitespace=False),
        max_length=MAX_COLUMNS,
        help_text="Carried columns. Exercises that differ in one are not retired for each other by default.",
    )

    class Meta:
        model = Corpus
        fields = [
            *("id", "name", "target_size", "protected", "protected_columns", "overlap", "blind"),
            *("threshold", "created", "changed"),
        ]
        read_only_fields = ["threshold", "created", "changed"]
        extra_kwargs = {"target_size": {"min_value": 1, "max_value": MAX_TARGET_SIZE}, "overlap": {"max_value": 100}}


class OneCorpus(CorpusAPIView, generics.RetrieveUpdateDestroyAPIView):
    """A corpus and its settings. Deleting it deletes everything in it, and cannot be undone."""

    roles = {"GET": Role.VIEWER, "PATCH": Role.OWNER, "DELETE": Role.OWNER}
    serializer_class = CorpusSerializer

    def get_object(self) -> Corpus:
        return self.corpus

    def perform_update(self, serializer: Any) -> None:
        configure(self.member, **serializer.validated_data)

    def perform_destroy(self, instance: Corpus) -> None:
        delete_corpus(instance)
