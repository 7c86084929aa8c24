"""The `dittograph` command, which is also `python manage.py`."""

import os


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dittograph.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()
