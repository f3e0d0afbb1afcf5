"""What a step can ask for. A goal is a test of the position, so any way to reach it is right."""

from collections.abc import Callable

from games.russian_bank import Round, parse_pile

LEARNER, OPPONENT = 0, 1  # the seats

Goal = Callable[[Round], bool]


def on_foundation(card: str) -> Goal:
    return lambda round_: parse_pile(card) in round_.foundations


def tops_a_house(cards: str) -> Goal:
    """One card, or several with the lowest in the pile first."""
    return lambda round_: any(house.endswith(parse_pile(cards)) for house in round_.houses)


def loaded(card: str) -> Goal:
    """The card is on top of the opponent's reserve or waste."""
    return lambda round_: any(
        pile.endswith(parse_pile(card))
        for pile in (round_.reserve(OPPONENT), round_.waste(OPPONENT))
    )


def empty_houses(number: int) -> Goal:
    return lambda round_: round_.houses.count(b"") >= number


def holds_drawn_card(round_: Round) -> bool:
    return round_.drawn is not None


def turn_ended(round_: Round) -> bool:
    return round_.turns > 0


def stop_upheld(round_: Round) -> bool:
    return round_.upheld is not None


def went_out(round_: Round) -> bool:
    return round_.winner is not None
