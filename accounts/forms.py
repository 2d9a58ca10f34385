from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from accounts.models import User

PASSWORD_HELP = "At least 8 characters, and not a common one."
NAME_TAKEN = "That name is taken. Capitals and accents make no difference."


class SignUpForm(UserCreationForm[User]):
    """Makes an account, or given a guest as its instance, turns the guest into one."""

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs, initial={"username": ""})
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.named(username):
            raise forms.ValidationError(NAME_TAKEN)
        return username


class DeleteAccountForm(forms.Form):
    confirm = forms.RegexField(
        r"(?i)^delete$", label="Type “delete” to confirm", error_messages={"invalid": "Type the word “delete”."}
    )
