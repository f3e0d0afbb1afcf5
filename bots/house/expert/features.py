"""Positions as the network sees them, worked out for a whole batch at once.

Nearly every feature is the overlap of two sets of cards: a group, such as the opponent's reserve
top or the unseen cards, and an outlet, such as the cards that fit a foundation. A set is 52 bits.
Hidden piles count only as sets and sizes, so their order can't tell.
"""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.russian_bank import Variant, cards, places

Sets: TypeAlias = NDArray[np.uint64]
Numbers: TypeAlias = NDArray[np.float32]

# A sighting is a position's key, and one byte more for the card that has just been turned up.
# That card is a guess of the search's, so it is taken for any of the unseen ones.
NOTHING_NEW, NEW_RESERVE_TOP, NEW_DRAWN = b"\0", b"\1", b"\2"

SEPARATOR = 255
DEPTH = 2  # how many of a pile's top cards are told apart
BIT = np.array(cards.BIT + [0] * (256 - 52), np.uint64)
ACES = np.uint64(cards.ACES)
KINGS = ACES << np.uint64(12)

# Once the piles are turned to face the seat to move, its own come first in each pair.
FACING = np.array([range(places.PLACES)] * 2)
FACING[1, places.RESERVE :] ^= 1
RESERVE, WASTE, KNOWN_STOCK, HIDDEN_STOCK, HIDDEN_RESERVE = (
    slice(place, place + 2) for place in range(places.RESERVE, places.PLACES, 2)
)
HOUSES = slice(places.HOUSES)
RAMP_STARTS = np.array([0, 1, 2, 4, 7, 12, 20, 32], np.float32)
RAMP_SLOPES = np.array([1, 1, 1 / 2, 1 / 4, 1 / 4, 1 / 8, 1 / 8, 1 / 32], np.float32)


class Batch:
    """The piles of some positions, each array by position and place."""

    def __init__(self, sightings: Sequence[bytes], variant: Variant) -> None:
        text = np.frombuffer(bytearray(b"\xff".join(sightings) + b"\xff"), np.uint8)
        ends = np.flatnonzero(text == SEPARATOR)
        starts = np.concatenate(([0], ends[:-1] + 1))
        flags = starts[places.PLACES :: places.PLACES + 1]
        turn, self.revealed, self.new = text[flags] & 1, text[flags] >> 1, text[flags + 1]
        index = FACING[turn] + np.arange(0, len(ends), places.PLACES + 1)[:, None]
        first, end = starts[index], ends[index]

        guessed = np.where(self.new == 1, end[:, places.RESERVE], end[:, places.DRAWN]) - 1
        guess = BIT[text[guessed]] * (self.new > 0)
        text[guessed[self.new > 0]] = cards.NO_CARD

        bits = BIT[text]
        self.sizes = end - first
        self.whole: Sets = np.bitwise_or.reduceat(bits, starts)[index]
        self.bottom: Sets = bits[first]
        # Before a pile's start lies a separator, which is no card.
        depths = np.arange(1, DEPTH + 1)[:, None, None]
        self.top: Sets = bits[np.maximum(end - depths, first - 1)]
        self.unseen: Sets = self.whole[:, HIDDEN_STOCK] | self.whole[:, HIDDEN_RESERVE]
        self.unseen[:, 0] |= guess
        if variant.swaps_packs:
            self.unseen |= self.unseen[:, ::-1]
        self.layers: Sets = np.bitwise_or.reduce(self.top[:, :, HOUSES], axis=2)
        self.housed: Sets = _union(self.whole[:, HOUSES])


def features(sightings: Sequence[bytes], variant: Variant) -> Numbers:
    """Return a row for each position, from the side of the seat to move. Its lead comes first."""
    batch = Batch(sightings, variant)
    outlets = _outlets(batch)
    overlaps = np.bitwise_count(_groups(batch)[:, :, None] & outlets[:, None, :]).astype(np.float32)
    # The first two groups are the unseen cards, whose overlaps become chances.
    unseen = np.maximum(np.bitwise_count(batch.unseen), 1)
    overlaps[:, :2] = np.floor(overlaps[:, :2] * 64 / unseen[:, :, None]) / 64
    overlaps[:, 2] += overlaps[:, 0] * (batch.new == 1)[:, None]
    overlaps[:, 4] += overlaps[:, 0] * (batch.new == 2)[:, None]
    overlaps[:, -7:] *= 0.25
    return np.concatenate((_counts(batch), overlaps.reshape(len(sightings), -1)), axis=1)


