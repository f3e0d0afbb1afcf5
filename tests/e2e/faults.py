"""Faults to inject into a test cluster while it plays."""

import os
import signal
import time
from pathlib import Path

import redis
from celery import Celery

from tests.e2e.servers import PATIENCE, wait_for

LEASE_SECONDS = 4


def children_of(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for thread in threads for child in thread.read_text().split()]


class Faults:
    """Each public method is one fault. None waits for the site to recover from it."""

    def __init__(self, cluster, random):
        self.cluster, self.random = cluster, random

    def kill_a_worker(self):
        worker, _ = self._catch_in_mid_match()
        worker.kill()
        worker.wait()
        self.cluster.spawn("work")

    def kill_a_bot(self):
        """As the kernel does when the machine runs out of memory."""
        worker, _ = self._catch_in_mid_match()
        os.kill(self.random.choice(children_of(worker.pid)), signal.SIGKILL)
        worker.send_signal(signal.SIGCONT)

    def freeze_a_worker_past_its_lease(self):
        worker, match = self._catch_in_mid_match()
        wait_for(lambda: match not in self._held_by(worker), "the match to be taken from it")
        worker.send_signal(signal.SIGCONT)

    def drain_a_worker(self):
        worker, match = self._catch_in_mid_match()
        worker.terminate()
        worker.send_signal(signal.SIGCONT)
        self.cluster.spawn("work")
        assert worker.wait(PATIENCE) == 0
        assert match not in self._held_by(worker), "It left without finishing its match."

    def kill_a_scheduler(self):
        scheduler = self.random.choice(self._running("schedule"))
        scheduler.kill()
        scheduler.wait()
        self.cluster.spawn("schedule")

    def flush_redis(self):
        with redis.Redis.from_url(self.cluster.redis.url) as client:
            wait_for(lambda: client.llen("match-python"), "a message to lose")
            client.flushall()

    def restart_redis(self):
        self.cluster.redis.stop()
        time.sleep(self.random.uniform(0, LEASE_SECONDS))
        assert self.cluster.page("/api/v1/ladders/").is_success
        assert "The broker can’t be reached" in self.cluster.page("/status/").text
        self.cluster.redis.start()

    def restart_postgres(self):
        postgres = self.cluster.postgres
        self.random.choice([postgres.stop, postgres.crash])()
        time.sleep(self.random.uniform(0, 1.5 * LEASE_SECONDS))
        postgres.start()

    def deliver_tasks_twice(self):
        latest = self.cluster.sql("SELECT id FROM matches_match ORDER BY id DESC LIMIT 10")
        with Celery(broker=self.cluster.redis.url, set_as_current=False, fixups=[]) as sender:
            for task in ("play_match", "settle_match", "play_match"):
                for arguments in latest:
                    sender.send_task(task, arguments, queue="match-python")

    def _running(self, command):
        ours = self.cluster.processes
        return [
            process for process in ours if process.args[-1] == command and process.poll() is None
        ]

    def _held_by(self, worker):
        held = f"status = 'running' AND worker LIKE '%-{worker.pid}'"
        return [
            pk
            for (pk,) in self.cluster.sql(
                f"SELECT id FROM matches_match WHERE {held} ORDER BY started_at"
            )
        ]

    def _catch_in_mid_match(self):
        """Stop a worker whose two bots are both running, and return it with its match."""

        def caught():
            worker = self.random.choice(self._running("work"))
            worker.send_signal(signal.SIGSTOP)
            os.waitid(os.P_PID, worker.pid, os.WSTOPPED)
            if len(children_of(worker.pid)) == 2 and (held := self._held_by(worker)):
                return worker, held[-1]
            worker.send_signal(signal.SIGCONT)
            return None

        return wait_for(caught, "a worker in mid-match")


EVERY_FAULT = [name for name in vars(Faults) if not name.startswith("_")]
