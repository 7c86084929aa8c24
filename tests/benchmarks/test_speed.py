"""The benchmarks still run. Nothing here depends on how long anything takes."""

import json
import os
import subprocess
import sys

from tests.serving import DEMO, ROOT

# It checks that it was given a corpus, a place for its output and a real pipeline.
BASELINE = """
import pathlib, sys
corpus, out, pipeline = sys.argv[1:]
assert pathlib.Path(corpus).is_file() and pathlib.Path(out).parent.is_dir()
assert pathlib.Path(pipeline.removeprefix("en="), "config.cfg").is_file()
"""


def benchmarks(*arguments):
    line = [sys.executable, "-m", "benchmarks", *map(str, arguments)]
    # The usual bytecode cache, since filling a new one takes longer than all the rest.
    environment = os.environ | {"PYTHONPYCACHEPREFIX": ""}
    return subprocess.run(line, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)


def test_the_chosen_rows_are_measured_beside_the_baseline(tmp_path):
    english = [line for line in DEMO.read_text("utf-8").splitlines() if json.loads(line)["language"] == "en"]
    first = json.loads(english[0])
    english.append(json.dumps(first | {"id": "twin", "section": "Review", "text": first["text"] + " Yes."}))
    (tmp_path / "demo.jsonl").write_text("\n".join(english), "utf-8")
    (tmp_path / "plain.py").write_text(BASELINE)
    rows = ("first", "scan", "held", "draft", "pages")
    done = benchmarks(tmp_path / "demo.jsonl", "--baseline", tmp_path / "plain.py", "--rounds", 1, "--only", *rows)
    assert done.returncode == 0, done.stderr
    lines = [line.split(" | ") for line in done.stdout.splitlines()[2:-2]]
    assert lines[0][:2] == ["| First `analyze`", f"`demo` ({len(english)})"]
    assert lines[0][4].startswith("baseline: ")
    assert (lines[1][0], lines[1][5][-11:]) == ("| `scan`", "× as fast |")
    assert len(lines) == 6
    assert all(line[3].endswith("B") for line in lines)
    assert "/api/triage/: median" in done.stderr
    assert "/triage/stranded/N/: median" in done.stderr


def test_a_corpus_that_is_not_json_lines_is_refused_with_its_line(tmp_path):
    (tmp_path / "bank.jsonl").write_text("Wir fahren mit [dem] Zug.")
    done = benchmarks(tmp_path / "bank.jsonl")
    assert (done.returncode, "Line 1 of" in done.stderr) == (2, True)
