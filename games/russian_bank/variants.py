"""The variants. Whatever differs between them is a field here, and the rules read only that."""

from dataclasses import dataclass, field
from typing import Final

from games.russian_bank import duties
from games.russian_bank.duties import Duty

MAX_SLUG_LENGTH: Final = 20  # the width of the site's columns
MAX_RESERVE: Final = 48  # a pack, less four houses
_IN_A_SLUG: Final = "abcdefghijklmnopqrstuvwxyz0123456789-"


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
    going_out_bonus: int = 30
    higher_card_starts: bool = False
    stop_undoes_move: bool = True  # or else an upheld call only ends the turn
    # What the duties leave of a set of kinds of move, remembered as it is worked out.
    kinds_left: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if len(self.slug) > MAX_SLUG_LENGTH or not self.slug or self.slug.strip(_IN_A_SLUG):
            raise ValueError(
                f"{self.slug!r} can't be a variant's slug, which goes in addresses: "
                f"use up to {MAX_SLUG_LENGTH} of a-z, 0-9 and -"
            )
        if not 1 <= self.reserve_size <= MAX_RESERVE:
            raise ValueError(f"the reserve of {self.slug} must have 1 to {MAX_RESERVE} cards")
        if self.going_out_bonus < 0:
            raise ValueError(f"the bonus of {self.slug} must be 0 or more")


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


def by_slug(*variants: Variant) -> dict[str, Variant]:
    """Index variants, of which no two may share the names that records and menus know them by."""
    for names in ([each.slug for each in variants], [each.title for each in variants]):
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two variants are called {repeated[0]!r}: give each its own name")
    return {variant.slug: variant for variant in variants}


VARIANTS: Final = by_slug(RUSSIAN_BANK, CRAPETTE, CRAPO)


def variant_named(variant: str | Variant) -> Variant:
    """Return the variant with this slug. A variant stands for itself."""
    if isinstance(variant, Variant):
        return variant
    if variant not in VARIANTS:
        raise ValueError(f"{variant[:40]!r} is not a variant: choose from {', '.join(VARIANTS)}")
    return VARIANTS[variant]
