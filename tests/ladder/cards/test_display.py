"""The text that pages show for a round's score, for a frame, and for the rules' limits."""

import pytest

from bots.house.greedy.main import choose
from bots.sdk import selfplay
from games.russian_bank.fitting import SHUFFLE_LIMIT
from games.russian_bank.playing import TURN_LIMIT
from games.russian_bank.scoring import ROUND_LIMIT
from ladder.cards.display import ending_for_display, frame_for_display
from ladder.cards.frame_recorder import FrameRecorder

FAULT = {"seat": 0, "rule": "5.1", "words": "AD must go up", "due": "H3-F"}


def rows_of(**ending):
    return [tuple(row.values()) for row in ending_for_display(ending)["rows"]]


def test_going_out_scores_the_opponents_count_and_the_bonus():
    rows = rows_of(
        went_out=1, reserves=[3, 0], counts=[17, 0], bonus=30, points=[0, 47], scores=[12, 47]
    )
    assert rows == [
        ("Reserve cards, 2 each", ["6", "0"], False),
        ("Other cards, 1 each", ["11", "0"], False),
        ("Count", ["17", "0"], True),
        ("The opponent’s count", ["–", "+17"], False),
        ("Going out", ["–", "+30"], False),
        ("Match score", ["12", "47"], True),
    ]


def test_a_stalemate_scores_the_difference():
    rows = rows_of(
        went_out=None, reserves=[1, 4], counts=[9, 20], bonus=0, points=[11, 0], scores=[11, 0]
    )
    assert rows[3:] == [
        ("The lower count’s lead", ["+11", "–"], False),
        ("Score", ["11", "0"], True),
    ]


def test_the_rows_count_cards_as_the_engine_does():
    record = selfplay.play(choose, choose, "crapette", "rows", target=None)
    recorder = FrameRecorder.after(record, 1)
    sides = recorder.frame()["position"]["sides"]
    reserves = [len(side["reserve"]) + side["reserve_hidden"] for side in sides]
    counts = [side["count"] for side in sides]
    rows = rows_of(
        went_out=None, reserves=reserves, counts=counts, bonus=0, points=[0, 0], scores=[0, 0]
    )
    waiting = 1 - recorder.turn
    assert reserves[waiting]
    assert int(rows[1][1][waiting]) == sides[waiting]["stock"] + len(sides[waiting]["waste"])


@pytest.mark.parametrize(
    ("move", "text", "missed", "sentence"),
    [
        (None, "Round 2 is dealt", None, "Round 2 is dealt."),
        ("draw", "drew 7H", None, "drew 7H."),
        ("stop1", "called Stop", None, "called Stop, wrongly."),
        ("stop1", "called Stop", FAULT, "called Stop. Upheld: AD must go up (rule 5.1)."),
        ("pass", "passed", FAULT, "passed. A fault can’t end the round: AD must go up (rule 5.1)."),
    ],
)
def test_a_frames_sentence_gives_the_ruling(move, text, missed, sentence):
    frame = {"seat": 1, "move": move, "text": text, "missed": missed, "ending": None}
    assert frame_for_display(frame)["sentence"] == sentence


@pytest.mark.django_db
def test_the_rules_page_states_the_engines_limits(client):
    page = client.get("/rules/").text
    assert f"After {SHUFFLE_LIMIT} moves in a row" in page
    assert f"after {TURN_LIMIT} turns" in page
    assert f"After {ROUND_LIMIT} rounds" in page
