from typing import Any

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from accounts import passwords
from accounts.models import Invitation, Token
from corpus.models import Corpus, Member, Role


class RoleField(serializers.ChoiceField):
    """By name, where the database keeps a rank."""

    def __init__(self, **options: Any) -> None:
        super().__init__([role.name.lower() for role in Role], **options)

    def to_internal_value(self, data: Any) -> Any:
        return Role[super().to_internal_value(data).upper()]

    def to_representation(self, value: Any) -> str:
        return Role(value).name.lower()


class AccountSerializer(serializers.ModelSerializer):
    class Meta:
        model = User
        fields = ["id", "username"]


class PasswordSerializer(serializers.Serializer):
    present = serializers.CharField(trim_whitespace=False, max_length=1000)
    password = serializers.CharField(trim_whitespace=False, max_length=1000)

    def validate_present(self, present: str) -> str:
        passwords.confirm_password(self.context["request"], self.context["request"].user, present)
        return present

    def validate_password(self, password: str) -> str:
        validate_password(password, self.context["request"].user)
        return password


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = Token
        fields = ["id", "name", "created", "last_used"]
        read_only_fields = ["created", "last_used"]


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]


class MyCorpusSerializer(serializers.ModelSerializer):
    role = RoleField(read_only=True, help_text="Your own.")

    class Meta:
        model = Corpus
        fields = ["id", "name", "role", "created", "changed"]
        read_only_fields = ["created", "changed"]


class MemberSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username", read_only=True)
    role = RoleField()

    class Meta:
        model = Member
        fields = ["id", "corpus", "user", "username", "role"]
        read_only_fields = ["corpus", "user"]


class InvitationSerializer(serializers.ModelSerializer):
    role = RoleField()

    class Meta:
        model = Invitation
        fields = ["id", "role", "note", "created", "expires"]
        read_only_fields = ["created", "expires"]


class NewInvitationSerializer(InvitationSerializer):
    link = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(InvitationSerializer.Meta):
        fields = [*InvitationSerializer.Meta.fields, "link"]


class AcceptanceSerializer(serializers.Serializer):
    link = serializers.CharField(max_length=1000, help_text="The invitation's link.")
