from ladder.tournaments.formats import FORMATS
from ladder.tournaments.formats.field import Meeting, Result
from tests.ladder.tournaments.formats.simulation import field_of


def ranked(slug, field, *figures):
    return [
        tuple(getattr(s, name) for name in ("seed", *figures)) for s in FORMATS[slug].rank(field)
    ]


def test_buchholz_comes_first_in_a_swiss_and_a_bye_counts_as_oneself():
    field = field_of(5, "1>3 4>2 5", "4>1 5=2 3")
    assert ranked("swiss", field, "score", "buchholz", "sonneborn_berger") == [
        (4, 2, 1.5, 1.5),
        (5, 1.5, 2, 1.75),
        (1, 1, 3, 1),
        (3, 1, 2, 1),
        (2, 0.5, 3.5, 0.75),
    ]


def test_sonneborn_berger_rewards_beating_the_strong():
    field = field_of(4, "1>4 3>2", "4>3 2>1", "2>4 1>3")
    assert ranked("round-robin", field, "score", "sonneborn_berger") == [
        (2, 2, 3),
        (1, 2, 2),
        (3, 1, 2),
        (4, 1, 1),
    ]


def test_head_to_head_comes_before_points():
    field = field_of(4, "2>1:299 3>4", "1>3")
    standings = ranked("round-robin", field, "score", "sonneborn_berger", "head_to_head", "points")
    assert standings[:2] == [(2, 1, 1, 1, 300), (1, 1, 1, 0, 599)]


def test_head_to_head_counts_only_if_all_who_are_level_have_met():
    field = field_of(6, "1=2 3=4 5=6")
    assert {figures[1] for figures in ranked("swiss", field, "head_to_head")} == {0}


def test_points_part_a_ring_and_the_seed_parts_the_rest():
    ring = field_of(3, "1>2:10", "2>3:200", "3>1:100")
    assert ranked("round-robin", ring, "points") == [(3, 500), (1, 400), (2, 310)]
    assert ranked("round-robin", field_of(3, "1>2", "2>3", "3>1")) == [(1,), (2,), (3,)]


def test_one_who_has_left_keeps_their_results_but_cannot_win():
    field = field_of(3, "1>2", "1>3", "3>2", gone=[1])
    assert ranked("round-robin", field, "score") == [(3, 1), (2, 0), (1, 2)]
    assert FORMATS["round-robin"].winner(field) == 3


def test_a_bye_is_no_win_and_a_void_pairing_is_no_draw():
    field = field_of(3, "1=2 3")
    field.meetings.append(Meeting(2, (1, 3), Result()))
    figures = sorted(ranked("swiss", field, "wins", "draws", "losses"))
    assert figures == [(1, 0, 1, 1), (2, 0, 1, 0), (3, 0, 0, 1)]


def test_those_who_fall_in_one_round_of_a_knockout_share_a_rank():
    field = field_of(6, "1 5>4 2 3>6", "5>1 2>3", "5>2")
    assert ranked("knockout", field, "rank") == [(5, 1), (2, 2), (1, 3), (3, 3), (4, 5), (6, 5)]
