"""Counting the positions at each depth, as chess programs do to check their move generators."""

from games.russian_bank import Round


def count_positions(table: Round, depth: int) -> int:
    """Return how many sequences of exactly `depth` legal moves there are from this position."""
    if depth == 0:
        return 1
    moves = table.legal_moves()
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        table.play(move)
        total += count_positions(table, depth - 1)
        table.undo()
    return total
