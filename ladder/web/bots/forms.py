"""The forms of the bot pages."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.packages import MAX_PACKED_BYTES, RUNTIMES, Package, starter
from bots.sandbox import MB
from ladder.accounts.models import NAME_LENGTH, Account, valid_name
from ladder.seasons import entries
from ladder.seasons.models import Admits, Ladder
from ladder.submissions import uploads
from ladder.submissions.models import Bot
from ladder.web.forms import set_choices
from ladder.workers.fleet import Fleet

PASTED_LENGTH = 500_000


def starter_text(language: str) -> str:
    package = Package.of(starter(language))
    return package.files[package.entry].decode()


class SourceForm(forms.Form):
    """A bot's source: a file if one is chosen, or else what is in the box."""

    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        label="Upload",
        help_text=f"One source file, a zip or a .tar.gz, of up to {MAX_PACKED_BYTES // MB} MB. "
        "node_modules, virtual environments and .git are left out.",
    )
    language = forms.ChoiceField(required=False, initial="python", label="Or write it here, in")
    code = forms.CharField(
        required=False,
        strip=False,
        max_length=PASTED_LENGTH,
        widget=forms.Textarea({"class": "code", "rows": 22, "spellcheck": "false", "wrap": "off"}),
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        offered = [offering.language for offering in Fleet().offered_languages()] or list(RUNTIMES)
        choices = [(language, RUNTIMES[language].title) for language in offered]
        set_choices(self, "language", choices)

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["file"] or self.cleaned_data["code"].strip()):
            raise forms.ValidationError(
                "Choose a file to upload, or put the bot's code in the box."
            )

    def upload(self) -> uploads.Upload:
        suffix = RUNTIMES[self.cleaned_data["language"] or "python"].suffixes[0]
        code = self.cleaned_data["code"].replace("\r\n", "\n").encode()
        file = self.cleaned_data["file"] or SimpleUploadedFile(f"main{suffix}", code)
        return uploads.read_uploaded_file(file)


class NameForm(forms.Form):
    name = forms.CharField(
        max_length=NAME_LENGTH, validators=[valid_name], help_text="Letters, digits, - and _."
    )


class NewBotForm(NameForm, SourceForm):
    ladders = forms.ModelMultipleChoiceField(
        Ladder.objects.none(), required=False, widget=forms.CheckboxSelectMultiple, label="Join"
    )

    def __init__(self, owner: Account, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        ladders = entries.ladders_to_offer(owner).exclude(admits=Admits.PEOPLE)
        set_choices(self, "ladders", ladders)


class BotSettingsForm(forms.ModelForm[Bot]):
    class Meta:
        model = Bot
        fields = ["description", "source_is_public"]
        labels = {"source_is_public": "Publish the source and the logs of every version"}
        widgets = {"description": forms.Textarea({"rows": 4})}


class ChallengeForm(forms.Form):
    challenger = forms.ModelChoiceField(Bot.objects.none(), empty_label=None, label="Your bot")
    ladder = forms.ModelChoiceField(
        Ladder.objects.none(), empty_label=None, label="On the terms of"
    )
    rated = forms.BooleanField(required=False, help_text="Both bots must be on the ladder.")

    def __init__(self, owner: Account, *args: Any) -> None:
        super().__init__(*args)
        ready = owner.bots.filter(state=Bot.State.ACTIVE, current__isnull=False)
        set_choices(self, "challenger", ready)
        set_choices(self, "ladder", entries.ladders_to_offer(owner))
