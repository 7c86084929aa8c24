"""What all of Dittograph's commands share."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError

from corpus import database
from corpus.access import LARGEST_ID
from corpus.errors import Refused
from corpus.formats.errors import FormatError
from corpus.machine_faults import fault_of
from corpus.models import Corpus, Section
from corpus.terminal import printable_lines

# Spaces wipe the last count, since Windows's own console would print an escape code.
_COUNT_WIDTH = 30


class Error(CommandError):
    """Django prints the name of the class before the message."""


class Command(BaseCommand):
    """Sets the database up first, and ends bad input or a fault of the machine with a message and status 2."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }
    prepares_database = True
    _step = ""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.prepares_database:
                database.prepare()
            return super().execute(*args, **options)
        except Exception as error:
            if message := _explain(error):
                raise Error(printable_lines(message), returncode=2) from error
            raise

    def progress(self, step: str, done: int = 0, total: int = 0) -> None:
        """An `echo` for jobs: a line for each step on standard error, with a running count in a terminal."""
        if step != self._step:
            self._step = step
            self.stderr.write(step, style_func=str)
        if total and self.stderr.isatty():
            count = f"  {done:,} of {total:,}" if done < total else ""
            self.stderr.write(count.ljust(_COUNT_WIDTH), style_func=str, ending="\r")


def corpus_named(name: str, create_for: Callable[[], User] | None = None) -> Corpus:
    """By its name or, failing that, its id. With `create_for`, which gives its owner, a missing one is made."""
    name = name.strip()
    found = list(Corpus.objects.filter(name=name))
    if len(found) > 1:
        choices = "; ".join(f"{corpus.pk} (made {corpus.created:%Y-%m-%d %H:%M})" for corpus in found)
        raise Refused(f"{len(found)} corpora are called “{name}”. Give the id of one instead: {choices}.")
    if not found and name.isdecimal() and len(name) < len(str(LARGEST_ID)):
        found = list(Corpus.objects.filter(pk=int(name)))
    if found:
        return found[0]
    if not create_for:
        names = ", ".join(f"“{corpus}”" for corpus in Corpus.objects.all()[:20])
        advice = f"There are: {names}." if names else "Make one with `dittograph import_exercises`."
        raise Refused(f"There is no corpus called “{name}”. {advice}")
    if not 0 < len(name) <= 200:
        raise Refused("A corpus needs a name of 1 to 200 characters.")
    return Corpus.start(name, create_for().pk)


def section_titled(corpus: Corpus, title: str) -> Section:
    found = list(corpus.sections.filter(title=title.strip()))
    if not found:
        titles = ", ".join(f"“{section}”" for section in corpus.sections.all()[:20]) or "none"
        raise Refused(f"“{corpus}” has no section “{title}”. Its sections include: {titles}.")
    if len(found) > 1:
        raise Refused(f"{len(found)} sections are called “{title}”. Rename one, or leave --section out.")
    return found[0]


def _explain(error: Exception) -> str:
    if isinstance(error, Refused | FormatError):
        return str(error)
    if fault := fault_of(error):
        return f"{fault.title}. {fault.advice} ({str(error).partition(chr(10))[0]})"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return ""
