"""A ladder's results with one row for each person, from which a teacher can give marks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ladder.ratings import strength
from ladder.seasons import roster
from ladder.seasons.models import Ladder, Season
from ladder.submissions.owners import owner_id_of
from ladder.tournaments.models import Tournament
from ladder.tournaments.results import Results

MAX_SEASONS = MAX_TOURNAMENTS = 12  # the latest of each


@dataclass(frozen=True)
class Column:
    title: str
    values: Mapping[int | None, float]  # by account: the figure of their best entrant


def rows(ladder: Ladder) -> Iterator[list[object]]:
    seasons = list(ladder.seasons.filter(closed=True)[:MAX_SEASONS])
    columns = [_of_season(season) for season in reversed(seasons)]
    columns += [column for held in _tournaments(ladder) for column in _of_tournament(held)]
    yield [
        *("real_name", "account", "bot", "status", "version", "first_ready_utc", "uploaded_utc"),
        *("same_source", "rank", "rating", "strength", "margin", "wins", "draws", "losses"),
        *(column.title for column in columns),
    ]
    members = roster.members(ladder)
    playing = {m.entry.pk: m.entry.current_version_id for m in members if m.entry}
    strengths = strength.of_versions(ladder.season, playing)
    sources = Counter(member.version.digest for member in members if member.version)
    for member in members:
        entry, version = member.entry, member.version
        fitted = strengths.get(entry.pk) if entry else None
        yield [
            member.real_name,
            member.account.name,
            member.bot.name if member.bot else None,
            member.status,
            version and version.number,
            member.first_ready_at,
            version and version.created_at,
            version and sources[version.digest] - 1,
            member.rank,
            member.rating and round(member.rating),
            *((round(fitted.elo), round(fitted.margin)) if fitted else [None] * 2),
            *((entry.wins, entry.draws, entry.losses) if entry else [None] * 3),
            *(column.values.get(member.account.pk) for column in columns),
        ]


def _tournaments(ladder: Ladder) -> list[Tournament]:
    """Only the owner's, since anyone on the ladder can hold one."""
    held = ladder.tournaments.filter(organiser=ladder.owner, phase=Tournament.Phase.FINISHED)
    return list(held.order_by("-pk")[:MAX_TOURNAMENTS])[::-1]


def _of_season(season: Season) -> Column:
    worst_first = season.standings.select_related("player__bot").order_by("-rank")
    ratings = {owner_id_of(s.player): round(s.rating) for s in worst_first if s.matches}
    return Column(f"season {season.number}: rating", ratings)


def _of_tournament(tournament: Tournament) -> Iterator[Column]:
    worst_first = reversed(Results(tournament).standings)
    best = {owner_id_of(line.entrant.player): line.standing for line in worst_first}
    for figure in ["rank"] if tournament.system.has_bracket else ["rank", "score"]:
        values = {owner: getattr(standing, figure) for owner, standing in best.items()}
        yield Column(f"{tournament}: {figure}", values)
