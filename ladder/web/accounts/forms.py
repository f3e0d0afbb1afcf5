"""The forms of the account pages."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm

from ladder.accounts.models import NAME_LENGTH, Account, Token, valid_name

PASSWORD_LENGTH = 500
EMAIL_HELP = "Optional. It is used only to reset a forgotten password."


class SignUpForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH,
        validators=[valid_name],
        help_text="Letters, digits, - and _. Everyone sees it.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        max_length=PASSWORD_LENGTH,
        strip=False,
        validators=[password_validation.validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    email = forms.EmailField(max_length=254, required=False, help_text=EMAIL_HELP)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password don't match. Try again, or reset the password."
    }


class EmailForm(forms.ModelForm[Account]):
    class Meta:
        model = Account
        fields = ["email"]
        help_texts = {"email": EMAIL_HELP}


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "plays_as"]
        help_texts = {"name": "So that you can tell it from the others: “laptop”, say."}

    def __init__(self, account: Account, *args: Any) -> None:
        super().__init__(*args)
        remote_bots = account.bots.filter(is_remote=True)
        self.fields["plays_as"] = forms.ModelChoiceField(
            remote_bots, required=False, empty_label="The whole account", label="Good for"
        )
        if not remote_bots:
            del self.fields["plays_as"]


class DeletionForm(forms.Form):
    password = forms.CharField(
        max_length=PASSWORD_LENGTH,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, account: Account, *args: Any) -> None:
        super().__init__(*args)
        self.account = account

    def clean_password(self) -> None:
        if not self.account.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn't your password.")
