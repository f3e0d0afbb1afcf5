"""Variants that a developer might add: each is a shipped one with one rule changed."""

from dataclasses import fields, replace

from games.russian_bank import VARIANTS, Duty, duties
from games.russian_bank.variants import MAX_RESERVE

DUTIES = [duty for duty in vars(duties).values() if isinstance(duty, Duty)]


def one_rule_apart(variant):
    """Yield every switch flipped, every duty added or dropped, and the numbers at their ends."""
    changes = [{"reserve_size": 1}, {"reserve_size": MAX_RESERVE}, {"going_out_bonus": 0}]
    changes += [{"duties": ()}, *({"duties": _toggled(variant.duties, duty)} for duty in DUTIES)]
    for name in (field.name for field in fields(variant)):
        if isinstance(value := getattr(variant, name), bool):
            changes.append({name: not value})
    for number, change in enumerate(changes):
        yield replace(variant, slug=f"{variant.slug}-{number}", title=f"Other {number}", **change)


def _toggled(chosen, duty):
    return tuple(each for each in DUTIES if (each in chosen) != (each == duty))


SHIPPED = [VARIANTS[slug] for slug in ("russian-bank", "crapette", "crapo")]
