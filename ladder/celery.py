"""The Celery application and its broker.

The database says what is to be done and who holds it. A message only wakes a worker, so one
that is lost is sent again by the sweeper, and one that arrives twice changes nothing.
"""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")

app = Celery("ladder", include=["ladder.ops.tasks"])
app.conf.update(
    task_ignore_result=True,
    # Leases cover a lost worker. Late acknowledgement would only add a second, slower retry.
    task_acks_late=False,
    # A match that waits behind another in a busy worker is one that an idle worker can't take.
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # The sweeper is the retry, and a page shouldn't hang on a broker that is down.
    task_publish_retry_policy={"max_retries": 1},
)

if settings.REDIS_URL:
    app.conf.update(broker_url=settings.REDIS_URL)
else:
    app.conf.update(
        broker_url="filesystem://localhost//",
        broker_transport="ladder.folder_broker:Transport",
        broker_transport_options={
            "data_folder_in": settings.ARENA_DATA / "queue",
            "polling_interval": 0.02,
        },
    )
