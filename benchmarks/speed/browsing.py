"""Rows that time what an editor waits for, most of them in a real browser."""

import shutil
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson
from playwright.sync_api import Error, FilePayload, Page, sync_playwright

from benchmarks.speed.bench import Bench
from benchmarks.speed.installation import Installation, Server
from benchmarks.speed.processes import Failed
from benchmarks.speed.table import Line, Skipped, duration, megabytes, spread

TABS = {"heatmap": "", "dendrogram": "tree/", "sequence": "sequence/"}
_PATIENCE_MILLISECONDS = 120_000
# Seconds into the scoring of the last edit, so that the next meets it at different steps.
_PAUSES = (0, 0.5, 1, 2, 4)
_DRAWN = ":is([data-drawn], .strip)"
_FRESH = f"body:has({_DRAWN}):not(:has(#section-head .tag.warn))"
# Playwright's own waiting looks too seldom. This gives the milliseconds since the page was asked for.
_WHEN = """([selector, patience]) => new Promise((done, fail) => {
    const look = () => (document.querySelector(selector) ? done(performance.now()) : requestAnimationFrame(look));
    look();
    setTimeout(() => fail(new Error(`${selector} did not appear`)), patience);
})"""
# From the key to the frame after the one that has the next pair.
_TIME_THE_NEXT_KEY = """() => { window.timing = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp))))
        .observe(document.getElementById("card"), { childList: true });
}, { once: true, capture: true })); }"""


