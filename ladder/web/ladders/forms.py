"""The forms of the ladder pages."""

import re
from typing import Any

from django import forms

from ladder.accounts.models import NAME_LENGTH
from ladder.matches.limits import ADJUSTABLE, within_ceilings
from ladder.seasons.models import Ladder


class StandingsSearch(forms.Form):
    text = forms.CharField(
        required=False,
        max_length=NAME_LENGTH,
        label="Search",
        widget=forms.SearchInput({"placeholder": "A name or an owner"}),
    )
    kind = forms.ChoiceField(
        required=False,
        label="Show",
        choices=[("", "Everyone"), ("bot", "Bots"), ("person", "People")],
    )

    def terms(self) -> dict[str, str]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}


class LadderForm(forms.ModelForm[Ladder]):
    """What can be chosen at any time. The bots' limits are fields too, stored as one."""

    class Meta:
        model = Ladder
        fields = [
            "name",
            "description",
            "target",
            "admits",
            "by_invitation",
            "has_house_bots",
            "admits_remote",
            "season_days",
        ]
        widgets = {"description": forms.Textarea({"rows": 3})}
        labels = {
            "target": "Points to win a match",
            "admits": "Who may enter",
            "by_invitation": "By invitation only",
            "has_house_bots": "Enter the house bots",
            "admits_remote": "Admit remote bots",
            "season_days": "Days in a season",
        }
        help_texts = {
            "by_invitation": "You get a link to share. Anyone can still look.",
            "has_house_bots": "They are someone to play from the start, and a yardstick.",
            "admits_remote": "They run on their authors' machines, under no limit but the clock.",
            "season_days": "Leave it empty for one season with no end.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for limit in ADJUSTABLE:
            number_field = forms.IntegerField if limit.kind is int else forms.FloatField
            self.fields[limit.name] = number_field(
                label=limit.label,
                required=False,
                initial=self.instance.terms.limits.get(limit.name, limit.default),
                min_value=limit.floor,  # type: ignore[arg-type]
                max_value=limit.ceiling,  # type: ignore[arg-type]
                help_text=f"From {limit.floor:g} to {limit.ceiling:g}.",
            )

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field not in self.limit_fields()]

    def limit_fields(self) -> list[forms.BoundField]:
        return [self[limit.name] for limit in ADJUSTABLE]

    def ladder(self) -> Ladder:
        chosen = {limit.name: self.cleaned_data[limit.name] for limit in ADJUSTABLE}
        self.instance.limits = within_ceilings({n: v for n, v in chosen.items() if v is not None})
        return self.instance


class NewLadderForm(LadderForm):
    slug = forms.SlugField(
        required=False,
        max_length=50,
        label="Address",
        help_text="The end of its URL. Leave it empty to have it follow the name.",
    )

    class Meta(LadderForm.Meta):
        fields = ["name", "slug", "variant", *LadderForm.Meta.fields[1:]]


class LadderSettingsForm(LadderForm):
    season_ends_at = forms.DateTimeField(
        required=False,
        label="This season ends (UTC)",
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )

    class Meta(LadderForm.Meta):
        fields = [*LadderForm.Meta.fields, "paused"]
        labels = LadderForm.Meta.labels | {
            "season_days": "Days in each later season",
            "paused": "Pause its matches",
        }


class InviteForm(forms.Form):
    names = forms.CharField(
        max_length=20_000,
        widget=forms.Textarea({"rows": 3}),
        help_text="People who have signed up, separated by spaces, commas or new lines.",
    )

    def clean_names(self) -> list[str]:
        return re.findall(r"[^\s,;]+", self.cleaned_data["names"])
