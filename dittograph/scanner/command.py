"""`dittograph scan`. It is not one of Django's commands, since setting Django up would take longer than most scans."""

import sys
from argparse import Namespace
from collections import Counter

from corpus.errors import Refused
from corpus.formats.languages import UNDETERMINED
from corpus.importing.arguments import check_columns, column_roles
from corpus.terminal import printable_lines, shows_colours
from corpus.wording import counted, listed
from dittograph.scanner import baseline
from dittograph.scanner.checker import Checker
from dittograph.scanner.errors import BadInput
from dittograph.scanner.lines import Lines
from dittograph.scanner.options import format_of, parse, settings_of
from dittograph.scanner.output import json, table
from dittograph.scanner.output.text import Printer
from dittograph.scanner.sources import holds_exercises
from review.reports.results import Result

CLEAN, FAILED, BAD_INPUT = 0, 1, 2

_NAMES_SHOWN = 10


def main(arguments: list[str]) -> int:
    options = parse(arguments)
    try:
        return _run(options)
    except (BadInput, Refused) as error:
        _tell(f"error: {error}")
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        _tell(f"error: {error.filename or 'The output'}: {error.strerror}.")
    return BAD_INPUT


def _run(options: Namespace) -> int:
    chosen, format = settings_of(options), format_of(options)
    checker = Checker.read(chosen.files, chosen.against or None, chosen)
    _check_input(checker, options)
    result = checker.result()
    _tell_of_languages(result, checker)
    if options.write_baseline:
        checker.check_rows()
        options.write_baseline.write_bytes(baseline.write(result.findings))
    _print(result, checker, format, options)
    if options.html:
        from dittograph.scanner.output import html

        options.html.write_bytes(html.write(result, checker))
        _tell(f"Wrote the report to {options.html}.")
    if options.write_baseline:
        _tell(f"Wrote {counted(len(result.findings), 'finding')} to {options.write_baseline}.")
    try:
        checker.check_rows()
    except BadInput as error:
        raise BadInput(f"{error}\nThey were not checked. Mend them, or give --skip-bad-rows.") from error
    return CLEAN if result.passed or options.exit_zero or options.write_baseline else FAILED


def _check_input(checker: Checker, options: Namespace) -> None:
    """Also says what was left unread, so that a clean result is never taken for more than it is."""
    for each, names in zip(checker.inputs, (checker.settings.files, checker.settings.against), strict=False):
        if each.passed_over:
            _tell(f"Passed over, as no exercises were found there: {listed(each.passed_over, most=_NAMES_SHOWN)}.")
        if not any(file.reading.records for file in each.files):
            checker.check_rows()
            raise BadInput(f"There are no exercises to read in {', '.join(names)}.")
    for file in checker.files:
        if file.reading.problems and checker.settings.skip_bad_rows:
            _tell(f"{file.name}: Not checked: {counted(len(file.reading.problems), 'bad row')}.")
        for kind, count in file.reading.skipped.items():
            _tell(f"{file.name}: Not checked, as a type that cannot be read: {count:,} {kind}.")
        for note in () if options.quiet else file.reading.notes:
            _tell(f"{file.name}: {note}")
    check_columns(column_roles(options.column), (file.reading for file in checker.files))
    for target in filter(None, (options.output, options.html, options.write_baseline)):
        is_read = any(target.resolve() in each.paths for each in checker.inputs)
        if is_read or holds_exercises(target, checker.settings.read_options):
            raise BadInput(f"{target} holds exercises, and is not written over. Choose another name.")


def _tell_of_languages(result: Result, checker: Checker) -> None:
    """A wrong guess would hide findings, since languages are not compared."""
    if any(UNDETERMINED in file.reading.languages for file in checker.files):
        counts = Counter(each.content.language for each in result.exercises)
        if len(counts) > 1:
            found = listed(f"{language} ({count:,})" for language, count in counts.most_common())
            _tell(f"These were read as {found}, which are not compared. If that is wrong, give --language.")


def _print(result: Result, checker: Checker, format: str, options: Namespace) -> None:
    printer = Printer(shows_colours() and not options.output)
    if format == "text":
        is_brief = options.write_baseline and not options.output
        data = (f"{printer.summary(result)}\n" if is_brief else printer.text(result, options.quiet)).encode()
    elif format == "json":
        data = json.write(result, checker.unread)
    elif format == "sarif":
        from dittograph.scanner.output import sarif

        data = sarif.write(result, Lines(checker.files).of)
    else:
        data = table.write(result, format)
    if options.output:
        options.output.write_bytes(data)
        data = f"{printer.summary(result)}\n".encode()
    sys.stdout.buffer.write(data)
    sys.stdout.flush()


def _tell(message: str) -> None:
    print(printable_lines(message), file=sys.stderr)
