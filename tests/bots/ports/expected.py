"""What a driver must print, worked out with the Python engine."""

from collections import defaultdict

from games.russian_bank import Round, Side, card_names, parse_pile
from games.russian_bank.places import (
    DRAWN,
    HIDDEN_RESERVE,
    HIDDEN_STOCK,
    KNOWN_STOCK,
    RESERVE,
    WASTE,
)

_SIDE = dict(
    zip(Side._fields, (RESERVE, WASTE, KNOWN_STOCK, HIDDEN_STOCK, HIDDEN_RESERVE), strict=True)
)
_LONGEST_PLAN = 6


def describe_position(table):
    """A driver adds `;key=` and its key, in any form. `!` marks a move that turns up a card."""
    piles = [("house", house) for house in table.houses]
    piles += [("foundations", table.foundations), ("drawn", table.piles[DRAWN])]
    piles += [(name, table.piles[place + seat]) for seat in (0, 1) for name, place in _SIDE.items()]
    legal = [f"{move}{'!' * table.turns_up_card(move)}" for move in table.legal_moves()]
    return (
        "".join(f"{name}={' '.join(card_names(pile))};" for name, pile in piles)
        + f"turn={table.turn};shuffles={table.shuffles};revealed={table.revealed:d};"
        f"idle={_join(table.idle)};turns={table.turns};counts={table.count(0)} {table.count(1)};"
        f"over={table.is_over:d};winner={-1 if table.winner is None else table.winner};"
        f"points={_join(table.points)};legal={_join(legal)}"
    )


def describe_hidden(table):
    """What all samples of one request have in common."""
    return table.unseen(), [(table.reserve_hidden(seat), table.stock_size(seat)) for seat in (0, 1)]


def describe_request(request):
    """The fields that a sampled position doesn't show."""
    last, opponent = request.last_round, request.opponent
    history = [
        f"{each.seat}:{'other' if each.move in ('stop0', 'stop1', 'misplay') else each.move}"
        f":{each.card or '-'}"
        for each in request.history
    ]
    return (
        f"protocol={request.protocol};variant={request.variant};"
        f"round={request.round};scores={_join(request.scores)};"
        f"target={request.target or 0};stop_calls={request.stop_calls:d};"
        f"opponent={opponent.name};person={opponent.kind == 'person':d};"
        f"decision={request.decision};bot_seed={request.bot_seed};"
        f"time_left={request.time_left:.3f};increment={request.increment:.3f};"
        f"last_round={_join([last.end, *last.points]) if last else 'none 0 0'};"
        f"history={_join(history)};legal={_join(request.legal)}"
    )


def choose(view):
    """The driver's bot. Its plans test the main loop.

    They list forced moves only at odd decisions, may run on into the opponent's turn, and end with
    a move that may not be legal.
    """
    table, plan = view.sample(), []
    for _ in range(_LONGEST_PLAN):
        if not (legal := table.legal_moves()):
            break
        move = legal[view.decision % len(legal)]
        if len(legal) > 1 or view.decision % 2:
            plan.append(move)
        if table.turns_up_card(move):
            break
        table.play(move)
    return [*plan, "draw"]


def arrange_as_sampled(request, printed):
    """The request's position, with the hidden cards where the driver's sample has them."""
    fields = defaultdict(list)
    for field in printed.split(";"):
        name, _, value = field.partition("=")
        fields[name].append(value)
    sides = [
        Side(
            *map(parse_pile, (seen.reserve, seen.waste, seen.stock_known)),
            hidden_stock=parse_pile(fields["hidden_stock"][seat]),
            hidden_reserve=parse_pile(fields["hidden_reserve"][seat]),
        )
        for seat, seen in enumerate(request.players)
    ]
    return Round.arrange(
        request.variant,
        [parse_pile(house) for house in request.houses],
        sides,
        foundations=parse_pile(request.foundations),
        drawn=parse_pile(request.drawn or ""),
        turn=request.seat,
        shuffles=request.shuffles,
        revealed=request.revealed,
        idle=request.idle,
        turns=request.turns,
    )


def _join(items):
    return " ".join(map(str, items))
