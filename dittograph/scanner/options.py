"""The command line of `dittograph scan`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from corpus.importing.arguments import add_reading_arguments, column_roles
from dittograph.scanner import settings
from dittograph.scanner.errors import BadInput
from dittograph.scanner.settings import Settings

FORMATS = ("text", "json", "sarif", "csv", "xlsx")


def parse(arguments: list[str]) -> Namespace:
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
    return parser.parse_intermixed_args(arguments)


def settings_of(options: Namespace) -> Settings:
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


def format_of(options: Namespace) -> str:
    extension = options.output.suffix.lower().lstrip(".") if options.output else ""
    if extension == "html":
        raise BadInput(f"For the report, give --html {options.output}.")
    format = options.format or (extension if extension in FORMATS else "text")
    if format == "xlsx" and not options.output:
        raise BadInput("A workbook cannot be printed. Give --output findings.xlsx.")
    return format
