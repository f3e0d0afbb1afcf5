"""The Celery application and its broker.

The database says what is to be done and who holds it. A message only wakes a worker, so one
that is lost is sent again by the sweeper, and one that arrives twice changes nothing.
"""

import logging
import os
import ssl
from typing import Any

import django_stubs_ext
from celery import Celery, Task
from django.conf import settings
from django.db import InterfaceError, OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
# Django's checks import every page and route, and the larger a worker, the slower it starts a bot.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
django_stubs_ext.monkeypatch(extra_classes=[Task])
logger = logging.getLogger(__name__)


class OutageLoggingTask(Task[..., Any]):
    """Log a database outage in one line, since the sweeper or the schedule repeats every task."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return self.run(*args, **kwargs)
        except (OperationalError, InterfaceError) as error:
            logger.error("%s couldn't use the database: %s", self.name, error)


app: "Celery[Task[Any, Any]]" = Celery(
    "ladder", include=["ladder.tasks"], task_cls=OutageLoggingTask
)
app.conf.update(
    task_ignore_result=True,
    # Leases cover a lost worker. Late acknowledgement would only add a second, slower retry,
    # and with no pool there is no parent left to reject a lost worker's task.
    task_acks_late=False,
    task_reject_on_worker_lost=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # only silences a warning
    # A busy worker must not reserve a match that an idle worker could play.
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # The sweeper sends lost messages again, and a page shouldn't hang on a broker that is down.
    task_publish_retry_policy={"max_retries": 1, "interval_start": 0},
)

if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={
            # Otherwise Redis keeps each message until it is acknowledged, and delivers it again
            # after the visibility timeout. The sweeper does that sooner, and knows when not to.
            "ack_emulation": False,
            "priority_steps": [0],  # one list a queue, not four
            # A server that vanishes without closing its connections must not hang anyone.
            "socket_connect_timeout": 2,
            "socket_timeout": 5,
            "socket_keepalive": True,
            "max_retries": 0,  # for a sender; a worker has `broker_connection_max_retries`
        },
    )
    if settings.REDIS_URL.startswith("rediss:"):
        # By default kombu accepts any certificate. Options in the URL replace these.
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    app.conf.update(
        broker_url="filesystem://localhost//",
        broker_transport="ladder.workers.celery_internals.folder_broker:Transport",
        broker_transport_options={
            "data_folder_in": settings.ARENA_DATA / "queue",
            "polling_interval": 0.02,
        },
    )
