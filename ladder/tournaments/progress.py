from ladder.matches.models import Match


def advance_after(match: Match) -> None:
    """Move on the tournament that this match belongs to, if any."""
