from collections import Counter
from itertools import islice
from random import Random
from statistics import median

from ladder.pairing.matchmaking import Entrant, Field

ALWAYS = 10**9


def entrant(number, *, owner=None, rating=1500, matches=50, waited=10, **more):
    return Entrant(number, owner or number + 1, rating, matches, waited, **more)


def first_pair(entrants, eager=ALWAYS, **options):
    pair = next(Field(entrants, Random(1), **options).pairs(eager, house=False), None)
    return pair and {entrant.id for entrant in pair}


def play(entrants, matches):
    """One match a second."""
    pairs, chance = [], Random(1)
    for _ in range(matches):
        pairs.append(next(Field(entrants, chance).pairs(ALWAYS, house=False)))
        for each in entrants:
            each.waited += 1
    return pairs


def crowd(count, matches=100):
    return [entrant(number, rating=1000 + 25 * number, matches=matches) for number in range(count)]


def test_a_new_version_comes_first_then_the_least_certain():
    veterans = [entrant(number, matches=100, waited=60) for number in range(10)]
    assert 10 in first_pair([*veterans, entrant(10, matches=0, waited=0), entrant(11, matches=3)])
    assert 11 in first_pair([*veterans, entrant(11, matches=3)])


def test_opponents_are_mostly_near_neighbours_once_the_field_is_known():
    def median_gap(entrants):
        return median(abs(a.rating - b.rating) for a, b in play(entrants, 200))

    assert median_gap(crowd(40)) <= 100 < median_gap(crowd(40, matches=1))


def test_seats_alternate():
    entrants = crowd(9)
    play(entrants, 500)
    assert max(abs(each.seat_balance) for each in entrants) <= 2


def test_no_pair_repeats_while_others_wait():
    pairs = [frozenset((a.id, b.id)) for a, b in play(crowd(4), 60)]
    assert all(len(set(pairs[start : start + 4])) == 4 for start in range(56))
    assert len(set(pairs)) == 6


def test_a_newcomer_goes_round_a_small_field():
    rested = [entrant(number, matches=500, waited=0) for number in range(1, 4)]
    pairs = islice(Field([entrant(0, matches=0), *rested], Random(1)).pairs(100, house=False), 9)
    assert Counter(a.id + b.id for a, b in pairs) == {1: 3, 2: 3, 3: 3}


def test_nobody_starves_however_far_and_well_known():
    hermit = entrant(99, rating=4000, matches=10_000, waited=0)
    pairs = play([*(entrant(number, matches=1) for number in range(30)), hermit], 600)
    assert sum(hermit in pair for pair in pairs) >= 5


def test_one_owners_many_bots_do_not_meet_or_crowd_out_the_rest():
    swarm = [entrant(number, owner=500, rating=2500) for number in range(20)]
    others = [entrant(number) for number in range(20, 30)]
    pairs = play(swarm + others, 550)
    assert all(a.owner != b.owner for a, b in pairs)
    matches = Counter(each.owner for pair in pairs for each in pair)
    assert min(each.matches for each in swarm) > 50
    assert matches.pop(500) < 1.5 * matches.total() / len(others)


def test_only_bots_that_one_worker_can_run_are_paired():
    entrants = [entrant(0, runtime="rust", matches=0), entrant(1), entrant(2)]
    assert first_pair(entrants, can_play=lambda a, b: a == b) == {1, 2}


def test_known_entrants_ask_ever_less_often_but_never_stop():
    def asks(matches, waited):
        return bool(first_pair([entrant(n, matches=matches, waited=waited) for n in (0, 1)], 100))

    assert asks(100, waited=0)
    assert not asks(110, waited=60)
    assert asks(110, waited=100)
    assert not asks(200, waited=3000)
    assert asks(10**6, waited=3600)


def test_bots_that_no_worker_can_run_do_not_each_search_the_field():
    asked = []
    assert first_pair(crowd(200), can_play=lambda *runtimes: asked.append(runtimes)) is None
    assert len(asked) == 1
