"""What is announced, to whom, and only once."""

from datetime import timedelta

import pytest
from django.db import transaction

from bots.trial import Verdict
from ladder.administration import moderation
from ladder.comparisons import series
from ladder.matches.models import Match
from ladder.notifications.wording import describe
from ladder.play import challenges, tables
from ladder.play.setups import Setup
from ladder.refusals import Refusal
from ladder.seasons import entries
from ladder.submissions import lifecycle, trials, uploads
from ladder.tasks.matches import settle_match
from ladder.tasks.tournaments import remind_entrants
from ladder.tournaments import entering, organising
from tests.ladder import make
from tests.ladder.tournaments import holding

GAME = Setup(variant="crapette", clock="standard")


def told(account, kind, **filters):
    found = account.notifications.filter(kind=kind, **filters).order_by("pk")
    return [": ".join(describe(each)) for each in found]


def unread(account):
    return list(account.notifications.unread().order_by("pk").values_list("kind", flat=True))


def test_a_person_is_called_to_each_round_once_and_no_longer_when_it_has_ended():
    ada, bob = make.person("ada"), make.person("bob")
    cup = holding.tick(holding.started("knockout", [ada, bob], best_of=3))
    [first] = holding.under_way(cup)
    due = f"{first.table.deadline:%-d %b, %H:%M} UTC"
    assert told(ada, "match-ready") == [
        f"Your match is ready: Sit down by {due}, to play bob in The Open."
    ]
    holding.win(first, ada)
    [second] = holding.under_way(holding.tick(cup))
    assert [each.path for each in bob.notifications.unread()] == [f"/play/{second.pk}/"]
    organising.cancel(cup)
    settle_match(second.pk)
    assert unread(ada) == unread(bob) == ["event-cancelled"]


def test_a_player_is_called_again_while_the_opponent_waits_at_the_table(wait):
    ada, bob = make.person("ada"), make.person("bob")
    [match] = holding.under_way(holding.started("knockout", [ada, bob], wait_minutes=600))

    def calls_after_a_report(**later):
        wait(**later)
        tables.arrive(match.table, ada, is_from_page=True)
        return [each.partition(":")[0] for each in told(bob, "match-ready")[1:]]

    call = "ada is waiting at your table"
    assert calls_after_a_report() == []
    assert calls_after_a_report(seconds=20) == calls_after_a_report(seconds=20) == [call]
    assert calls_after_a_report(hours=1) == [call, call]
    assert len(told(ada, "match-ready")) == 1


def test_entrants_hear_that_an_event_is_soon_and_again_after_it_moves(wait):
    ada, bob, cy = make.person("ada"), make.person("bob"), make.person("cy")
    bots = [make.bot(owner=bob), make.bot(owner=bob)]
    cup = holding.entered("swiss", [ada, cy, *bots], starts_at=holding.in_minutes(16))
    entering.leave(cup, "cy", cy)
    remind_entrants()
    assert unread(ada) == []
    wait(minutes=2)
    remind_entrants()
    remind_entrants()
    organising.update_tournament(cup, {"description": "Bring a snack."})
    assert unread(ada) == ["event-soon"]

    later = cup.starts_at + timedelta(hours=1)
    organising.update_tournament(cup, {"starts_at": later})
    assert unread(ada) == ["event-moved"]
    wait(hours=1)
    remind_entrants()
    organising.update_tournament(cup, {"starts_at": None})
    assert told(bob, "event-moved") == [
        f"The Open has moved: It now starts on {later:%-d %b, %H:%M} UTC.",
        "The Open has moved: It now starts when its organiser says so.",
    ]
    assert len(told(ada, "event-soon")) == len(told(bob, "event-soon")) == 2
    assert not cy.notifications.exists()


def test_an_early_start_takes_back_the_time_that_was_announced():
    ada = make.person("ada")
    cup = holding.entered("swiss", [ada, make.bot()], starts_at=holding.in_minutes(10))
    remind_entrants()
    assert unread(ada) == ["event-soon"]
    organising.start_now(cup)
    assert unread(ada) == ["match-ready"]


def test_a_challenge_calls_until_it_is_closed_and_accepting_calls_the_challenger():
    ada, bob = make.person("ada"), make.person("bob")
    cancelled = challenges.create_challenge(ada, GAME, bob)
    assert (unread(ada), unread(bob)) == ([], ["challenge"])
    assert told(bob, "challenge")[0].startswith("ada challenges you: Answer by")
    challenges.cancel_challenge(cancelled, ada)
    assert unread(bob) == []
    challenges.accept_challenge(challenges.create_challenge(ada, GAME, bob), bob)
    challenges.create_challenge(ada, GAME, make.bot())
    assert (unread(ada), unread(bob)) == (["match-ready"], [])
    assert told(ada, "match-ready")[0].endswith("bob has accepted your challenge.")


def test_what_is_rolled_back_is_not_announced():
    ada, bob = make.person("ada"), make.person("bob")
    with transaction.atomic():
        challenges.create_challenge(ada, GAME, bob)
        transaction.set_rollback(True)
    with pytest.raises(Refusal):
        entries.invite(make.ladder(owner=ada), ["bob", "nobody"])
    assert unread(bob) == []


def test_an_invitation_comes_once_however_often_it_is_made():
    ada, bob = make.person("ada"), make.person("bob")
    club = make.ladder(name="{club}", owner=ada, by_invitation=True)
    for _ in range(2):
        entries.invite(club, ["bob", "BOB", "ada"])
        entries.uninvite(club, bob)
    assert told(bob, "invitation") == ["You are invited to {club}: ada has invited you to join."]
    assert unread(ada) == []


def test_an_author_hears_of_each_trial():
    ant = make.bot("ant")
    broken = uploads.add_version(ant, make.package())
    for _ in range(2):
        trials.store_verdict(broken, Verdict(passed=False, error="It crashed."))
    assert told(ant.owner, "trial") == [
        "ant passed its trial: Version 1 is ready to play.",
        "ant didn’t pass its trial: See why version 2 failed.",
    ]


def test_an_author_hears_a_comparisons_verdict():
    ant = make.bot("ant")
    old, new = ant.current, make.version(ant)
    series.stop_comparison(series.start_comparison(ant.owner, new, old, "crapo"))
    series.start_comparison(ant.owner, old, new, "crapo")
    while match := Match.objects.unfinished().first():
        series.advance_after(make.end(match, winner=match.seats.get(version=new).number))
    assert told(ant.owner, "comparison") == ["ant v2 is the stronger: It was compared with ant v1."]


def test_an_author_hears_each_time_that_a_bot_is_benched():
    ladder = make.ladder()
    ant, bee = make.bot("ant", on=ladder), make.bot(on=ladder)
    for _ in range(6):
        make.rated_match(ladder, ant, bee, winner=1, cause="crash")
    assert told(ant.owner, "benched") == [
        "ant was benched: It has stopped playing. Its page says why."
    ]
    lifecycle.set_state(ant, "active")
    moderation.bench(ant)
    moderation.bench(ant)
    assert (len(told(ant.owner, "benched")), told(bee.owner, "benched")) == (2, [])
