"""What holds for every format, at every size from 2 to 65, whatever the results."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ladder.tournaments.formats import FORMATS
from ladder.tournaments.formats.field import Field
from tests.ladder.tournaments.formats.simulation import play_out

SIZES = range(2, 66)


def contested(field):
    return [meeting.pair for meeting in field.meetings if None not in meeting.pair]


def byes(field):
    return Counter(first for first, second in (m.pair for m in field.meetings) if second is None)


def leans(field):
    """Each entrant's times in seat 0 less times in seat 1, after each of their pairings."""
    lean = Counter()
    for first, second in contested(field):
        lean.update({first: 1, second: -1})
        yield from (lean[first], lean[second])


def seeds_by_round(field):
    rounds = {}
    for meeting in field.meetings:
        rounds.setdefault(meeting.round, []).extend(filter(None, meeting.pair))
    return [sorted(seeds) for seeds in rounds.values()]


def check_any_format(slug, field):
    system = FORMATS[slug]
    assert all(len(seeds) == len(set(seeds)) for seeds in seeds_by_round(field))
    standings = system.rank(field)
    assert sorted(standing.seed for standing in standings) == list(range(1, field.size + 1))
    assert [s.rank for s in standings] == sorted(s.rank for s in standings)
    stayed = [standing.seed in field.present for standing in standings]
    assert stayed == sorted(stayed, reverse=True)
    if not system.has_bracket:
        scores = [standing.score for standing in standings if standing.seed in field.present]
        assert scores == sorted(scores, reverse=True)
    if winner := system.winner(field):
        assert (standings[0].seed, standings[0].rank) == (winner, 1)
        assert standings[1].rank == 2
        assert winner in field.present


def check_swiss(field):
    assert max(Counter(map(frozenset, contested(field))).values()) == 1
    assert max(byes(field).values(), default=1) == 1


@pytest.mark.parametrize("size", SIZES)
def test_in_a_round_robin_everyone_meets_everyone_once(size):
    field = play_out("round-robin", size, random.Random(size))
    everyone = list(range(1, size + 1))
    check_any_format("round-robin", field)
    assert sorted(tuple(sorted(pair)) for pair in contested(field)) == [*combinations(everyone, 2)]
    assert seeds_by_round(field) == [everyone] * (size if size % 2 else size - 1)
    assert byes(field) == Counter(everyone if size % 2 else [])
    firsts = Counter(first for first, _ in contested(field))
    assert all(abs(2 * firsts[seed] - (size - 1)) <= 1 for seed in everyone)
    assert sum(s.score for s in FORMATS["round-robin"].rank(field)) == size * (size - 1) / 2


@pytest.mark.parametrize("size", SIZES)
def test_in_a_double_round_robin_they_meet_once_in_each_seat(size):
    field = play_out("double-round-robin", size, random.Random(size))
    check_any_format("double-round-robin", field)
    assert sorted(contested(field)) == [*permutations(range(1, size + 1), 2)]


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_has_no_repeat_no_second_bye_and_even_seats(size):
    for attempt in range(3):
        field = play_out("swiss", size, random.Random(f"{size} {attempt}"))
        check_any_format("swiss", field)
        check_swiss(field)
        rounds = seeds_by_round(field)
        assert rounds == [list(range(1, size + 1))] * len(rounds)
        assert 2 ** (len(rounds) - 1) < size <= 2 ** len(rounds)
        assert max(map(abs, leans(field))) <= 2


@pytest.mark.parametrize("size", SIZES)
def test_a_knockout_leaves_one_unbeaten(size):
    field = play_out("knockout", size, random.Random(size), best_of=3)
    check_any_format("knockout", field)
    losers = [m.pair[1 - m.result.winner] for m in field.meetings if None not in m.pair]
    assert sorted([*losers, FORMATS["knockout"].winner(field)]) == list(range(1, size + 1))
    spare_places = 2 ** len(seeds_by_round(field)) - size
    assert byes(field) == Counter(range(1, spare_places + 1))


def losses(meetings):
    return Counter(meeting.loser for meeting in meetings if None not in meeting.pair)


@pytest.mark.parametrize("size", [*SIZES, 257, 512])
def test_in_a_double_elimination_nobody_is_out_before_two_losses(size):
    system = FORMATS["double-elimination"]
    for attempt in range(3):
        field = play_out(system.slug, size, random.Random(f"{size} {attempt}"))
        check_any_format(system.slug, field)
        lost, winner = losses(field.meetings), system.winner(field)
        assert lost.pop(winner, 0) <= 1
        assert lost == {seed: 2 for seed in range(1, size + 1) if seed != winner}
        for number, seeds in enumerate(seeds_by_round(field), 1):
            before = losses(meeting for meeting in field.meetings if meeting.round < number)
            assert all(before[seed] < 2 for seed in seeds)
        assert byes(Field(size, set(), [m for m in field.meetings if m.round == 1])) == Counter(
            range(1, 2 ** (size - 1).bit_length() - size + 1)
        )


@pytest.mark.parametrize("size", [8, 16, 64])
def test_nobody_who_drops_after_round_two_meets_an_old_opponent_at_once(size):
    for attempt in range(10):
        field = play_out("double-elimination", size, random.Random(attempt))
        early = [frozenset(meeting.pair) for meeting in field.meetings if meeting.round <= 3]
        assert len(early) == len(set(early))


@pytest.mark.parametrize("slug", FORMATS)
@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(
    size=st.integers(2, 65),
    seed=st.integers(),
    rounds=st.none() | st.integers(1, 30),
    best_of=st.sampled_from([1, 3, 7]),
    mishaps=st.sampled_from([0, 0.02, 0.2, 0.9]),
)
def test_withdrawals_and_abandoned_matches_break_nothing(
    slug, size, seed, rounds, best_of, mishaps
):
    field = play_out(
        slug, size, random.Random(seed), rounds=rounds, best_of=best_of, mishaps=mishaps
    )
    check_any_format(slug, field)
    if not mishaps or (field.present and not FORMATS[slug].has_bracket):
        assert FORMATS[slug].winner(field)
    if slug == "swiss":
        check_swiss(field)
        if not mishaps:  # with half of the field still unmet, a pairing always exists
            asked = FORMATS[slug].count_rounds(size, rounds)
            assert len(seeds_by_round(field)) >= min(asked, (size + 1) // 2)
