from django.apps import AppConfig
from django.db.backends.signals import connection_created

from dittograph.sqlite_write_lock import install


class Dittograph(AppConfig):
    name = "dittograph"

    def ready(self) -> None:
        connection_created.connect(install)
