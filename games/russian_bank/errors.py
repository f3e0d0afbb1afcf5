"""The ways in which a move is refused. Their text is meant for the player."""


class MoveError(ValueError):
    """A move that cannot be played."""


class MalformedMove(MoveError):
    """Text that is not the notation of any move."""


class IllegalMove(MoveError):
    """A move that the rules don't allow in this position. `rule` is the rule's number."""

    def __init__(self, words: str, rule: str = "") -> None:
        super().__init__(words)
        self.rule = rule
