"""The endpoints for one's own account and corpora."""

from typing import Any

from django.db.models import F, QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import members, passwords, serializers
from accounts.models import Token
from accounts.retries import shown_once
from corpus.api import APIView
from corpus.models import Corpus


class OwnView(APIView):
    @property
    def user(self) -> Any:
        return self.request.user


class Account(OwnView, generics.RetrieveAPIView):
    """Whom the token or session stands for."""

    serializer_class = serializers.AccountSerializer

    def get_object(self) -> Any:
        return self.user


class Password(OwnView):
    """Change your password. This ends your sessions; tokens go on working."""

    serializer_class = serializers.PasswordSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request) -> Response:
        passwords.set_password(self.user, self.valid()["password"])
        return Response(status=204)


class OwnTokens(OwnView):
    serializer_class = serializers.TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user_id=self.user.pk)


class Tokens(OwnTokens, generics.ListAPIView):
    """Your API tokens. Each can do all that you can."""

    @extend_schema(responses={201: serializers.NewTokenSerializer})
    def post(self, request: Request) -> Response:
        token = Token.issue(user=self.user, **self.valid())
        return shown_once(Response(serializers.NewTokenSerializer(token).data, status=201))


class OneToken(OwnTokens, generics.DestroyAPIView):
    """Revoke a token."""

    lookup_url_kwarg = "token_id"


class CorpusFilter(filters.FilterSet):
    name = filters.CharFilter()


class Corpora(OwnView, generics.ListAPIView):
    """The corpora that you are in. You own the ones that you make."""

    serializer_class = serializers.MyCorpusSerializer
    filterset_class = CorpusFilter

    def get_queryset(self) -> QuerySet[Corpus]:
        return Corpus.objects.filter(members__user_id=self.user.pk or 0).annotate(role=F("members__role"))

    @extend_schema(responses={201: serializers.MyCorpusSerializer})
    def post(self, request: Request) -> Response:
        corpus = Corpus.start(self.valid()["name"], self.user.pk)
        return Response(self.get_serializer(self.get_queryset().get(pk=corpus.pk)).data, status=201)


class Acceptance(OwnView):
    """Join a corpus by an invitation."""

    serializer_class = serializers.AcceptanceSerializer

    @extend_schema(responses={201: serializers.MemberSerializer})
    def post(self, request: Request) -> Response:
        if not (invitation := members.find_invitation(self.valid()["link"].rstrip("/").rpartition("/")[2])):
            raise NotFound(members.SPENT)
        return Response(serializers.MemberSerializer(members.accept(invitation, self.user)).data, status=201)
