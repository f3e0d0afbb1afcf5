"""The rules of Russian Bank, Crapette and Crapô. Rule numbers are those of docs/rules.md.

>>> table = Round.deal("crapette", seed="demo", number=1)
>>> while not table.is_over:
...     table.play(table.legal_moves()[0])
"""

from games.compiled import search_path

__path__ = search_path(__path__[0])

from games.russian_bank.cards import Card, Pile, card_name, card_names, parse_pile
from games.russian_bank.duties import Duty
from games.russian_bank.errors import IllegalMove, MalformedMove, MoveError
from games.russian_bank.house_rules import RulesError, with_rules
from games.russian_bank.moves import Move
from games.russian_bank.position import Side
from games.russian_bank.round import Round
from games.russian_bank.stop import Fault
from games.russian_bank.variants import VARIANTS, Variant

__all__ = [
    "VARIANTS",
    "Card",
    "Duty",
    "Fault",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "MoveError",
    "Pile",
    "Round",
    "RulesError",
    "Side",
    "Variant",
    "card_name",
    "card_names",
    "parse_pile",
    "with_rules",
]
