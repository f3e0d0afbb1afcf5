"""Filling PostgreSQL with a large ladder, by copying the rows of one real match in SQL.

All entrants are on one ladder. One of them plays every twentieth match, as a house bot might.
The ratings are made up. Only every hundredth match has its replay, which no list reads.
"""

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model

from bots.house.greedy.main import choose
from bots.sdk import selfplay
from ladder.accounts.models import Account, Player
from ladder.matches import finishing
from ladder.matches.models import Match, Replay, Seat
from ladder.pairing.models import PairingHistory
from ladder.ratings import rollover, strength
from ladder.ratings.ledger import RECENT_MATCHES
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry, Ladder, LadderMatch
from ladder.submissions.models import Bot, Version
from ladder.tasks.matches import settle_match
from tests.ladder import make

LADDER = "crapette"
ENTRANTS = 10_000
OWNERS = 2_000
WITH_REPLAY = 100
BASE = 1_000  # the id of entrant 0's player, version and entry; its owner's comes after the last
_OWNER = BASE + ENTRANTS

# Seat s of match n. The entrants differ, since the step between them is never 0.
_FIRST = f"(CASE WHEN n % 20 = 7 THEN 0 ELSE abs(hashint8(n)) % {ENTRANTS} END)"
_STEP = f"(1 + abs(hashint8(-n)) % {ENTRANTS - 1})"
_OWN, _OTHER = (f"({BASE} + ({_FIRST} + {s} * {_STEP}) % {ENTRANTS})" for s in ("s", "(1 - s)"))
_WINNER = "(CASE WHEN n % 9973 = 1 THEN NULL ELSE abs(hashint8(n + 1)) % 2 END)"


def enter_everyone() -> None:
    """Play match 1 for the others to be copied from, and end a season so that there is one."""
    ladder = Ladder.objects.get(slug=LADDER)
    bot = make.bot(on=ladder)
    match = make.ladder_match(ladder, bot, make.bot(on=ladder))
    record = selfplay.play(choose, choose, LADDER, match.seed, 300)
    finishing.finish_match(match, record)
    settle_match(match.pk)
    PairingHistory.objects.create(entry=bot.entries.get(), paired_at=match.finished_at)

    owners, bots = (f"generate_series(0, {count - 1}) n" for count in (OWNERS, ENTRANTS))
    own = f"{BASE} + n"
    _copy(Player, bot.owner_id, owners, id=f"{_OWNER} + n", name="'owner-' || n")
    _copy(Account, bot.owner_id, owners, player_ptr_id=f"{_OWNER} + n")
    _copy(Player, bot.pk, bots, id=own, name="'entrant-' || n")
    _copy(Bot, bot.pk, bots, player_ptr_id=own, current_id=own, owner_id=f"{_OWNER} + n % {OWNERS}")
    _copy(Version, bot.current_id, bots, id=own, bot_id=own)
    entry = bot.entries.get().pk
    _copy(
        Entry, entry, bots, id=own, player_id=own, version_id=own, rating="1000 + 1000 * random()"
    )
    _copy(PairingHistory, entry, bots, entry_id=own)
    _finish_filling()
    rollover.end_season(ladder.season)


def play_until(last: int) -> None:
    ladder = Ladder.objects.get(slug=LADDER)
    numbers = f"generate_series({Match.objects.latest('pk').pk + 1}::bigint, {last}) n"
    seats = f"{numbers}, generate_series(0, 1) s"
    when = "now() - interval '1 day' + n * interval '1 ms'"
    _copy(
        Match,
        1,
        numbers,
        id="n",
        winner=_WINNER,
        reason="CASE WHEN n % 101 = 1 THEN 'forfeit' ELSE t.reason END",
        cause="CASE WHEN n % 101 = 1 THEN 'time' ELSE '' END",
        **dict.fromkeys(["created_at", "started_at", "finished_at"], when),
    )
    _copy(LadderMatch, 1, numbers, match_id="n")
    _copy(Replay, 1, f"{numbers} JOIN (SELECT) one ON n % {WITH_REPLAY} = 0", match_id="n")
    _copy(Seat, 1, seats, id="2 * n + s", match_id="n", number="s", player_id=_OWN, version_id=_OWN)
    row = f"{2 * ENTRANTS} + 2 * n + s"
    _copy(
        LedgerRow,
        1,
        seats,
        id=row,
        number=row,
        season_id=str(ladder.season.pk),
        match_id="n",
        entry_id=_OWN,
        version_id=_OWN,
        opponent_id=_OTHER,
        opponent_version_id=_OTHER,
        score=f"COALESCE(({_WINNER} = s)::int, 0.5)",
        after="1400 + 200 * random()",
    )
    # So that no column of the standings is empty.
    form = [[1.0, 8.25], [0.0, -7.5]] * (RECENT_MATCHES // 2)
    half = last // ENTRANTS
    ladder.entries.update(wins=half, losses=half, cpu_seconds=half, recent=form)
    strength.refit_strengths(ladder.season)
    _finish_filling()


def _copy(model: type[Model], template: int, series: str, **changes: str) -> None:
    """Insert the template row, `t`, once for each row of the series, with some columns changed."""
    table, key = model._meta.db_table, model._meta.pk.column
    columns = {f.column: f't."{f.column}"' for f in model._meta.local_concrete_fields} | changes
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")  # which skips the foreign keys
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(connection.ops.quote_name, columns))}) "
            f"SELECT {', '.join(columns.values())} FROM {table} t, {series} "
            f"WHERE t.{key} = {template}"
        )
        cursor.execute("RESET session_replication_role")


def _finish_filling() -> None:
    models = [Player, Version, Entry, Match, Seat, LedgerRow]
    with connection.cursor() as cursor:
        for statement in [*connection.ops.sequence_reset_sql(no_style(), models), "VACUUM ANALYZE"]:
            cursor.execute(statement)
