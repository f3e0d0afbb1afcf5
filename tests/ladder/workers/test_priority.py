"""Whichever message wakes a worker, it does the job that people have waited for longest."""

from datetime import timedelta

import pytest
from django.utils import timezone

from ladder.celery import app
from ladder.comparisons import series
from ladder.matches.creation import Terms
from ladder.matches.models import Match
from ladder.play import tables
from ladder.ratings import challenges
from ladder.submissions import remote, uploads
from ladder.workers import leases, queues
from ladder.workers.job_runner import JobRunner
from tests.ladder import make
from tests.ladder.play import table_helpers

pytestmark = pytest.mark.django_db(transaction=True)  # so that messages are sent


@pytest.fixture
def work(sent, monkeypatch):
    """Deliver messages, oldest first. Returns the jobs in the order that they were claimed."""
    claimed = []
    listened_to = [*queues.of_match_worker(["python", "c"]), *queues.of_live_worker(["python"])]
    monkeypatch.setattr(queues, "listened_to", lambda: listened_to)

    def claim(runner, pk):
        claimed.extend(filter(None, [leases.claim(runner.jobs(), pk, "worker")]))

    monkeypatch.setattr(JobRunner, "run", claim)

    def work(jobs=None):
        claimed.clear()
        while len(claimed) != jobs and (ours := [m for m in sent if m[2] in listened_to]):
            sent.remove(ours[0])
            app.tasks[ours[0][0]](*ours[0][1])
        return claimed.copy()

    return work


@pytest.fixture
def bots():
    return make.bot(), make.bot()


@pytest.fixture
def ladder():
    return make.ladder()


def upload(bot, filename="bot.py"):
    return uploads.add_version(bot, make.package(filename=filename))


def test_what_people_wait_for_goes_first_in_the_order_sent_whatever_its_queue(work, ladder, bots):
    routine = [make.ladder_match(ladder, *bots) for _ in range(3)]
    ant, bee, cat = (make.bot() for _ in range(3))
    rival = make.bot(owner=cat.owner)
    requested = [
        upload(bots[0]),
        challenges.challenge_bot(ant.owner, ladder, ant, bee, rated=False),
        upload(bots[1]),
        upload(bee, "bot.c"),
    ]
    comparison = series.start_comparison(cat.owner, cat.current, rival.current, "crapette")
    requested += Match.objects.filter(for_comparison__comparison=comparison).order_by("pk")
    done = work()
    assert done[: len(requested)] == requested
    assert set(done[len(requested) :]) == set(routine)


def test_owners_take_turns_however_much_each_has_sent(work, bots):
    many = [upload(bots[0]) for _ in range(4)]
    few = [upload(bots[1]) for _ in range(2)]
    assert work() == [many[0], few[0], many[1], few[1], many[2], many[3]]


def test_a_job_that_this_worker_cannot_run_holds_up_nothing(work, ladder, bots):
    upload(bots[0], "bot.rs")
    match = make.ladder_match(ladder, *bots)
    assert work() == [match]


@pytest.mark.parametrize("has_trial", [False, True])
def test_a_ladder_match_passed_over_for_a_minute_gives_way_only_to_trials(
    work, ladder, bots, has_trial
):
    match = make.ladder_match(ladder, *bots)
    first = challenges.challenge_bot(bots[0].owner, ladder, *bots, rated=False)
    assert work(jobs=1) == [first]
    passed_over = Match.objects.filter(pk=match.pk, in_line_since__isnull=False)
    assert passed_over.update(in_line_since=timezone.now() - timedelta(seconds=61))
    version = upload(bots[1]) if has_trial else None
    challenges.challenge_bot(bots[0].owner, ladder, *bots, rated=False)
    assert work(jobs=1) == [version or match]


def test_a_turn_against_a_person_goes_before_one_against_a_remote_bot(work, bots):
    far, ada = remote.create_remote_bot(make.person(), "far"), make.person()
    opened = []
    for opponent in (far, ada):
        with table_helpers.seeded("d654"):
            table = tables.open_table(
                Terms("crapette"), bots[0].current, opponent, start_by=table_helpers.soon()
            )
        tables.arrive(table, opponent)
        opened.append(table.pk)
    assert [job.table_id for job in work()] == opened[::-1]
