"""Announcing a tournament, and who may enter it when."""

from contextlib import contextmanager

import pytest

from ladder.refusals import Refusal
from ladder.seasons import entries
from ladder.submissions import lifecycle, remote
from ladder.tournaments import entering, formats, organising
from tests.ladder import make
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import announced, bots, in_minutes


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code, caught.value


def names_in(tournament):
    return [entrant.player.name for entrant in tournament.entrants.present()]


@pytest.fixture
def ada():
    return make.person("ada")


@pytest.fixture
def school(prepared, ada):
    """A teacher's ladder by invitation, with ada and her bot on it."""
    ladder = make.ladder(owner=make.person("olga"), by_invitation=True)
    entries.invite(ladder, ["ada"])
    entries.join_ladder(ladder, ada)
    make.bot("adas", ada, on=ladder)
    return ladder


def test_one_enters_oneself_and_ones_bots_and_may_leave_and_come_back(ada):
    tournament = announced()
    make.bot("adas", ada)
    entering.enter(tournament, ["ADA", "adas", "ada"], ada)
    entering.leave(tournament, "adas", ada)
    assert names_in(tournament) == ["ada"]
    entering.enter(tournament, ["adas", "ada"], ada)
    assert names_in(tournament) == ["ada", "adas"]


def test_nobody_enters_or_withdraws_anothers_player_and_a_refusal_enters_none(ada):
    tournament, other = announced(), make.bot()
    with refused("not-yours"):
        entering.enter(tournament, ["ada", other.name], ada)
    assert names_in(tournament) == []
    entering.enter(tournament, [other.name], tournament.organiser)
    with refused("not-yours"):
        entering.leave(tournament, other.name, ada)
    with refused("not-yours"):
        entering.enter(tournament, ["ada"], tournament.organiser)


@pytest.mark.parametrize(
    ("time", "minutes", "code"), [("opens_at", 5, "not-open"), ("closes_at", -1, "closed")]
)
def test_the_window_binds_all_but_the_organiser(ada, time, minutes, code):
    tournament = announced(**{time: in_minutes(minutes)})
    with refused(code):
        entering.enter(tournament, ["ada"], ada)
    assert entering.enter(tournament, ["olga"], tournament.organiser)


def test_nobody_enters_and_nothing_is_amended_after_the_start():
    tournament = holding.started("swiss", bots(2))
    with refused("started"):
        entering.enter(tournament, ["olga"], tournament.organiser)
    with refused("started"):
        organising.update_tournament(tournament, {"target": 30})


def test_it_admits_only_its_kind_of_player_and_no_retired_bot(ada):
    bot = make.bot("adas", ada)
    for admits, name in [("bots", "ada"), ("people", "adas")]:
        with refused("not-admitted"):
            entering.enter(announced(admits=admits), [name], ada)
    lifecycle.set_state(bot, "retired")
    with refused("not-ready"):
        entering.enter(announced(), ["adas"], ada)


def test_a_remote_bot_is_refused(ada):
    remote.create_remote_bot(ada, "far-away")
    with refused("remote"):
        entering.enter(announced(), ["far-away"], ada)


def test_only_the_organiser_brings_back_one_who_was_removed(ada):
    tournament = announced()
    entering.enter(tournament, ["ada"], ada)
    entering.leave(tournament, "ada", tournament.organiser)
    with refused("removed"):
        entering.enter(tournament, ["ada"], ada)
    entering.enter(tournament, ["ada"], tournament.organiser)
    assert names_in(tournament) == ["ada"]


def test_a_ladders_invitations_are_its_tournaments(school, ada):
    tournament, eve = announced(ladder=school), make.person("eve")
    make.bot("eves", eve)
    for name, asked_by in [("eve", eve), ("eves", eve), ("eves", school.owner)]:
        with refused("not-invited"):
            entering.enter(tournament, [name], asked_by)
    with refused("not-invited"):
        announced(organiser=eve, ladder=school)
    entering.enter(tournament, ["ada", "olga", "house:greedy"], school.owner)
    entries.uninvite(school, ada)
    organising.start_now(tournament)
    assert sorted(names_in(tournament)) == ["house:greedy", "olga"]


def test_the_organiser_enters_a_whole_ladder_but_not_those_who_withdrew(school, ada):
    tournament = announced(ladder=school)
    entering.enter_ladder(tournament, school.owner, house_bots=False)
    assert names_in(tournament) == ["adas"]
    entering.leave(tournament, "adas", ada)
    entering.enter_ladder(tournament, school.owner, house_bots=True)
    assert not {"ada", "adas"} & set(names_in(tournament))
    assert "house:random" in names_in(tournament)
    with refused("no-ladder"):
        entering.enter_ladder(announced(), school.owner, house_bots=False)


def test_the_people_on_anothers_ladder_are_not_entered_unasked(school):
    entries.invite(school, [make.person("bob").name])
    tournament = announced(organiser=make.person("bob"), ladder=school)
    entering.enter_ladder(tournament, tournament.organiser, house_bots=False)
    assert names_in(tournament) == ["adas"]


def test_a_knockout_follows_a_swiss_with_its_best_in_their_order(worker, ada):
    players = bots(4)
    swiss = holding.started("swiss", players)
    with refused("not-finished"):
        announced("knockout", follows=swiss)
    entering.leave(swiss, players[0].name, swiss.organiser)
    swiss = holding.play_out(swiss)
    swiss.ladder.entries.filter(player=players[3]).update(rating=3000)
    with refused("not-yours"):
        announced("knockout", ada, follows=swiss)
    final = announced("knockout", follows=swiss, qualifiers=2)
    with refused("closed"):
        entering.enter(final, ["ada"], ada)
    organising.start_now(final)
    assert names_in(final) == [players[1].name, players[3].name]


def test_a_field_has_a_limit(monkeypatch):
    monkeypatch.setattr(formats.RoundRobin, "max_entrants", 2)
    names, tournament = [bot.name for bot in bots(3)], announced("round-robin")
    with refused("full"):
        entering.enter(tournament, names, tournament.organiser)
    assert names_in(tournament) == []
    organising.update_tournament(tournament, {"format": "swiss"})
    entering.enter(tournament, names, tournament.organiser)
    with refused("full"):
        organising.update_tournament(tournament, {"format": "round-robin"})


def test_an_organiser_has_quotas(monkeypatch):
    monkeypatch.setattr(organising, "MAX_UNFINISHED", 1)
    monkeypatch.setattr(organising, "MAX_PER_DAY", 2)
    first = announced()
    with refused("too-many-tournaments"):
        announced()
    organising.cancel(first)
    organising.cancel(announced())
    with refused("quota"):
        announced()


@pytest.mark.parametrize(
    ("times", "fields", "words"),
    [
        ({"starts_at": -60}, {}, "in the future"),
        ({"starts_at": 10**6}, {}, "within a year"),
        ({"starts_at": 10, "closes_at": 20}, {}, "open, then close"),
        ({"starts_at": 10, "opens_at": 20}, {}, "open, then close"),
        ({}, {"best_of": 3}, "Only a bracket"),
        ({}, {"slug": "knockout", "swiss_rounds": 3}, "Only a Swiss"),
        ({}, {"qualifiers": 4}, "earlier tournament"),
    ],
)
def test_settings_that_make_no_sense_are_refused(times, fields, words):
    with pytest.raises(Refusal, match=words):
        announced(**{name: in_minutes(minutes) for name, minutes in times.items()}, **fields)
