"""The deal that follows from a seed, how it is laid out, and who starts (section 1)."""

from hashlib import sha256

from games.russian_bank.cards import PACK, RANK, Pile
from games.russian_bank.places import HIDDEN_RESERVE, HIDDEN_STOCK, PLACES, RESERVE
from games.russian_bank.variants import Variant


def shuffled(cards: bytes, seed: str, label: str) -> bytes:
    """Put cards in the order of the digests of their positions."""
    prefix = f"{seed}:{label}:"
    digests = [sha256(f"{prefix}{index}".encode()).digest() for index in range(len(cards))]
    return bytes([card for _, card in sorted(zip(digests, cards, strict=True))])


def deal_packs(variant: Variant, seed: str, number: int) -> list[bytes]:
    """Return each seat's list of cards for round `number`."""
    packs = [shuffled(PACK, seed, f"{number}:{seat}") for seat in (0, 1)]
    if not variant.swaps_packs:
        return packs
    return [
        shuffled(packs[1 - seat][:26] + packs[seat][26:], seed, f"{number}:{seat}:mixed")
        for seat in (0, 1)
    ]


def lay_out(variant: Variant, packs: list[bytes]) -> list[Pile]:
    """Return the piles that the two lists make."""
    piles = [b""] * PLACES
    size = variant.reserve_size
    for seat, pack in enumerate(packs):
        piles[RESERVE + seat] = pack[:1]
        piles[HIDDEN_RESERVE + seat] = pack[1:size][::-1]
        for house in range(4):
            piles[4 * seat + house] = bytes([pack[size + house]])
        piles[HIDDEN_STOCK + seat] = pack[size + 4 :][::-1]
    return piles


def first_to_move(piles: list[Pile], higher_card_starts: bool = False) -> int:
    """Return the seat with the lower (or higher) reserve top. The houses break a tie."""
    ranks = [
        [RANK[pile[-1]] for pile in [piles[RESERVE + seat], *piles[4 * seat : 4 * seat + 4]]]
        for seat in (0, 1)
    ]
    return int(ranks[1] > ranks[0] if higher_card_starts else ranks[1] < ranks[0])
