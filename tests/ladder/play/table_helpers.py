"""Short ways to sit down at a table and play."""

from datetime import timedelta
from unittest.mock import Mock, patch

from django.db.models import F
from django.utils import timezone

from bots.house.planner.main import best_plan
from ladder.accounts.models import Player
from ladder.cards.frame_recorder import FrameRecorder
from ladder.matches import records
from ladder.matches.models import Match
from ladder.play import actions, challenges, states, tables
from ladder.play.bot_jobs import BotJobRunner
from ladder.play.models import BotJob, Table
from ladder.play.setups import Setup
from ladder.tasks.play import watch_deadlines
from tests.ladder import make


def seeded(seed):
    """While this is in force, new matches are dealt from `seed`."""
    return patch.object(Match._meta.get_field("seed"), "_get_default", lambda: seed)


def in_the_first_seat():
    """While this is in force, a challenger gets seat 0."""
    return patch.object(challenges, "random", Mock(randrange=lambda _: 0))


def house(name="greedy"):
    return Player.objects.get(name=f"house:{name}")


def table_for(first, second, seed="d654", *, arrive=True, **setup):
    """A table from a challenge. With the seed "d654", seat 0 is to move."""
    with seeded(seed):
        challenge = challenges.create_challenge(
            first, Setup(**{"variant": "crapette"} | setup), second, seat=0
        )
        table = challenge.table or challenges.accept_challenge(challenge, second).table
    for player in (first, second) if arrive else ():
        tables.arrive(table, player)
    return fresh(table)


def two_people(seed="d654", **setup):
    ada, bob = make.person("ada"), make.person("bob")
    return table_for(ada, bob, seed, **setup), ada, bob


def fresh(table):
    return Table.objects.with_players().get(pk=table.pk)


def state(table, *viewers):
    return states.current_state(table.pk, *viewers)


def moves(table):
    return [m for each in records.full_record(fresh(table).match).rounds for m in each.moves]


def referee(table):
    return FrameRecorder.after(records.full_record(fresh(table).match), len(moves(table)))


def play(table, player, *notations):
    for notation in notations:
        actions.move(table, player, notation, state(table)["entry"])


def play_best_move(table):
    now = referee(table)
    play(table, table.seats[now.turn].player, str(best_plan(now.round)[0]))


def run_bot_jobs():
    while job := BotJob.objects.first():
        BotJobRunner().run(job.pk)


def let_time_pass(table, **duration):
    """As if the site had been up for so long, and the scheduler then looked at the deadlines."""
    Table.objects.filter(pk=table.pk).update(deadline=F("deadline") - timedelta(**duration))
    watch_deadlines()


def soon():
    return timezone.now() + timedelta(hours=1)
