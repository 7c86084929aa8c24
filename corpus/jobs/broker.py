"""The Celery app. Its one task wakes a worker for a job's row."""

import logging
import os
import ssl

from celery import Celery
from django.apps import apps
from django.conf import settings
from django.db import Error, connection

from corpus import jobs

# Checks would load every page's code into the worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

logger = logging.getLogger(__name__)

# The sweep has sent a newer message long before.
_EXPIRY_SECONDS = 30

app = Celery("dittograph")
app.conf.update(
    task_default_queue="dittograph",
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
if not settings.CELERY_BROKER_URL:
    app.conf.update(
        broker_url="memory://",
        broker_transport_options={"polling_interval": 0.05},
        worker_enable_remote_control=False,
        worker_prefetch_multiplier=0,
    )
else:
    app.conf.update(
        broker_url=settings.CELERY_BROKER_URL,
        # The sweep sends lost messages again. Kombu's own way of doing so ends a busy worker when Redis goes down.
        broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5, "ack_emulation": False},
        # Together, these keep a busy worker from reserving a job that an idle one could do.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
    )
if settings.CELERY_BROKER_URL.startswith("rediss:"):
    # Kombu would check nothing. Options in the address, such as `ssl_ca_certs`, take the place of these.
    app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}


@app.task(name="dittograph.execute")
def execute(label: str, pk: int) -> None:
    try:
        jobs.execute(apps.get_model(label)(pk=pk))
    except Error as error:
        logger.warning("%s %d waits for the database: %s", label, pk, error)
    finally:
        connection.close()


def wake(label: str, pk: int) -> None:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            execute.apply_async((label, pk), connection=broker, expires=_EXPIRY_SECONDS)
    except Exception as error:
        logger.warning("The broker cannot be reached (%s). %s %d starts when it is back.", error, label, pk)
