"""Round robins, by the Berger tables."""

from ladder.tournaments.formats.field import Field, Pair


def cycle_length(size: int) -> int:
    """The rounds in which everyone meets everyone once."""
    return size - 1 + size % 2


def pair_round(field: Field, number: int) -> list[Pair]:
    """Later cycles repeat the first with the seats swapped. In an odd field one sits out."""
    length = cycle_length(field.size)
    cycle, index = divmod(number - 1, length)
    boards = (length + 1) // 2
    pivot = index * boards
    pairs: list[Pair] = [
        ((pivot + step) % length + 1, (pivot - step) % length + 1) for step in range(1, boards)
    ]
    odd_one = pivot % length + 1
    if field.size % 2 == 0:
        pairs.insert(0, (field.size, odd_one) if index % 2 else (odd_one, field.size))
    if cycle % 2:
        pairs = [(second, first) for first, second in pairs]
    return [*pairs, (odd_one, None)] if field.size % 2 else pairs
