"""Playing a league's matches, from where its file leaves off."""

from collections import deque
from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import count

from bots.cli.home import Bot
from bots.cli.league_file import LeagueFile
from bots.cli.pool import Pool
from bots.cli.series import MATCHES_AHEAD
from bots.cli.terms import Terms
from bots.league import League, Outcome, Pair
from bots.record import Record
from bots.signals import signals_postponed


class LeaguePlay:
    """A match is paired from the results of those that began well before it, in their order.

    So the pairings don't depend on which match happens to end first, or on stops along the way.
    """

    def __init__(self, file: LeagueFile, bots: Sequence[Bot], terms: Terms, margin: float) -> None:
        self._file, self._bots, self._terms = file, bots, terms
        self._in_order = League(len(bots), margin)
        self._begun: deque[Pair] = deque()  # those that come after the ones in `_in_order`

    def play(self, total: int | None, jobs: int) -> Generator[Outcome, None, None]:
        """Yield each new match once it is in the file: up to `total`, or until all is settled."""
        played = self._file.outcomes
        to_play = None if total is None else total - len(played)
        with Pool[Record](jobs) as pool:
            for number in count():
                if len(self._begun) == MATCHES_AHEAD * jobs:
                    yield from self._finish_oldest(pool)
                if number in played:
                    self._begun.append(played[number].pair)
                elif self._in_order.is_settled if to_play is None else to_play <= 0:
                    break
                else:
                    self._begin(pool, number)
                    to_play = to_play and to_play - 1
            while self._begun:
                yield from self._finish_oldest(pool)

    def _begin(self, pool: Pool[Record], number: int) -> None:
        pair = self._in_order.next_pair(self._begun)
        self._begun.append(pair)
        seated, seed = (self._bots[pair[0]], self._bots[pair[1]]), f"{self._file.seed}-{number}"
        pool.submit(number, partial(self._terms.record_match, seated, seed))

    def _finish_oldest(self, pool: Pool[Record]) -> Iterator[Outcome]:
        oldest = self._in_order.matches
        while oldest not in self._file.outcomes:
            number, record = pool.next_finished()
            with signals_postponed():
                outcome = self._file.add(number, self._begun[number - oldest], record)
            yield outcome
        self._in_order.add(self._file.outcomes[oldest])
        self._begun.popleft()
