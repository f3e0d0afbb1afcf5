"""What `ladder.workers.celery_internals` relies on, and why it is needed.

A test whose name starts with `test_still` shows a fault in Celery or kombu. If an upgrade makes
it fail, the fault is fixed: remove the workaround that its docstring names.
"""

import errno
import os
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path
from queue import Empty
from unittest.mock import Mock

import pytest
from celery import Celery, beat, bootsteps
from celery.exceptions import WorkerShutdown
from celery.worker import loops, state
from kombu import Connection

from ladder.celery import app
from ladder.tasks.decorators import send_due_tasks
from ladder.workers import queues
from tests.e2e.servers import PATIENCE, wait_for

# Its task prints its argument and waits for a line of input. A file says that it is broken.
WORKER = """
import django
django.setup()
from django.conf import settings
from ladder.celery import app
from ladder.workers.celery_internals.worker import consume

@app.task(name="say")
def say(word):
    print(word, flush=True)
    input()

broken = settings.ARENA_DATA / "broken"
consume(lambda: [] if broken.exists() else ["jobs"], lambda: (broken.parent / "checked").touch())
"""


def connect(folder, transport=app.conf.broker_transport):
    options = {"data_folder_in": folder, "polling_interval": 0.01}
    return Connection(transport=transport, transport_options=options)


def publish(connection, queue, body):
    connection.Producer().publish(body, routing_key=queue)


@pytest.fixture
def worker(tmp_path):
    """A real worker, which is running the task "first" while "second" waits."""
    with Celery(set_as_current=False, fixups=[]) as sender, connect(tmp_path / "queue") as link:
        for word in ("first", "second"):
            sender.send_task("say", [word], queue="jobs", connection=link)
    variables = {"ARENA_DATA": str(tmp_path), "ARENA_LEASE_SECONDS": "1", "DATABASE_URL": ""}
    environment = os.environ | variables | {"DJANGO_SETTINGS_MODULE": "ladder.settings"}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", WORKER], env=environment, text=True, bufsize=1, **pipes
    ) as process:
        try:
            assert process.stdout.readline() == "first\n"
            yield process
        finally:
            process.kill()


def waiting(folder):
    return len(list(folder.glob("queue/*.msg")))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_the_task_finish_takes_no_other_and_prints_nothing(worker, tmp_path, number):
    worker.send_signal(number)
    assert worker.communicate("done\n", PATIENCE) == ("", "")
    assert (worker.returncode, waiting(tmp_path)) == (0, 1)


def test_a_broken_worker_takes_no_more_tasks_until_it_is_repaired(worker, tmp_path):
    (tmp_path / "broken").touch()
    worker.stdin.write("done\n")
    for _ in range(2):  # it polls between two checks
        (tmp_path / "checked").unlink(missing_ok=True)
        wait_for((tmp_path / "checked").exists, "the worker to check itself")
    assert waiting(tmp_path) == 1
    (tmp_path / "broken").unlink()
    wait_for(lambda: not waiting(tmp_path), "the worker to listen again")
    assert worker.stdout.readline() == "second\n"


def test_the_folder_broker_delivers_once_in_order_and_survives_a_torn_message(tmp_path):
    (tmp_path / "0_torn.jobs.msg").touch()
    with connect(tmp_path) as link:
        publish(link, "other-jobs", "not ours")
        for number in range(3):
            publish(link, "jobs", number)
        jobs = link.SimpleQueue("jobs", no_ack=True)
        assert [jobs.get(timeout=PATIENCE).payload for _ in range(3)] == [0, 1, 2]
        with pytest.raises(Empty):
            jobs.get(timeout=0.05)
        assert (jobs.qsize(), link.SimpleQueue("other-jobs").qsize()) == (0, 1)
    assert len(list(tmp_path.iterdir())) == 1


def test_the_folder_broker_leaves_no_drafts_behind(tmp_path, monkeypatch):
    def fill_the_disk(path, text):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "1_abandoned.jobs.draft").touch()
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with connect(tmp_path) as link, pytest.raises(queues.BROKER_ERRORS, match="No space"):
        publish(link, "jobs", "lost")
    assert list(tmp_path.iterdir()) == []


def test_each_periodic_task_is_sent_at_its_interval_even_after_an_outage(monkeypatch):
    monkeypatch.setattr(app, "send_task", send := Mock(side_effect=ConnectionRefusedError))
    for second in range(1, 601):
        send_due_tasks(second)
    names = [call.args[0] for call in send.call_args_list]
    assert [names.count(name) for name in ("pair_entrants", "sweep", "tidy_up")] == [600, 200, 1]
    send.assert_any_call("sweep", (), queue=queues.SCHEDULER, expires=6)


def test_still_kombu_crashes_on_a_message_that_is_being_written(tmp_path):
    """The reason for `folder_broker`."""
    (tmp_path / f"0_{os.getpid()}.jobs.msg").touch()
    with connect(tmp_path, "filesystem") as link, pytest.raises(ValueError, match="Expecting"):
        link.channel().basic_get("jobs")


def test_still_celery_polls_once_more_after_it_is_asked_to_stop(monkeypatch):
    """The reason for `maybe_shutdown` in `folder_broker`."""
    monkeypatch.setattr(state, "should_stop", 0)
    consumer, connection = Mock(pool=None), Mock()
    with pytest.raises(WorkerShutdown):
        loops.synloop(consumer, connection, Mock(), Mock(state=bootsteps.RUN), None, Mock(), 0, 0)
    connection.drain_events.assert_called_once()


def test_still_beat_spins_just_before_a_task_is_due():
    """The reason for `send_due_tasks`."""
    other, now = Celery(set_as_current=False, fixups=[]), datetime(2030, 1, 1, tzinfo=UTC)
    other.now = lambda: now
    other.conf.update(result_expires=None, beat_schedule={"a": {"task": "a", "schedule": 1}})
    scheduler = beat.Scheduler(other)
    scheduler.schedule["a"].last_run_at = now - timedelta(seconds=0.995)
    assert scheduler.tick() <= 0  # how long it would sleep
    assert scheduler.schedule["a"].total_run_count == 0
