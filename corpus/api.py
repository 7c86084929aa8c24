"""The base of every endpoint below `api/corpora/<id>/`."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from rest_framework.exceptions import MethodNotAllowed
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request

from corpus.access import membership
from corpus.models import Corpus, Member, Role


class APIView(GenericAPIView):
    def valid(self) -> dict[str, Any]:
        """The body as `serializer_class` accepts it. Anything else is answered with a 400."""
        serializer = self.get_serializer(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data

    def paginate_queryset(self, queryset: Any) -> Any:
        """Any sequence can be paged, though the stubs allow only a queryset."""
        return super().paginate_queryset(queryset)


class CorpusAPIView(APIView):
    # Subclass it alone, or ahead of a generic view: `class Sections(CorpusAPIView, ListAPIView)`. Handlers get the
    # URL's arguments, `corpus_id` among them, and may raise Refused. (A docstring here would describe every endpoint.)

    # The least role for each method. A method that is not named is not allowed.
    roles: ClassVar[Mapping[str, Role]] = {}

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        role = self.roles.get("GET" if request.method == "HEAD" else str(request.method))
        self.member = membership(request.user, kwargs["corpus_id"], role or Role.VIEWER)
        if role is None:
            raise MethodNotAllowed(str(request.method))

    @cached_property
    def member(self) -> Member:
        """A stand-in for the schema generator, which asks for querysets without any request."""
        assert getattr(self, "swagger_fake_view", False)
        return Member(corpus=Corpus(pk=0), user_id=0, role=Role.VIEWER)

    @property
    def corpus(self) -> Corpus:
        return self.member.corpus

    @property
    def allowed_methods(self) -> list[str]:
        return [method for method in super().allowed_methods if method in self.roles]
