import pytest

from ladder.tournaments.formats import FORMATS
from ladder.tournaments.formats.field import Result
from ladder.tournaments.formats.judging import PairingState
from tests.ladder.tournaments.formats.simulation import DRAW, LOSS, WIN

BOTH, FIRST, SECOND, NEITHER = (True, True), (True, False), (False, True), (False, False)
NARROW_LOSS = Result((0, 1), (290, 300))


@pytest.mark.parametrize(
    ("best_of", "tie", "verdict"),
    [
        (1, PairingState((5, 2), BOTH), None),
        (1, PairingState((5, 2), BOTH, [WIN]), (0, "play")),
        (3, PairingState((5, 2), BOTH, [LOSS]), None),
        (3, PairingState((5, 2), BOTH, [LOSS, LOSS]), (1, "play")),
        (3, PairingState((5, 2), BOTH, [WIN, DRAW]), None),
        (3, PairingState((5, 2), BOTH, [WIN, DRAW, DRAW]), (0, "play")),
        (1, PairingState((5, 2), BOTH, [DRAW]), None),
        (1, PairingState((5, 2), BOTH, [DRAW, WIN]), (0, "play")),
        (1, PairingState((5, 2), BOTH, [DRAW, DRAW]), (1, "seed")),
        (3, PairingState((5, 2), BOTH, [WIN, NARROW_LOSS, DRAW, DRAW]), (0, "points")),
        (3, PairingState((5, 2), BOTH, is_abandoned=True), (1, "seed")),
        (3, PairingState((5, 2), BOTH, [WIN], is_abandoned=True), (0, "play")),
        (3, PairingState((5, 2), SECOND, [WIN]), (1, "walkover")),
        (1, PairingState((5, 2), SECOND, [WIN]), (0, "play")),
        (1, PairingState((5, 2), NEITHER), (None, "void")),
        (1, PairingState((None, 2), SECOND), (1, "bye")),
        (1, PairingState((None, None), NEITHER), (None, "void")),
    ],
)
def test_a_knockout_tie(best_of, tie, verdict):
    result = FORMATS["knockout"].judge(tie, best_of)
    assert (result and (result.winner, result.decided_by)) == verdict


@pytest.mark.parametrize(
    ("slug", "tie", "verdict"),
    [
        ("swiss", PairingState((1, 2), BOTH), None),
        ("swiss", PairingState((1, 2), BOTH, [DRAW]), ((0.5, 0.5), "play")),
        ("swiss", PairingState((1, 2), FIRST, [LOSS]), ((0, 1), "play")),
        ("swiss", PairingState((1, 2), SECOND), ((0, 1), "walkover")),
        ("swiss", PairingState((1, 2), NEITHER), ((0, 0), "void")),
        ("swiss", PairingState((1, 2), BOTH, is_abandoned=True), ((0, 0), "void")),
        ("swiss", PairingState((1, None), FIRST), ((1, 0), "bye")),
        ("round-robin", PairingState((1, None), FIRST), ((0, 0), "bye")),
        ("round-robin", PairingState((1, 2), FIRST), ((1, 0), "walkover")),
    ],
)
def test_a_pairing_in_a_table_of_scores(slug, tie, verdict):
    result = FORMATS[slug].judge(tie, 1)
    assert (result and (result.scores, result.decided_by)) == verdict
