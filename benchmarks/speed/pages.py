"""Rows that time the real server's answers, over loopback."""

import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.installation import Server
from benchmarks.speed.table import Line, duration, megabytes, p95, spread

DRAFTS_PER_ROUND = 10
TARGET_SECONDS = 0.15


def pages(bench: Bench) -> Iterator[Line]:
    """Each page's own figures go to standard error."""
    survey = bench.served.survey
    found, on_a_tenth = survey["pages"], bench.tenth.served.survey["pages"]
    with bench.served.serving() as server:
        _visit(server, found, defaultdict(list))
        idle: dict[str, list[float]] = defaultdict(list)
        for _ in range(bench.options.rounds):
            _visit(server, found, idle)
        idle_peak = megabytes(server.process.peak)
        busy: dict[str, list[float]] = defaultdict(list)
        server.api("runs/", {"full": True})
        for _ in range(bench.options.rounds):
            _visit(server, found, busy)
            if not server.is_analysing():
                break
        server.wait_until_idle()
        peak = megabytes(server.process.peak)

    ranked = sorted(found, key=lambda route: -p95(idle[route]))
    for route in ranked:
        queries = f"{found[route]['queries']} queries ({on_a_tenth.get(route, {}).get('queries', '?')} on a tenth)"
        during = duration(statistics.median(busy[route]))
        print(f"    {route}: {spread(idle[route])}, {during} during an analysis, {queries}", file=sys.stderr)
    for route, reason in survey["left_out"].items():
        print(f"    {route}: left out, {reason}", file=sys.stderr)

    slow = sum(p95(idle[route]) > TARGET_SECONDS for route in found)
    worst = f"slowest p95 {duration(p95(idle[ranked[0]]))} (`{ranked[0]}`); {slow} over {duration(TARGET_SECONDS)}"
    measured = f"{spread(sum(idle.values(), []))}; {worst}"
    yield Line(f"{len(found)} pages and API reads", str(bench), measured, idle_peak)
    during, without = (sum(map(statistics.median, times.values())) for times in (busy, idle))
    ratio = f"{during / without:.1f}× the time"
    yield Line("The same, during `--full`", str(bench), spread(sum(busy.values(), [])), peak, "idle", ratio)
    growths = {route: found[route]["queries"] - on_a_tenth[route]["queries"] for route in found.keys() & on_a_tenth}
    most = max(page["queries"] for page in found.values())
    against = f"a tenth of the corpus: at most {max(page['queries'] for page in on_a_tenth.values())}"
    yield Line(
        "Their queries", str(bench), f"at most {most}", "", against, f"no page adds over {max(growths.values())}"
    )


def draft(bench: Bench) -> Iterator[Line]:
    records, rng = list(bench.records()), random.Random(0)
    seconds = []
    with bench.served.serving() as server:
        for record in rng.choices(records, k=DRAFTS_PER_ROUND * bench.options.rounds + 1):
            # With a word more, so that it is a text that has not been tagged.
            text = record["text"].replace("___", "[{}]").format(*record["answers"]) + " Ok."
            body = {"text": text, "language": record["language"]}
            seconds.append(server.request(f"/api{server.corpus}exercises/try/", body)[0])
        measured = f"{spread(seconds[1:])}; the first {duration(seconds[0])}"
        yield Line("One draft, through the API", str(bench), measured, megabytes(server.process.peak))


def _visit(server: Server, found: dict[str, dict[str, str]], times: dict[str, list[float]]) -> None:
    for route, page in found.items():
        times[route].append(server.request(page["path"])[0])
