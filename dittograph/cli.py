"""The `dittograph` command, which is also `python manage.py`."""

import ast
import gc
import os
import sys
from pathlib import Path

_APPS = ("dittograph", "corpus", "similarity", "review", "accounts")


def main() -> None:
    # Exercises can be in any script, and the system's own encoding, as for a pipe on Windows, would fail on most.
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")  # type: ignore[union-attr]
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"], ["help"]):
        print(_overview())
    elif arguments in (["--version"], ["version"]):
        from importlib.metadata import version

        print("dittograph", version("dittograph"))
    else:
        _run(["scan", "--help"] if arguments == ["help", "scan"] else arguments)


def _run(arguments: list[str]) -> None:
    try:
        status = _scan(arguments[1:]) if arguments[0] == "scan" else _manage(arguments)
        sys.stdout.flush()
        # Or leaving would take a third of a second, to look for cycles in all that was loaded.
        gc.freeze()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    sys.exit(status)


def _scan(arguments: list[str]) -> int:
    # Nearly all that a scan makes lasts to its end, so looking for cycles is time lost.
    gc.disable()
    # Its products are small, and idle BLAS threads would spin on the cores that its own threads need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from dittograph.scanner import command

    return command.main(arguments)


def _manage(arguments: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dittograph.settings")
    from django.core.management import execute_from_command_line

    from dittograph.environment import BadSetting

    try:
        execute_from_command_line(["dittograph", *arguments])
    except BadSetting as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _overview() -> str:
    root = Path(__file__).parent.parent
    files = [file for app in _APPS for file in (root / app).glob("management/commands/[!_]*.py")]
    files.sort(key=lambda file: (file.stem != "serve", file.stem))
    return "\n".join(
        [
            "Dittograph shows where a bank of exercises repeats itself.\n",
            "usage: dittograph COMMAND [OPTIONS]\n",
            f"  {'scan':<18} Find what repeats in files, with nothing to set up",
            *(f"  {file.stem:<18} {_summary(file)}" for file in files),
            "\nStart with `dittograph scan FILE` or `dittograph serve --demo`.",
            "`dittograph COMMAND --help` lists a command's options.",
        ]
    )


def _summary(file: Path) -> str:
    """The first sentence of a command's `help`, read from its source so that nothing has to be imported."""
    module = ast.parse(file.read_bytes())
    for node in ast.walk(module):
        match node:
            case ast.Assign(targets=[ast.Name(id="help")], value=ast.Constant(value=str(text))):
                return text.partition(". ")[0].rstrip(".")
    return (ast.get_docstring(module) or "").partition(".")[0]
