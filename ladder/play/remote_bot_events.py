"""The events sent to a remote bot: its challenges, its tables, and its turns."""

from collections.abc import Hashable, Iterator
from contextlib import aclosing, suppress
from typing import Any

from django.db import Error
from django.http import StreamingHttpResponse

from ladder.accounts import tokens
from ladder.accounts.models import Token
from ladder.matches.models import Match
from ladder.play import clocks, referee_cache, states
from ladder.play.models import Challenge, Table
from ladder.realtime import event_streams, pubsub
from ladder.submissions import remote
from ladder.submissions.models import Bot

Event = dict[str, Any]
NO_CLOCK_SECONDS = 60.0  # the protocol always has a `time_left`


def stream_for(bot: Bot, token: Token) -> StreamingHttpResponse:
    """The bot is online while this is open. It starts with everything that awaits an answer."""
    inbox = Inbox(bot, token)
    first = event_streams.encode(inbox.new_events())
    return event_streams.event_stream(first, _while_online(inbox))


class Inbox:
    """Finds a bot's events, and remembers which were sent so that none is sent twice."""

    def __init__(self, bot: Bot, token: Token) -> None:
        self.bot, self.token, self.is_revoked = bot, token, False
        self._sent: set[Hashable] = set()
        self._playing: set[int] = set()

    def new_events(self) -> list[Event]:
        self.is_revoked = not tokens.active_tokens().filter(pk=self.token.pk).exists()
        if self.is_revoked:
            return []
        remote.mark_online(self.bot)
        tables = list(Table.objects.unfinished().of(self.bot).with_players())
        playing = {table.pk for table in tables}
        waiting = dict([*self._tables(tables), *self._challenges()])
        events = [event for key, event in waiting.items() if key not in self._sent]
        ended = Match.objects.filter(pk__in=self._playing - playing)
        events += [{"type": "end", "table": m.pk, "result": states.result_of(m)} for m in ended]
        self._sent, self._playing = set(waiting), playing
        return events

    def _challenges(self) -> Iterator[tuple[Hashable, Event]]:
        for offer in Challenge.objects.open().filter(opponent=self.bot).with_players():
            event = {"type": "challenge", "code": offer.code, "challenger": offer.challenger.name}
            yield offer.code, event | _terms(offer)

    def _tables(self, tables: list[Table]) -> Iterator[tuple[Hashable, Event]]:
        for table in tables:
            if seat := table.seat_of(self.bot):
                opponent = table.opposite(seat).player.name
                event = {"type": "table", "table": table.pk, "seat": seat.number}
                yield table.pk, event | {"opponent": opponent} | _terms(table)
                now = table.scene["frames"][-1]
                if table.has_begun and now["position"]["turn"] == seat.number:
                    yield from _turn(table, seat.number)


def _turn(table: Table, seat: int) -> Iterator[tuple[Hashable, Event]]:
    left, control = clocks.seconds_left(table, seat), table.setup.time_control
    with referee_cache.checkout(table.match) as referee:
        if referee.result is None and referee.turn == seat:  # the game may have just moved on
            seconds = NO_CLOCK_SECONDS if left is None else round(left, 2)
            request = referee.request(seconds, control.increment if control else 0.0)
            event = {"type": "turn", "table": table.pk, "entry": referee.entries}
            yield (table.pk, referee.entries), event | {"request": request}


def _terms(game: Table | Challenge) -> Event:
    setup = game.setup
    return {"variant": setup.variant, "target": setup.target, "clock": setup.clock}


async def _while_online(inbox: Inbox) -> event_streams.Events:
    topic = pubsub.player_topic(inbox.bot.pk)
    try:
        async with aclosing(event_streams.follow(topic, inbox.new_events)) as batches:
            async for events in batches:
                if inbox.is_revoked:
                    return
                yield event_streams.encode(events)
    finally:
        with suppress(Error):  # it then counts as offline once it has been silent for a while
            await event_streams.in_thread(lambda: remote.mark_offline(inbox.bot))
