"""A ladder's results with one row for each person, from which a teacher can give marks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count

from ladder.accounts.models import Player
from ladder.ratings import strength
from ladder.seasons import roster
from ladder.seasons.models import Ladder, Season
from ladder.submissions.owners import owner_id_of
from ladder.tournaments.models import Tournament
from ladder.tournaments.results import Results, StandingsRow

MAX_SEASONS = MAX_TOURNAMENTS = 12  # the latest of each


@dataclass(frozen=True)
class Column:
    title: str
    values: Mapping[int | None, object]  # by account


def rows(ladder: Ladder) -> Iterator[list[object]]:
    seasons = list(ladder.seasons.filter(closed=True)[:MAX_SEASONS])
    columns = [_of_season(season) for season in reversed(seasons)]
    columns += _of_tournaments(ladder)
    yield [
        *("real_name", "account", "bot", "status", "version", "first_ready_utc", "uploaded_utc"),
        *("same_source", "rank", "rating", "strength", "margin", "wins", "draws", "losses"),
        *(column.title for column in columns),
    ]
    members = roster.members(ladder)
    playing = {m.entry.pk: m.version.pk if m.version else None for m in members if m.entry}
    strengths = strength.of_versions(ladder.season, playing)
    sources = Counter(digest for member in members for digest in _sources_of(member))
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
            None if member.rating is None else round(member.rating),
            *((round(fitted.elo), round(fitted.margin)) if fitted else [None] * 2),
            *((entry.wins, entry.draws, entry.losses) if entry else [None] * 3),
            *(column.values.get(member.account.pk) for column in columns),
        ]


def _sources_of(member: roster.Member) -> set[str]:
    """Of every bot that they have had on the ladder, so that retiring one hides no copy."""
    entered = [each for each in member.contenders if each.entry]
    return {each.version.digest for each in (member, *entered) if each.version}


def _of_season(season: Season) -> Column:
    played = [each for each in season.standings.select_related("player__bot") if each.matches]
    played.sort(key=lambda each: _precedence(each.player, each.rank))
    ratings = {owner_id_of(each.player): round(each.rating) for each in played}
    return Column(f"season {season.number}: rating", ratings)


def _of_tournaments(ladder: Ladder) -> list[Column]:
    """The columns of entrants come last, so that the others stay where they were released."""
    figures, entrants = [], []
    for title, tournament in _titled_tournaments(ladder).items():
        lines = Results(tournament).standings
        lines = sorted(lines, key=lambda line: _precedence(line.entrant.player, line.standing.rank))
        best = {owner_id_of(line.entrant.player): line for line in lines}
        for figure in ["rank"] if tournament.system.has_bracket else ["rank", "score"]:
            values = {owner: getattr(line.standing, figure) for owner, line in best.items()}
            figures.append(Column(f"{title}: {figure}", values))
        played_as = {owner: _describe(line) for owner, line in best.items()}
        entrants.append(Column(f"{title}: entrant", played_as))
    return figures + entrants


def _titled_tournaments(ladder: Ladder) -> dict[str, Tournament]:
    """Only the owner's, since anyone on the ladder can hold one. A repeated name is numbered."""
    held = ladder.tournaments.filter(organiser=ladder.owner, phase=Tournament.Phase.FINISHED)
    titled: dict[str, Tournament] = {}
    for tournament in list(held.order_by("-pk")[:MAX_TOURNAMENTS])[::-1]:
        taken = {title.casefold() for title in titled}  # as a spreadsheet's lookup compares them
        titles = chain([tournament.name], (f"{tournament} ({n})" for n in count(2)))
        titled[next(title for title in titles if title.casefold() not in taken)] = tournament
    return titled


def _precedence(player: Player, rank: int) -> tuple[bool, int]:
    """The greatest of a person's results is theirs. As on the ladder, a bot's comes first."""
    return player.is_bot, -rank


def _describe(line: StandingsRow) -> str:
    entrant = line.entrant
    name = entrant.player.name if entrant.player.is_bot else "in person"
    version = f" v{entrant.version.number}" if entrant.version else ""
    return name + version + (f" ({entrant.absence})" if entrant.absence else "")
