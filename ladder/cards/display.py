"""The text that a page shows for a frame and for a round's score, so that it needs no rules.

It is added when a frame is read, because snapshots stored by earlier releases don't have it.
"""

from collections.abc import Iterable

from games.russian_bank.position import RESERVE_CARD_COUNT
from ladder.cards.frames import Ending, Frame, ScoreRow
from ladder.cards.notices import notice_of


def frame_for_display(frame: Frame, viewer: int | None = None) -> Frame:
    """`viewer` is the seat of the player who will see it, if any."""
    ending = ending_for_display(frame["ending"]) if frame["ending"] else None
    notice = notice_of(frame, viewer)
    return {**frame, "sentence": _sentence(frame), "notice": notice, "ending": ending}


def ending_for_display(ending: Ending) -> Ending:
    went_out, counts = ending["went_out"], ending["counts"]
    reserves = [RESERVE_CARD_COUNT * cards for cards in ending["reserves"]]
    bonuses = [ending["bonus"] if seat == went_out else 0 for seat in (0, 1)]
    gains = [ending["points"][seat] - bonuses[seat] for seat in (0, 1)]
    rows = [
        _row(f"Reserve cards, {RESERVE_CARD_COUNT} each", reserves),
        _row("Other cards, 1 each", [counts[seat] - reserves[seat] for seat in (0, 1)]),
        _row("Count", counts, is_total=True),
    ]
    if went_out is None:
        rows += [_gain_row("The lower count’s lead", gains)]
    else:
        rows += [_gain_row("The opponent’s count", gains), _gain_row("Going out", bonuses)]
    # With points from earlier rounds, the last row is more than the sum of those above it.
    total = "Score" if ending["scores"] == ending["points"] else "Match score"
    return {**ending, "rows": [*rows, _row(total, ending["scores"], is_total=True)]}


def _row(label: str, cells: Iterable[int | str], *, is_total: bool = False) -> ScoreRow:
    return ScoreRow(label=label, cells=list(map(str, cells)), is_total=is_total)


def _gain_row(label: str, points: list[int]) -> ScoreRow:
    return _row(label, (f"+{each}" if each else "–" for each in points))


def _sentence(frame: Frame) -> str:
    text, is_stop_call = frame["text"], (frame["move"] or "").startswith("stop")
    if fault := frame["missed"]:
        ruling = "Upheld" if is_stop_call else "A fault can’t end the round"
        return f"{text}. {ruling}: {fault['words']} (rule {fault['rule']})."
    return f"{text}, wrongly." if is_stop_call else f"{text}."