def edit(bench: Bench) -> Iterator[Line]:
    """Once with the worker idle, and once straight after, while it mends the results across sections."""
    survey = bench.served.survey
    address = f"exercises/{survey['exercise']}/"
    with bench.served.serving() as server, _tab(server) as page:
        section = f"{server.corpus}section/{survey['section']}/"
        page.goto(section)

        def rewrite(number: int) -> float:
            revision = server.api(address)["revision"]["id"]
            start = time.perf_counter()
            server.api(address, {"revision": revision, "text": f"{number} + 1 = [{number + 1}]"})
            page.goto(section, wait_until="commit")
            page.evaluate(_WHEN, [_FRESH, _PATIENCE_MILLISECONDS])
            return time.perf_counter() - start

        # The first one waits for the worker to load its pipelines.
        rewrite(1000)
        idle, busy = [], []
        for number in range(-(-bench.options.rounds // 2)):
            server.wait_until_idle()
            idle.append(rewrite(2 * number))
            busy.append(rewrite(2 * number + 1))
        server.wait_until_idle()
        peak = megabytes(server.process.peak)
    yield Line("One edit, until its section is fresh and drawn", str(bench), spread(idle), peak)
    yield Line("Another edit straight after", str(bench), spread(busy), peak)


def findings_after_edit(bench: Bench) -> Iterator[Line]:
    """Each edit gives an exercise another's text with a wrong key. It is timed until that conflict is in the queue."""
    uses = Counter(record["text"] for record in bench.records())
    texts = iter([text.replace("___", "[xyz]") for text, count in uses.items() if count == 1])
    address = f"exercises/{bench.served.survey['exercise']}/"
    with bench.served.serving() as server:

        def conflicts() -> int:
            return server.api("findings/?finding=conflict&page_size=1")["count"]

        def rewrite(pause: float = 0) -> float:
            time.sleep(pause)
            revision = server.api(address)["revision"]["id"]
            start = time.perf_counter()
            server.api(address, {"revision": revision, "text": next(texts)})
            before = conflicts()
            _wait_for(lambda: conflicts() > before)
            return time.perf_counter() - start

        idle, busy = [], []
        for _ in range(2):
            server.wait_until_idle()
            idle.append(rewrite())
            busy += map(rewrite, _PAUSES)
    yield Line("One edit, until its finding waits", str(bench), _each(idle), megabytes(server.process.peak))
    yield Line("Another edit while the last is being scored", str(bench), spread(busy), megabytes(server.process.peak))


def dropped(bench: Bench) -> Iterator[Line]:
    """The preview is accepted as soon as it is there, and the queue's page is left to bring itself up to date."""
    installation = Installation(bench.options.scratch)
    with installation.serving(orjson.loads(installation.probe("session").output)) as server, _tab(server) as page:
        file = FilePayload(name=bench.path.name, mimeType="text/plain", buffer=bench.path.read_bytes())
        start, headers = time.perf_counter(), {"X-CSRFToken": server.cookies["csrftoken"]}
        job = page.request.post(f"/api{server.corpus}imports/", multipart={"files": file}, headers=headers).json()["id"]
        _wait_for(lambda: server.api(f"imports/{job}/")["state"] == "complete")
        server.api(f"imports/{job}/apply/", {})
        _wait_for(lambda: server.api(f"imports/{job}/")["stage"] == "done")
        imported = time.perf_counter() - start
        page.goto(f"{server.corpus}triage/")
        page.locator("main [data-row]").first.wait_for()
        shown, step = time.perf_counter() - start, server.api("runs/")["results"][0]["step"]
        server.wait_until_idle()
        analysed = time.perf_counter() - start
    measured = f"{duration(shown)}, during “{step}”; imported at {duration(imported)}, analysed at {duration(analysed)}"
    yield Line("From dropping the file to findings on screen", str(bench), measured, megabytes(server.process.peak))


def drawn(bench: Bench) -> Iterator[Line]:
    with bench.served.serving() as server, _tab(server) as page:

        def visit(tab: str) -> float:
            page.goto(f"{server.corpus}section/{bench.served.survey['section']}/{tab}", wait_until="commit")
            return page.evaluate(_WHEN, [_DRAWN, _PATIENCE_MILLISECONDS]) / 1000

        cold = visit("")
        seconds = [visit(tab) for _ in range(-(-bench.options.rounds // 3)) for tab in TABS.values()]
    work = f"Section of {max(bench.sections.values()):,}, until drawn ({', '.join(TABS)})"
    measured = f"{spread(seconds)}; {duration(cold)} with empty caches"
    yield Line(work, str(bench), measured, megabytes(server.process.peak))


def verdict(bench: Bench) -> Iterator[Line]:
    with bench.served.serving() as server, _tab(server) as page:
        page.goto(f"{server.corpus}label/")
        seconds = []
        for _ in range(3 * bench.options.rounds):
            page.locator("#card .sides, #finished:visible").first.wait_for()
            if not page.locator("#card .sides").is_visible():
                break
            page.evaluate(_TIME_THE_NEXT_KEY)
            page.keyboard.press("4")
            seconds.append(page.evaluate("window.timing") / 1000)
            page.wait_for_timeout(200)
    if not seconds:
        raise Skipped("no pair waits for a verdict")
    yield Line("Verdict key to next pair on screen", str(bench), spread(seconds), megabytes(server.process.peak))


def _each(seconds: list[float]) -> str:
    return " and ".join(map(duration, seconds))


def _wait_for(holds: Callable[[], bool]) -> None:
    give_up = time.monotonic() + _PATIENCE_MILLISECONDS / 1000
    while not holds():
        if time.monotonic() > give_up:
            raise Failed("What was waited for did not happen.")
        time.sleep(0.05)


@contextmanager
def _tab(server: Server) -> Iterator[Page]:
    with sync_playwright() as playwright:
        names = ("chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            raise Skipped("Chromium is not installed")
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        with playwright.chromium.launch(executable_path=path, args=flags) as browser:
            context = browser.new_context(base_url=server.url, viewport={"width": 1440, "height": 900})
            context.set_default_timeout(_PATIENCE_MILLISECONDS)
            context.add_cookies([{"name": n, "value": value, "url": server.url} for n, value in server.cookies.items()])
            try:
                yield context.new_page()
            except Error as error:
                raise Failed(str(error)) from error
