"""A site whose processes are started one by one on PostgreSQL and Redis, as on many machines."""

import signal
from contextlib import ExitStack

from tests.e2e.servers import PATIENCE, Postgres, Redis
from tests.e2e.site import Installation


class Cluster(Installation):
    """Entering it starts the two servers. Leaving it ends everything."""

    def __init__(self, folder, postgres=None, redis=None, **environment):
        self.postgres, self.redis = postgres or Postgres(), redis or Redis()
        urls = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        super().__init__(folder, **urls | environment)
        self.processes = []

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.postgres)
            stack.enter_context(self.redis)
            stack.callback(self._end_processes)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def spawn(self, *arguments, **options):
        self.processes.append(super().spawn(*arguments, **options))
        return self.processes[-1]

    def serve(self):
        web = self.spawn("serve", "--port", str(self.port))
        self.wait_until_served(web)
        return web

    def _end_processes(self):
        for process in self.processes:
            process.send_signal(signal.SIGKILL)
        for process in self.processes:
            process.wait(PATIENCE)
