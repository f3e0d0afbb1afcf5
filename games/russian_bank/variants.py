"""The variants. Whatever differs between them is a field here, and the rules read only that."""

from dataclasses import dataclass, field
from typing import Final

from games.russian_bank import duties
from games.russian_bank.duties import Duty


@dataclass(frozen=True)
class Variant:
    """One column of the table at the head of the rules."""

    slug: str
    title: str
    duties: tuple[Duty, ...]
    reserve_size: int = 13
    swaps_packs: bool = False
    moves_runs: bool = False
    plays_from_waste: bool = False
    reserve_needs_space: bool = False  # to go anywhere but a foundation
    drawn_needs_space: bool = False  # to go on the opponent's reserve
    has_reveal: bool = False
    stop_calls_by_default: bool = False
    # What the duties leave of a set of kinds of move, remembered as it is worked out.
    kinds_left: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)


RUSSIAN_BANK: Final = Variant(
    "russian-bank",
    "Russian Bank",
    duties=(
        duties.FILL_SPACES,
        duties.FOUNDATIONS_FIRST,
        duties.RESERVE_TO_HOUSE,
        duties.DRAWN_TO_HOUSE,
        duties.RESERVE_BEFORE_STOCK,
        duties.PLAY_DRAWN,
    ),
    stop_calls_by_default=True,
)
CRAPETTE: Final = Variant(
    "crapette",
    "Crapette",
    duties=(duties.RESERVE_TO_FOUNDATION, duties.FOUNDATIONS_FIRST, duties.RESERVE_INTO_SPACE),
    moves_runs=True,
    drawn_needs_space=True,
)
CRAPO: Final = Variant(
    "crapo",
    "Portuguese Crapô",
    duties=(duties.RESERVE_TO_FOUNDATION, duties.REVEAL_FIRST, duties.PLAY_DRAWN),
    reserve_size=14,
    swaps_packs=True,
    moves_runs=True,
    plays_from_waste=True,
    reserve_needs_space=True,
    drawn_needs_space=True,
    has_reveal=True,
)

VARIANTS: Final = {variant.slug: variant for variant in (RUSSIAN_BANK, CRAPETTE, CRAPO)}


def variant_named(variant: str | Variant) -> Variant:
    """Return the variant with this slug. A variant stands for itself."""
    if isinstance(variant, Variant):
        return variant
    if variant not in VARIANTS:
        raise ValueError(f"{variant[:40]!r} is not a variant: choose from {', '.join(VARIANTS)}")
    return VARIANTS[variant]
