"""Published tables, and Swiss rounds small enough to work out on paper."""

import pytest

from ladder.tournaments.formats import FORMATS
from ladder.tournaments.formats.field import Meeting
from tests.ladder.tournaments.formats.simulation import LOSS, WIN, field_of

SWISS, KNOCKOUT, ROUND_ROBIN = (FORMATS[slug] for slug in ("swiss", "knockout", "round-robin"))


def written(pairs):
    return " ".join(f"{first}-{second or 'bye'}" for first, second in pairs)


def unordered(pairs):
    return {frozenset(pair) for pair in pairs}


@pytest.mark.parametrize(
    ("size", "table"),
    [
        (4, "1-4 2-3 / 4-3 1-2 / 2-4 3-1"),
        (6, "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"),
        (3, "2-3 1-bye / 1-2 3-bye / 3-1 2-bye"),
    ],
)
def test_the_berger_tables_are_fides(size, table):
    rounds = range(1, ROUND_ROBIN.count_rounds(size) + 1)
    assert " / ".join(written(ROUND_ROBIN.pair_round(field_of(size), n)) for n in rounds) == table


def test_the_seeded_bracket_of_eight():
    assert written(KNOCKOUT.pair_round(field_of(8), 1)) == "1-8 4-5 2-7 3-6"
    assert written(KNOCKOUT.pair_round(field_of(5), 1)) == "1-bye 4-5 2-bye 3-bye"


@pytest.mark.parametrize("size", range(2, 66))
def test_the_best_seeds_meet_as_late_as_they_can(size):
    field, rounds = field_of(size), KNOCKOUT.count_rounds(size)
    for number in range(1, rounds + 1):
        pairs = KNOCKOUT.pair_round(field, number)
        field.meetings.extend(
            Meeting(number, (a, b), WIN if b is None or a < b else LOSS, board)
            for board, (a, b) in enumerate(pairs, 1)
        )
        through = sorted(meeting.winner for meeting in field.meetings if meeting.round == number)
        assert through == list(range(1, 2 ** (rounds - number) + 1))


def test_rounds_of_a_bracket_have_names():
    titles = [KNOCKOUT.round_title(number, 4) for number in range(1, 5)]
    assert titles == ["Round of 16", "Quarter-finals", "Semi-finals", "Final"]


def test_a_swiss_opens_with_the_top_half_against_the_bottom_in_alternate_seats():
    assert written(SWISS.pair_round(field_of(9), 1)) == "1-5 6-2 3-7 8-4 9-bye"


def test_winners_meet_winners_and_everyone_changes_seats():
    field = field_of(8, "1>5 6=2 3>7 8=4")
    field.meetings[1] = Meeting(1, (6, 2), LOSS)
    field.meetings[3] = Meeting(1, (8, 4), LOSS)
    assert written(SWISS.pair_round(field, 2)) == "4-1 2-3 5-8 7-6"


def test_a_repeat_is_avoided_even_between_the_leaders():
    pairs = SWISS.pair_round(field_of(4, "1=2 3=4", "1>3 2>4"), 3)
    assert unordered(pairs) == unordered([(1, 4), (2, 3)])


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    assert SWISS.pair_round(field_of(5, "1>3 2>4 5"), 2)[-1] == (4, None)
    assert SWISS.pair_round(field_of(5, "1>3 2>4 5", "1>5 3>2 4"), 3)[-1] == (3, None)


def test_two_who_have_always_had_one_seat_do_not_meet_though_they_lead():
    pairs = SWISS.pair_round(field_of(8, "1>5 2>6 3>7 4>8", "1>3 2>4 5>7 6>8"), 3)
    assert frozenset((1, 2)) not in unordered(pairs)
    assert {1, 2} <= {second for _, second in pairs}


def test_those_who_have_left_are_not_paired():
    assert written(SWISS.pair_round(field_of(4, "1>3 2>4", gone=[3]), 2)) == "2-1 4-bye"
    assert SWISS.pair_round(field_of(3, "1>2 3", gone=[2, 3]), 2) == []


def test_a_round_that_needs_a_repeat_is_not_paired():
    two_triangles_left = field_of(6, "1>4 2>5 3>6", "1>5 2>6 3>4", "1>6 2>4 3>5")
    assert SWISS.pair_round(two_triangles_left, 4) == []


def test_a_swiss_has_no_more_rounds_than_a_round_robin():
    assert [SWISS.count_rounds(size, 9) for size in (4, 5, 30)] == [3, 5, 9]
