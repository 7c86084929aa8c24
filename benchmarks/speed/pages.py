"""Rows that time the real server's answers, over loopback."""

import random
import sys
import time
from collections.abc import Iterator

from benchmarks.speed.bench import Bench
from benchmarks.speed.installation import Installation, Server
from benchmarks.speed.table import Line, duration, megabytes, p95, spread

DRAFTS_PER_ROUND = 10
SLOW_SECONDS = 0.3
IDLE_SECONDS = 30


def pages(bench: Bench) -> Iterator[Line]:
    yield idle_pages(bench.served, bench, bench.options.rounds)


def idle_pages(installation: Installation, corpus: object, rounds: int) -> Line:
    """Each page's own figures go to standard error."""
    found = installation.survey["pages"]
    with installation.serving() as server:
        first, *visits = (_visit(server, found) for _ in range(rounds + 1))
    times = {route: [visit[route] for visit in visits] for route in found}
    ranked = sorted(found, key=lambda route: -p95(times[route]))
    for route in ranked:
        more = f"{duration(first[route])} the first time, {found[route]['queries']} queries"
        print(f"    {route}: {spread(times[route])}, {more}", file=sys.stderr)
    for route, reason in installation.survey["left_out"].items():
        print(f"    {route}: left out, {reason}", file=sys.stderr)

    slow = sum(p95(seconds) > SLOW_SECONDS for seconds in times.values())
    worst = f"slowest p95 {duration(p95(times[ranked[0]]))} (`{ranked[0]}`); {slow} over {duration(SLOW_SECONDS)}"
    measured = f"{spread(sum(times.values(), []))}; {worst}"
    return Line(f"{len(found)} pages and API reads", str(corpus), measured, megabytes(server.process.peak))


def busy_pages(bench: Bench) -> Iterator[Line]:
    found, seconds = bench.served.survey["pages"], list[float]()
    with bench.served.serving() as server:
        _visit(server, found)
        server.api("runs/", {"full": True})
        while not seconds or server.is_analysing():
            seconds += _visit(server, found).values()
    yield Line("Pages during a full analysis", str(bench), spread(seconds), megabytes(server.process.peak))


def idle(bench: Bench) -> Iterator[Line]:
    with bench.served.serving() as server:
        time.sleep(IDLE_SECONDS)
        before = server.process.cpu
        time.sleep(IDLE_SECONDS)
        share = (server.process.cpu - before) / IDLE_SECONDS
        start = time.perf_counter()
        server.api("runs/", {})
        while server.api("runs/")["results"][0]["state"] == "queued":
            time.sleep(0.01)
        measured = f"{share:.1%} of a core; a job then starts in {duration(time.perf_counter() - start)}"
    yield Line("An idle `serve`", str(bench), measured, megabytes(server.process.peak))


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


def _visit(server: Server, found: dict[str, dict[str, str]]) -> dict[str, float]:
    return {route: server.request(page["path"])[0] for route, page in found.items()}
