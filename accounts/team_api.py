"""The endpoints for a corpus's members and invitations."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import members, serializers
from accounts.models import Invitation
from accounts.retries import shown_once
from corpus.api import CorpusAPIView
from corpus.models import Member, Role


class MemberFilter(filters.FilterSet):
    role = filters.TypedChoiceFilter(
        choices=[(role.name.lower(), role.label) for role in Role], coerce=lambda name: Role[name.upper()]
    )


class MemberView(CorpusAPIView):
    serializer_class = serializers.MemberSerializer
    lookup_url_kwarg = "member_id"

    def get_queryset(self) -> QuerySet[Member]:
        return members.members_of(self.corpus)


class Members(MemberView, generics.ListAPIView):
    """Who is in the corpus."""

    roles = {"GET": Role.VIEWER}
    filterset_class = MemberFilter


class OneMember(MemberView, generics.RetrieveUpdateDestroyAPIView):
    """A member. The last owner can be neither demoted nor removed."""

    roles = {"GET": Role.VIEWER, "PATCH": Role.OWNER, "DELETE": Role.OWNER}

    def perform_update(self, serializer: Any) -> None:
        if role := serializer.validated_data.get("role"):
            members.change_role(serializer.instance, role, by=self.member)

    def perform_destroy(self, instance: Member) -> None:
        members.remove(instance, by=self.member)


class Leaving(CorpusAPIView):
    """Leave the corpus. Your verdicts stay."""

    roles = {"POST": Role.VIEWER}

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, corpus_id: int) -> Response:
        members.remove(self.member, by=self.member)
        return Response(status=204)


class InvitationView(CorpusAPIView):
    serializer_class = serializers.InvitationSerializer
    lookup_url_kwarg = "invitation_id"

    def get_queryset(self) -> QuerySet[Invitation]:
        return members.open_invitations().filter(corpus=self.corpus)


class Invitations(InvitationView, generics.ListAPIView):
    """Invitations that can still be used. Each link works once."""

    roles = {"GET": Role.OWNER, "POST": Role.OWNER}

    @extend_schema(responses={201: serializers.NewInvitationSerializer})
    def post(self, request: Request, corpus_id: int) -> Response:
        invitation = members.invite(self.member, **self.valid())
        answer = self.get_serializer(invitation).data | {"link": members.link_to(invitation, request)}
        return shown_once(Response(answer, status=201))


class OneInvitation(InvitationView, generics.DestroyAPIView):
    """Withdraw an invitation."""

    roles = {"DELETE": Role.OWNER}
