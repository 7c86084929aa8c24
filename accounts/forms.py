from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from accounts import passwords
from corpus.models import Role


def _password(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget, help_text=help_text)


class SignInForm(forms.Form):
    username = UsernameField(label="Name", max_length=150, widget=forms.TextInput({"autofocus": True}))
    password = _password("Password", "current-password")


class NewPasswordForm(forms.Form):
    password = _password("New password", "new-password", "At least 10 characters, and not a common one.")
    again = _password("New password again", "new-password")
    user: User

    def clean(self) -> None:
        if password := self.cleaned_data.get("password"):
            if password != self.cleaned_data.get("again"):
                self.add_error("again", "The two passwords differ.")
            try:
                validate_password(password, self.user)
            except forms.ValidationError as error:
                self.add_error("password", error)


class PasswordChangeForm(NewPasswordForm):
    present = _password("Present password", "current-password")
    field_order = ["present"]

    def __init__(self, request: HttpRequest, user: User, data: Any, asks_present: bool) -> None:
        super().__init__(data)
        self.request, self.user = request, user
        if not asks_present:
            del self.fields["present"]

    def clean_present(self) -> None:
        passwords.confirm_password(self.request, self.user, self.cleaned_data["present"])


class NewAccountForm(NewPasswordForm):
    username = UsernameField(label="Name", max_length=150, help_text="One word, which others see beside your work.")
    field_order = ["username"]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.user = User()
        self.fields["password"].label, self.fields["again"].label = "Password", "Password again"
        self.fields["username"].widget.attrs["autofocus"] = True

    def clean_username(self) -> str:
        self.user.username = passwords.free_username(self.cleaned_data["username"])
        return self.user.username


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=lambda value: Role(int(value)), initial=Role.REVIEWER)


class InvitationForm(RoleForm):
    note = forms.CharField(label="For whom (optional)", max_length=100, required=False)
