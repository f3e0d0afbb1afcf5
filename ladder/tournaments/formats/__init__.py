"""The formats: who meets whom, who wins a pairing, and who ranks where. None uses the database.

To add one, write a subclass of `Format` in a file of its own, and list it here.
"""

from ladder.tournaments.formats.base import MAX_ENTRANTS, MIN_ENTRANTS, Format
from ladder.tournaments.formats.double_elimination import DoubleElimination
from ladder.tournaments.formats.knockout import Knockout
from ladder.tournaments.formats.round_robin import DoubleRoundRobin, RoundRobin
from ladder.tournaments.formats.swiss import Swiss

__all__ = ["FORMATS", "MAX_ENTRANTS", "MIN_ENTRANTS", "Format"]

FORMATS: dict[str, Format] = {
    each.slug: each
    for each in (Swiss(), Knockout(), DoubleElimination(), RoundRobin(), DoubleRoundRobin())
}
