"""House rules: a variant with some of its fields changed. See docs/house-rules.md.

>>> table = Round.deal(with_rules("crapette", {"reserve_size": 11}), seed="demo")
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final, TypeAlias

from games.russian_bank import duties
from games.russian_bank.duties import Duty
from games.russian_bank.variants import (
    CRAPETTE,
    CRAPO,
    MAX_RESERVE,
    RUSSIAN_BANK,
    Variant,
    variant_named,
)

Rules: TypeAlias = dict[str, bool | int | str]  # by the name of a field of `Variant`

MAX_BONUS: Final = 1000

NUMBERS: Final = {"reserve_size": (1, MAX_RESERVE), "going_out_bonus": (0, MAX_BONUS)}
OPTIONS: Final[tuple[str, ...]] = (
    "reserve_size",
    "going_out_bonus",
    "higher_card_starts",
    "moves_runs",
    "plays_from_waste",
    "reserve_needs_space",
    "drawn_needs_space",
    "duties",
    "stop_undoes_move",
)
# Records hold these names, so never rename or change a set.
DUTY_SETS: Final[dict[str, tuple[Duty, ...]]] = {
    "none": (),
    "foundations": (duties.FOUNDATIONS_FIRST,),
    "foundations-and-spaces": CRAPETTE.duties,
    "reserve-and-drawn": CRAPO.duties,
    "strict": RUSSIAN_BANK.duties,
}


class RulesError(ValueError):
    """House rules that can't be played. Its text tells a player why, in whole sentences."""


@dataclass(frozen=True)
class Preset:
    """House rules that have a name. `title` is for a game that is played by them."""

    name: str
    title: str
    variant: str
    rules: Rules


PRESETS: Final = {
    "french": Preset(
        "French",
        "French Crapette",
        CRAPETTE.slug,
        {
            "higher_card_starts": True,
            "moves_runs": False,
            "plays_from_waste": True,
            "drawn_needs_space": False,
            "duties": "foundations",
            "stop_undoes_move": False,
        },
    ),
    "classic": Preset(
        "Classic",
        "Classic Crapette",
        CRAPETTE.slug,
        {"moves_runs": False, "drawn_needs_space": False},
    ),
}


def with_rules(variant: str | Variant, rules: Mapping[str, object] | None) -> Variant:
    """Return a variant as house rules change it. It keeps its slug. Raises `RulesError`."""
    base = variant_named(variant)
    changes = changed_rules(base, rules)
    if not changes:
        return base
    preset = preset_of(base.slug, changes)
    title = PRESETS[preset].title if preset else f"{base.title} with house rules"
    changed = _changed(base, changes)
    has_stop_calls = base.stop_calls_by_default and len(changed.duties) > 0
    return replace(changed, title=title, stop_calls_by_default=has_stop_calls)


def changed_rules(variant: str | Variant, rules: Mapping[str, object] | None) -> Rules:
    """Check house rules, and return those that differ from the variant. Raises `RulesError`.

    They are in the order of `OPTIONS`, so the same rules are always written in the same way.
    """
    if not rules:
        return {}
    base = variant_named(variant)
    checked = {name: _checked(name, value) for name, value in rules.items()}
    usual = options_of(base)
    changes = {
        name: checked[name] for name in OPTIONS if name in checked and checked[name] != usual[name]
    }
    if changes:
        _check_mix(_changed(base, changes))
    return changes


def options_of(variant: Variant) -> Rules:
    """Return a variant's value for every option. Duties that are no named set are ""."""
    names = {each: name for name, each in DUTY_SETS.items()}
    return {
        name: names.get(variant.duties, "") if name == "duties" else getattr(variant, name)
        for name in OPTIONS
    }


def preset_of(variant: str, changes: Rules) -> str | None:
    """Return the key in `PRESETS` of exactly these house rules, if they have one."""
    for key, preset in PRESETS.items():
        if preset.variant == variant and preset.rules == changes:
            return key
    return None


def _changed(base: Variant, changes: Rules) -> Variant:
    values: dict[str, Any] = dict(changes)
    if "duties" in values:
        values["duties"] = DUTY_SETS[values["duties"]]
    return replace(base, **values)


def _checked(name: str, value: object) -> bool | int | str:
    if name not in OPTIONS:
        raise RulesError(f"{name[:40]!r} is not a house rule. Choose from {', '.join(OPTIONS)}.")
    if name == "duties":
        if isinstance(value, str) and value in DUTY_SETS:
            return value
        raise RulesError(f"duties must be one of {', '.join(DUTY_SETS)}.")
    if name in NUMBERS:
        least, most = NUMBERS[name]
        if isinstance(value, int) and not isinstance(value, bool) and least <= value <= most:
            return value
        raise RulesError(f"{name} must be a whole number from {least} to {most}.")
    if isinstance(value, bool):
        return value
    raise RulesError(f"{name} must be true or false.")


def _check_mix(variant: Variant) -> None:
    if duties.REVEAL_FIRST in variant.duties and not variant.has_reveal:
        raise RulesError(
            f"Those compulsory moves include revealing, and {variant.title} has no reveal. "
            f"Choose other compulsory moves, or start from {CRAPO.title}."
        )
    needs_space = variant.reserve_needs_space or variant.drawn_needs_space
    if duties.FILL_SPACES in variant.duties and needs_space:
        raise RulesError(
            "A card that is loaded only while a house is empty could never be loaded, because an "
            "empty house must be filled first. Let reserve cards and drawn cards be loaded at any "
            "time, or choose other compulsory moves."
        )
    if not variant.duties and not variant.stop_undoes_move:
        raise RulesError(
            "No move is compulsory, so a Stop call could never end a turn. "
            "Make some moves compulsory, or leave the rule for Stop calls as it was."
        )
