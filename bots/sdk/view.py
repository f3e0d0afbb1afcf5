"""What a bot sees when it has to choose."""

import random
from typing import TYPE_CHECKING

from msgspec.structs import astuple

from bots.protocol import Piles, Request

if TYPE_CHECKING:
    from games.russian_bank import Round


class View(Request, frozen=True, gc=False):
    """A request, with every field of the protocol and a few conveniences."""

    @classmethod
    def of(cls, request: Request) -> "View":
        return cls(*astuple(request))

    @property
    def mine(self) -> Piles:
        return self.players[self.seat]

    @property
    def theirs(self) -> Piles:
        return self.players[1 - self.seat]

    def rng(self) -> random.Random:
        """Return a new source of chance that depends only on the match and this decision.

        A bot that draws from it plays the same at home as on the site, restarted or not.
        """
        return random.Random(self.bot_seed << 32 | self.decision)

    def sample(self, rng: random.Random | None = None) -> "Round":
        """Return this position as a playable round, with the unseen cards dealt at random."""
        # Imported here, so that a bot that never searches doesn't pay for loading the engine.
        from bots.sdk.sampling import sample

        return sample(self, rng or self.rng())
