from typing import Any

from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from rest_framework import serializers

from projects.models import ApiToken, Invitation, Membership, Project


class ProjectSerializer(serializers.ModelSerializer[Project]):
    page = serializers.CharField(source="get_absolute_url", read_only=True)

    class Meta:
        model = Project
        fields = ["id", "name", "created_at", "page"]


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Membership
        fields = ["id", "username", "role"]


class NewMemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="user")

    class Meta:
        model = Membership
        fields = ["id", "username", "role"]

    def validate_username(self, name: str) -> User:
        if user := User.objects.filter(is_active=True, username=name).first():
            return user
        raise serializers.ValidationError(f"Nobody is called {name}. Send them an invitation link.")


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    link = serializers.SerializerMethodField(help_text="Given only when the invitation is created.")

    class Meta:
        model = Invitation
        fields = ["id", "role", "note", "expires_at", "link"]
        read_only_fields = ["expires_at"]

    def get_link(self, invitation: Invitation) -> str | None:
        return self.context.get("link")


class JoinSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(write_only=True)
    password = serializers.CharField(write_only=True, trim_whitespace=False)
    project = serializers.IntegerField(read_only=True)
    token = serializers.CharField(read_only=True, help_text="An API token for the new account.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """By the page's own form, so that names and passwords have one set of rules."""
        passwords = dict.fromkeys(["password1", "password2"], attrs["password"])
        form = UserCreationForm[User]({"username": attrs["username"], **passwords})
        if not form.is_valid():
            raise serializers.ValidationError(
                [str(each) for errors in form.errors.values() for each in errors]
            )
        return {"user": form.save(commit=False)}


class PasswordResetSerializer(serializers.Serializer[Any]):
    link = serializers.URLField(read_only=True, help_text="It cannot be had again.")
    expires_at = serializers.DateTimeField(read_only=True)


class ApiTokenSerializer(serializers.ModelSerializer[ApiToken]):
    secret = serializers.SerializerMethodField(help_text="Given only when the token is created.")

    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at", "secret"]

    def get_secret(self, token: ApiToken) -> str | None:
        return self.context.get("secret")
