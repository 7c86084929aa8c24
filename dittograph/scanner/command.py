"""`dittograph scan`. It is not one of Django's commands, since setting Django up would take longer than most scans."""

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from corpus.errors import Refused
from corpus.importing.arguments import add_reading_arguments, check_columns, column_roles
from corpus.wording import counted, listed
from dittograph.scanner import baseline, settings
from dittograph.scanner.checker import Checker
from dittograph.scanner.errors import BadInput
from dittograph.scanner.lines import Lines
from dittograph.scanner.output import json, table
from dittograph.scanner.output.text import Printer
from dittograph.scanner.settings import Settings
from dittograph.scanner.sources import holds_exercises
from review.reports.results import Result
from review.terminal import printable

FORMATS = ("text", "json", "sarif", "csv", "xlsx")
CLEAN, FAILED, BAD_INPUT = 0, 1, 2

_NAMES_SHOWN = 10


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)
    try:
        return _run(options)
    except (BadInput, Refused) as error:
        _tell(f"error: {error}")
    except OSError as error:
        if isinstance(error, BrokenPipeError):
            raise
        _tell(f"error: {error.filename or 'The output'}: {error.strerror}.")
    return BAD_INPUT


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="dittograph scan",
        usage="%(prog)s [FILE_OR_FOLDER ...] [OPTIONS]",
        description="Find conflicts, duplicates, variants and reused sentences in files. Nothing is stored or changed.",
        epilog="The exit status is 0 when nothing fails, 1 for a conflict or duplicate, and 2 for bad input.",
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE_OR_FOLDER", help="anything that can be imported; - for standard input")
    add("--against", nargs="+", action="extend", metavar="OTHER", help="report only what is shared with this bank")
    add("--exclude", action="append", metavar="PATTERN", help="files or folders to pass over, such as drafts")
    add("--protect", action="append", metavar="COLUMN", help="keep duplicates that differ in this column")
    add("--config", type=Path, metavar="FILE", help=f"settings (default: the nearest {settings.FILE_NAME})")
    add("--no-config", action="store_true", help="read no settings file")
    add = parser.add_argument_group("what fails").add_argument
    add("--fail-on", action="append", metavar="KIND", help="variant or reuse, as well as conflicts and duplicates")
    add("--baseline", metavar="FILE", help="leave out the findings that this file lists")
    add("--write-baseline", type=Path, metavar="FILE", help="list today's findings, so that only new ones fail")
    add("--exit-zero", action="store_true", help="let no finding fail")
    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="default: by the name of --output, or else text")
    add("--json", dest="format", action="store_const", const="json", help="the same as --format json")
    add("-o", "--output", type=Path, metavar="FILE", help="write the findings there, such as findings.xlsx")
    add("--html", type=Path, metavar="FILE", help="also write a report that can be printed or mailed")
    add("-q", "--quiet", action="store_true", help="print only the findings that fail, and the summary")
    add_reading_arguments(parser)
    return parser


def _run(options: Namespace) -> int:
    chosen, format = _settings(options), _format(options)
    checker = Checker.read(chosen.files, chosen.against or None, chosen)
    _check_input(checker, options)
    result = checker.result()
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


def _settings(options: Namespace) -> Settings:
    """The command line goes before the file."""
    path = None if options.no_config else options.config or settings.nearest_file()
    stored = settings.read(path) if path else Settings()
    given = {name: value for name, value in vars(options).items() if name in vars(stored) and value}
    given["columns"] = {**stored.columns, **column_roles(options.column)}
    if options.header_row is not None:
        given["header_row"] = options.header_row
    if options.fail_on:
        given["fail_on"] = [kind.strip() for kinds in options.fail_on for kind in kinds.split(",")]
    if options.write_baseline:
        given["baseline"] = None
    chosen = replace(stored, **given)
    if not chosen.files:
        raise BadInput(f"Name the files or folders to scan, or list them as `files` in {settings.FILE_NAME}.")
    return chosen


def _format(options: Namespace) -> str:
    extension = options.output.suffix.lower().lstrip(".") if options.output else ""
    if extension == "html":
        raise BadInput(f"For the report, give --html {options.output}.")
    format = options.format or (extension if extension in FORMATS else "text")
    if format == "xlsx" and not options.output:
        raise BadInput("A workbook cannot be printed. Give --output findings.xlsx.")
    return format


def _check_input(checker: Checker, options: Namespace) -> None:
    """Also says what was left unread, so that a clean result is never taken for more than it is."""
    for each, names in zip(checker.inputs, (checker.settings.files, checker.settings.against), strict=False):
        if each.passed_over:
            _tell(f"Passed over, as no exercises were found there: {listed(each.passed_over, most=_NAMES_SHOWN)}.")
        if not any(file.reading.records for file in each.files):
            checker.check_rows()
            raise BadInput(f"There are no exercises to read in {', '.join(names)}.")
    for file in checker.files:
        for kind, count in file.reading.skipped.items():
            _tell(f"{file.name}: Not checked, as a type that cannot be read: {count:,} {kind}.")
        for note in () if options.quiet else file.reading.notes:
            _tell(f"{file.name}: {note}")
    check_columns([*column_roles(options.column), *checker.settings.protect], (file.reading for file in checker.files))
    for target in filter(None, (options.output, options.html, options.write_baseline)):
        is_read = any(target.resolve() in each.paths for each in checker.inputs)
        if is_read or holds_exercises(target, checker.settings.read_options):
            raise BadInput(f"{target} holds exercises, and is not written over. Choose another name.")


def _print(result: Result, checker: Checker, format: str, options: Namespace) -> None:
    printer = Printer(sys.stdout.isatty() and not os.environ.get("NO_COLOR") and not options.output)
    if format == "text":
        is_brief = options.write_baseline and not options.output
        data = (f"{printer.summary(result)}\n" if is_brief else printer.text(result, options.quiet)).encode()
    elif format == "json":
        data = json.write(result)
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
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
