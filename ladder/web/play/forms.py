"""The form for a new game."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from ladder.accounts.models import NAME_LENGTH, Player
from ladder.cards import USUAL_TARGET, VARIANTS
from ladder.matches.models import variant_choices
from ladder.play import setups
from ladder.play.setups import CLOCKS, DEFAULT_BOT, DEFAULT_VARIANT, Setup
from ladder.seasons.models import Ladder
from ladder.submissions.models import Bot
from ladder.submissions.owners import find_player
from ladder.web.forms import post_data, set_choices

AGAINST = [
    ("bot", "A bot"),
    ("link", "A friend"),
    ("name", "By name"),
    ("lobby", "Anyone"),
]
LEVELS = {
    "house:random": "plays at random",
    "house:greedy": "easy",
    "house:planner": "hard",
    "house:expert": "hardest",
}
TARGETS = [("", "A single game"), *((str(n), f"Match to {n}") for n in (100, USUAL_TARGET))]
MODES = [("casual", "Casual"), ("rated", f"Rated, to {USUAL_TARGET}")]
VIGILANCE = [("100", "Every fault"), ("50", "Half of them"), ("0", "None")]


def _radio_field(label: str, choices: Any, required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=choices, required=required, widget=forms.RadioSelect
    )


class GameForm(forms.Form):
    """`?against=`, `?opponent=` and `?variant=` fill it in, and `?ladder=` fixes what is played."""

    against = _radio_field("Opponent", AGAINST)
    bot = forms.ChoiceField(required=False)
    name = forms.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Of any person or bot on this site."
    )
    variant = _radio_field("Variant", variant_choices)
    mode = _radio_field("Stakes", MODES)
    target = _radio_field("Length", TARGETS, required=False)
    clock = _radio_field("Clock", [("", "None"), *((k, str(v)) for k, v in CLOCKS.items())], False)
    stop_calls = forms.BooleanField(
        label="Stop calls",
        required=False,
        help_text="A move that skips a duty is let through, for the opponent to catch.",
    )
    vigilance = _radio_field("The bot notices", VIGILANCE, required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(post_data(request))
        slug = request.GET.get("ladder", "").replace("\0", "")
        self.ladder = get_object_or_404(Ladder, slug=slug) if slug else None
        name = request.GET.get("opponent", "")
        bots = _bots_to_offer(request, self.ladder, name)
        choices = [(bot, f"{bot} ({LEVELS[bot]})" if bot in LEVELS else bot) for bot in bots]
        set_choices(self, "bot", choices)
        bot = next((bot for bot in bots if bot.lower() == name.lower()), None)
        wanted = self.ladder.variant if self.ladder else request.GET.get("variant", "")
        variant = VARIANTS.get(wanted, VARIANTS[DEFAULT_VARIANT])
        against = request.GET.get("against", "")
        if against not in dict(AGAINST):
            against = "bot" if bot or (bots and not name) else "name"
        self.initial = {
            "against": against,
            "bot": bot or DEFAULT_BOT,
            "name": "" if bot else name,
            "variant": variant.slug,
            "mode": "casual",
            "target": "",
            "clock": "standard" if self.ladder else "",
            "stop_calls": variant.stop_calls_by_default,
            "vigilance": "100",
        }
        for fixed in ("variant", "mode", "target", "vigilance") if self.ladder else ():
            del self.fields[fixed]

    def clean(self) -> None:
        against = self.cleaned_data.get("against")
        if against in ("bot", "name") and self.cleaned_data.get(against) == "":
            self.add_error(against, "Say who to play.")

    def opponent(self) -> Player | None:
        against = self.cleaned_data["against"]
        return find_player(self.cleaned_data[against]) if against in ("bot", "name") else None

    def setup(self) -> Setup:
        chosen = self.cleaned_data
        stop_calls, clock = chosen["stop_calls"], chosen["clock"] or None
        if self.ladder or chosen["mode"] == "rated":
            ladder = self.ladder or Ladder.objects.get(owner=None, variant=chosen["variant"])
            return setups.rated(ladder, stop_calls=stop_calls, clock=clock)
        may_face_bot = chosen["against"] in ("bot", "name")
        return Setup(
            variant=chosen["variant"],
            target=int(chosen["target"]) if chosen["target"] else None,
            stop_calls=stop_calls,
            vigilance=int((may_face_bot and chosen["vigilance"]) or setups.ALL_FAULTS),
            clock=clock,
        )


def _bots_to_offer(request: HttpRequest, ladder: Ladder | None, asked_for: str) -> list[str]:
    """House bots, the visitor's bots and the one asked for. Others are chosen by name."""
    bots = Bot.objects.order_by("pk")
    wanted = Q(owner=None) | Q(pk__in=Player.objects.named(asked_for))
    if ladder:
        bots = bots.filter(entries__ladder=ladder, entries__has_left=False)
    elif request.user.is_authenticated:
        wanted |= Q(owner=request.user)
    return [bot.name for bot in bots.filter(wanted) if bot.can_play]
