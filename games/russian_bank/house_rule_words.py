"""What house rules change, in a player's words."""

from typing import Final

from games.russian_bank.house_rules import Rules

_NUMBERS: Final = {
    "reserve_size": "The reserve has {} cards.",
    "going_out_bonus": "The bonus for going out is {}.",
}
_SWITCHES: Final = {  # when it is off, and when it is on
    "higher_card_starts": ("The lower reserve card starts.", "The higher reserve card starts."),
    "moves_runs": (
        "Cards move between houses one at a time.",
        "Runs may move between houses.",
    ),
    "plays_from_waste": (
        "Nothing is played from your waste.",
        "You may play the top card of your waste.",
    ),
    "reserve_needs_space": (
        "Your reserve card may go on a house or be loaded at any time.",
        "Unless a house is empty, your reserve card goes only to a foundation.",
    ),
    "drawn_needs_space": (
        "A drawn card may go on the opponent’s reserve at any time.",
        "A drawn card goes on the opponent’s reserve only while a house is empty.",
    ),
    "stop_undoes_move": (
        "If Stop calls are on, a call only ends the turn. The move is not undone.",
        "If Stop calls are on, a call undoes the move and ends the turn.",
    ),
}
_DUTY_SETS: Final = {
    "none": "No move is compulsory.",
    "foundations": "Only moves to a foundation are compulsory.",
    "foundations-and-spaces": "You must play to the foundations, your reserve card first, "
    "and fill empty houses from your reserve before you draw.",
    "reserve-and-drawn": "You must play your reserve card to a foundation, "
    "reveal before you draw, and play a drawn card that fits.",
    "strict": "You must fill empty houses, play to the foundations, "
    "and play any reserve card or drawn card that fits, on a house if you can.",
}


def describe_rules(rules: Rules) -> list[str]:
    """Return a sentence or two for each of these rules, which have been checked."""
    return [_describe(name, value) for name, value in rules.items()]


def _describe(name: str, value: bool | int | str) -> str:
    if name == "duties":
        return _DUTY_SETS[str(value)]
    if name == "reserve_size" and value == 1:
        return "The reserve has one card."
    if name in _NUMBERS:
        return _NUMBERS[name].format(value)
    off, on = _SWITCHES[name]
    return on if value else off
