import pytest

from bots.record import Player
from bots.referee import Referee
from bots.sdk import Answer, View
from bots.sdk.plans import Follower
from bots.sdk.selfplay import play
from games.russian_bank import IllegalMove, Move
from tests.games.positions import position, side


def follow(plan, decisions):
    """Return the answers to a few requests, and how often the bot had to think."""
    referee = Referee("crapette", "plans", (Player("a"), Player("b")))
    houses = ["AS 8H", "9C", "9S", "4D", "5C"]
    referee.round = position("crapette", houses, side("QC", stock="KC KC"), side(stock="KC KC"))
    thoughts, answers = [], []

    def choose(view):
        thoughts.append(view)
        return plan if len(thoughts) == 1 else view.legal[0]

    follower = Follower(choose)
    for _ in range(decisions):
        answers.append(follower.answer(View.of(referee.request(1, 0))))
        referee.answer(answers[-1].move)
        referee.play_forced()
    return answers, len(thoughts)


@pytest.mark.parametrize("forced", [["H1-F"], []])
def test_a_plan_is_followed_whether_or_not_it_lists_the_forced_moves(forced):
    plan = [Move.parse("H1-H2"), *forced, Answer("H4-H5", "why not"), "H2-H3"]
    assert follow(plan, 3) == ([Answer("H1-H2"), Answer("H4-H5", "why not"), Answer("H2-H3")], 1)


def test_the_bot_is_asked_again_when_the_plan_is_spent_or_no_longer_legal():
    assert follow(["H1-H2"], 2)[1] == 2
    assert follow(["H1-H2", "H8-F"], 2)[1] == 2


def test_a_plan_ends_with_the_turn():
    thoughts = []

    def choose(view):
        thoughts.append(view.decision)
        return ["discard", "draw"] if "discard" in view.legal else view.legal[0]

    play(choose, lambda view: view.legal[0], "crapette", "turns", target=None)
    assert thoughts == list(range(len(thoughts)))


@pytest.mark.parametrize("nothing", [None, []])
def test_a_bot_that_returns_nothing_is_told_what_to_return(nothing):
    with pytest.raises(TypeError, match=r"return a move from view\.legal"):
        follow(nothing, 1)


def test_in_self_play_an_illegal_move_is_raised():
    with pytest.raises(IllegalMove, match="pass only"):
        play(lambda view: "pass", lambda view: "pass", "crapette", "illegal")
