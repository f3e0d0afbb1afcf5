"""What the points of one match say about the difference between its two players.

A match is treated as a race of equal games, which are shared out as its points were. The fewer
rounds it had, the fewer games it is worth, so a match of one round says no more than who won.
"""

import math
from typing import NamedTuple

ELO_PER_LOGIT = 400 / math.log(10)
GAMES_A_ROUND = 0.92  # less than 1, as rounds differ in size; fitted to the house bots' matches
CUT_SHORT = ("forfeit", "resigned", "timeout")  # the reasons for which a match ends early


class Evidence(NamedTuple):
    """The games that the first player won and lost.

    `slope` is the log-odds of winning such a match, divided by those of winning one game.
    """

    won: float
    lost: float
    slope: float

    @property
    def lead(self) -> float:
        """The first player's lead, on a scale where a bare win is 1 and a bare loss is -1."""
        return (self.won - self.lost) / self.slope

    def surprise(self, elo: float) -> float:
        """The lead, less what is expected of a first player who is `elo` stronger."""
        expected = (self.won + self.lost) * math.tanh(elo / ELO_PER_LOGIT / self.slope / 2)
        return self.lead - expected / self.slope


def weigh_match(
    score: float, points: tuple[int, int], rounds: int, *, cut_short: bool = False
) -> Evidence:
    """`score` is the first player's: 1, 0.5 or 0.

    A match that was cut short is a bare loss, unless its points so far are worse for the loser.
    So giving up never hides a heavy defeat.
    """
    bare, total = Evidence(score, 1 - score, 1), points[0] + points[1]
    rounds -= cut_short  # its last round wasn't finished
    if rounds <= 1 or not total or score == 0.5:
        return bare
    games = 1 + GAMES_A_ROUND * (rounds - 1)
    won, lost = games * points[0] / total, games * points[1] / total
    by_points = Evidence(won, lost, _race_slope(max(won, lost, 1)))
    return bare if cut_short and by_points.lead * bare.lead <= 1 else by_points


def _race_slope(games_to_win: float) -> float:
    """For 1, 2, 3 and 4 games it is exactly 1, 1.5, 1.875 and 2.1875. This is within 1%."""
    return math.sqrt(1 + 4 * (games_to_win - 1) / math.pi)