def _groups(batch: Batch) -> Sets:
    """Return the sets of cards that somebody wants to move."""
    top, sizes = batch.top, batch.sizes
    has_stock = sizes[:, HIDDEN_STOCK] + sizes[:, KNOWN_STOCK] > 0
    next_drawn = np.where(has_stock, top[0, :, KNOWN_STOCK], batch.bottom[:, WASTE])
    bottoms, heights = batch.bottom[:, HOUSES], sizes[:, HOUSES]
    return np.column_stack(
        (
            batch.unseen,
            top[0, :, RESERVE],
            top[0, :, places.DRAWN],
            top[1, :, RESERVE],
            top[0, :, WASTE],
            top[1, :, WASTE],
            next_drawn,
            _union(bottoms * (heights == 1)),
            _union(bottoms * (heights == 2)),
            _union(bottoms * (heights > 2)),
            batch.layers[:2].T,
            batch.housed,
            batch.whole[:, RESERVE],
            batch.whole[:, WASTE] | batch.whole[:, KNOWN_STOCK],
        )
    )


def _outlets(batch: Batch) -> Sets:
    """Return the sets of cards that have somewhere to go, now or after some work."""
    tops, housed = batch.layers[0], batch.housed
    shallow = tops | batch.layers[1]
    wanted = ACES | _above(batch.whole[:, places.FOUNDATIONS])
    soon = _above(wanted & housed)
    soon |= _above(soon & housed)
    soon |= _above(soon & housed)
    pile_tops = batch.top[0, :, places.RESERVE : places.KNOWN_STOCK]
    loads = _neighbours(pile_tops)
    on_seat = loads[:, :2] | loads[:, 2:]
    on_tops = _fitting_on(tops)
    movable = batch.top[0, :, HOUSES] & (on_tops | wanted)[:, None]
    uncovered = _union(batch.top[1, :, HOUSES] * (movable > 0))
    direct = wanted | on_tops
    fits = _fitting_on(np.column_stack((uncovered, shallow, housed, pile_tops[:, :2])))
    return np.column_stack(
        (
            wanted,
            soon,
            _above(wanted),
            on_tops,
            fits,
            loads,
            _neighbours(on_seat & housed[:, None]) & ~(pile_tops[:, :2] | pile_tops[:, 2:]),
            on_seat | direct[:, None],
            direct | soon | fits[:, 0],
            np.broadcast_to([KINGS | KINGS >> 1, ACES * 15], (len(tops), 2)),
        )
    )


def _counts(batch: Batch) -> Numbers:
    sizes = batch.sizes.astype(np.float32)
    houses = sizes[:, HOUSES]
    reserves = sizes[:, RESERVE] + sizes[:, HIDDEN_RESERVE]
    others = sizes[:, WASTE] + sizes[:, KNOWN_STOCK] + sizes[:, HIDDEN_STOCK]
    others[:, 0] += sizes[:, places.DRAWN]
    counts = 2 * reserves + others
    lead = counts[:, 1] - counts[:, 0]
    amounts = np.column_stack(
        (
            sizes[:, places.RESERVE :],
            reserves,
            others,
            counts,
            lead,
            -lead,
            houses.sum(axis=1),
            houses.max(axis=1),
        )
    )
    ramps = np.clip((amounts[:, :, None] - RAMP_STARTS) * RAMP_SLOPES, 0, 1)
    low_houses = (houses[:, :, None] == np.arange(3)).sum(axis=1)
    return np.column_stack(
        (
            lead / 32,
            ramps.reshape(len(lead), -1),
            (low_houses[:, :, None] > np.arange(4)).reshape(len(lead), -1),
            sizes[:, places.FOUNDATIONS] / 8,
            sizes[:, places.DRAWN],
            batch.revealed,
            batch.new[:, None] == np.arange(3),
        )
    ).astype(np.float32)


def _union(sets: Sets) -> Sets:
    union: Sets = np.bitwise_or.reduce(sets, axis=1)
    return union


def _above(sets: Sets) -> Sets:
    above: Sets = np.left_shift(sets & ~KINGS, 1)
    return above


def _neighbours(sets: Sets) -> Sets:
    below: Sets = np.right_shift(sets & ~ACES, 1)
    return _above(sets) | below


def _fitting_on(sets: Sets) -> Sets:
    red, black = (sets >> 1 | sets >> 40) & 0xFFF, (sets >> 14 | sets >> 27) & 0xFFF
    return np.asarray(black | red << 13 | red << 26 | black << 39, np.uint64)
