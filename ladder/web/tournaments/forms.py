"""The forms of the tournament pages."""

from typing import Any

from django import forms

from ladder.seasons import entries
from ladder.seasons.models import Admits, Ladder
from ladder.tournaments.formats import FORMATS, MAX_ENTRANTS, MIN_ENTRANTS
from ladder.tournaments.models import SETTINGS, Tournament, format_choices
from ladder.web.forms import set_choices
from ladder.web.house_rules import HouseRulesForm, fields_for
from ladder.web.name_lists import NamesField
from ladder.web.time_fields import MinuteField

_TIMES = ["starts_at", "opens_at", "closes_at"]


def usual_choices(ladder: Ladder) -> dict[str, bool]:
    """What the form takes from a ladder and the API doesn't: programs rely on its defaults."""
    return {"one_each": ladder.by_invitation, "admits_remote": ladder.admits_remote}


class TournamentForm(HouseRulesForm, forms.ModelForm[Tournament]):
    """The settings that can be changed until the start."""

    SELDOM_CHANGED = ("opens_at", "closes_at", "wait_minutes", "random_seeds", "stop_calls")
    FOR_BOTS = ("admits_remote",)

    class Meta:
        model = Tournament
        fields = SETTINGS
        widgets = {"description": forms.Textarea({"rows": 2})}
        field_classes = dict.fromkeys(_TIMES, MinuteField)
        labels = {
            "swiss_rounds": "Rounds",
            "best_of": "Each tie is",
            "admits": "Who may enter",
            "one_each": "One entrant for each person",
            "admits_remote": "Allow remote bots",
            "target": "Points to win a match",
            "starts_at": "Start",
            "opens_at": "Registration opens",
            "closes_at": "Registration closes",
            "wait_minutes": "Minutes to wait",
            "random_seeds": "Draw the seeds at random",
        }
        help_texts = {
            "swiss_rounds": "Leave it empty to have just enough to find a winner.",
            "best_of": "",
            "starts_at": "Leave it empty to start it yourself, with a button.",
            "opens_at": "Leave it empty to open at once.",
            "closes_at": "Leave it empty to close at the start.",
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        set_choices(self, "format", format_choices())  # with no blank
        self.start_from(self.instance.ruleset)

    def clean(self) -> dict[str, Any]:
        """Drop the choices that belong to another format or to bots, since the page hides them."""
        chosen = super().clean()
        self.instance.rules = chosen["rules"]
        system = FORMATS.get(chosen.get("format", ""))
        if not (system and system.takes_round_count):
            chosen["swiss_rounds"] = None
        if not (system and system.takes_best_of):
            chosen["best_of"] = 1
        if chosen.get("admits") == Admits.PEOPLE:
            chosen["admits_remote"] = False
        return chosen

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.SELDOM_CHANGED]

    def other_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.SELDOM_CHANGED]


class NewTournamentForm(TournamentForm):
    ladder = forms.ModelChoiceField(
        Ladder.objects.none(),
        required=False,
        empty_label="None",
        help_text="It fills in the terms below, and gives the seeds, the bots’ limits and any "
        "deadline for uploads. If it is by invitation, so is the tournament.",
    )

    class Meta(TournamentForm.Meta):
        fields = ["name", "ladder", *SETTINGS[1:]]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.ladders = entries.ladders_to_offer(self.instance.organiser)
        set_choices(self, "ladder", self.ladders)

    def dependent_fields(self) -> dict[str, object]:
        terms = {
            ladder.pk: {
                **fields_for(ladder.ruleset),
                "target": ladder.target,
                "admits": ladder.admits,
                **usual_choices(ladder),
            }
            for ladder in self.ladders
        }
        return {"name": "ladder", "values": terms}


class FollowUpForm(TournamentForm):
    qualifiers = forms.IntegerField(
        required=False,
        min_value=MIN_ENTRANTS,
        max_value=MAX_ENTRANTS,
        label="How many go through",
        help_text="The best placed, seeded in that order. Leave it empty to take them all.",
    )
    field_order = ["name", "qualifiers"]


class NamesForm(forms.Form):
    names = NamesField("Any bots, and people from your ladder.", ("bot", "name", "account"))
