"""Whole tournaments with made-up results."""

from dataclasses import replace
from itertools import count

from ladder.tournaments.formats import FORMATS
from ladder.tournaments.formats.field import Field, Meeting, Result
from ladder.tournaments.formats.judging import PairingState

WIN = Result((1, 0), (300, 100), 0)
LOSS = Result((0, 1), (100, 300), 1)
DRAW = Result((0.5, 0.5), (200, 200))


def play_out(slug, size, rng, *, rounds=None, best_of=1, mishaps=0.0):
    """The field at the end. `mishaps` is the chance of a withdrawal, and of an abandoned match."""
    system = FORMATS[slug]
    field = Field(size, set(range(1, size + 1)), [])
    for number in count(1):
        is_planned = number <= system.count_rounds(size, rounds)
        if not is_planned and not system.needs_another_round(field, number - 1):
            break
        pairs = system.pair_round(field, number)
        if not pairs:
            break
        field.present.difference_update(
            [s for s in sorted(field.present) if rng.random() < mishaps]
        )
        for board, pair in enumerate(pairs, 1):
            present, played = tuple(seed in field.present for seed in pair), []
            while not (
                result := system.judge(
                    PairingState(pair, present, played, rng.random() < mishaps), best_of
                )
            ):
                played.append(rng.choices([WIN, LOSS, DRAW], [4, 4, 1])[0])
            field.meetings.append(Meeting(number, pair, result, board))
    return field


def field_of(size, *rounds, gone=()):
    """From rounds such as "1>2 3=4 5": a win, a draw and a bye. "1>2:50" gives 2 fifty points."""
    meetings = [
        replace(_meeting(number, text), board=board)
        for number, line in enumerate(rounds, 1)
        for board, text in enumerate(line.split(), 1)
    ]
    return Field(size, set(range(1, size + 1)) - set(gone), meetings)


def _meeting(number, text):
    text, _, points = text.partition(":")
    if text.isdigit():
        return Meeting(number, (int(text), None), Result((1, 0), winner=0))
    pair = tuple(map(int, text.replace("=", ">").split(">")))
    return Meeting(
        number, pair, DRAW if "=" in text else Result((1, 0), (300, int(points or 0)), 0)
    )
