"""Chromium against the real `dittograph serve`, with its real worker."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import Server, until

# Only a failure waits this long. A busy machine needs more than the default.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)
_PROBE = "/static/icon.svg?is-routed"


@pytest.fixture(scope="package")
def browser():
    names = (os.environ.get("DITTOGRAPH_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("DITTOGRAPH_TEST_NO_SKIP") else pytest.skip
            give_up("No browser: install Chromium, or name one in DITTOGRAPH_TEST_BROWSER.")
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="package")
def owner_cookies(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.link)
        page.get_by_role("button", name="Sign out").wait_for()
        return context.storage_state()


@pytest.fixture
def page(browser, server, owner_cookies):
    """The local owner's tab. A console error, or a request to another site, fails the test."""
    with browser.new_context(base_url=server.url, storage_state=owner_cookies) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.problems = []
        own = (server.url, "data:", "blob:")
        page.on("console", lambda message: message.type == "error" and page.problems.append(message.text))
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        page.on("request", lambda request: request.url.startswith(own) or page.problems.append(request.url))
        press = page.keyboard.press

        def press_once_loaded(key, **options):
            """A page shows its text a moment before its scripts listen for keys."""
            page.wait_for_load_state()
            press(key, **options)

        route = page.route

        def route_and_wait(url, handler, **options):
            """A page that is already open lets a request or two slip by before its first route holds."""
            route(url, handler, **options)
            route(server.url + _PROBE, lambda probe: probe.fulfill(status=204))
            if page.url.startswith(server.url):
                until(lambda: page.evaluate("url => fetch(url).then(answer => answer.status)", _PROBE) == 204)

        page.keyboard.press, page.route = press_once_loaded, route_and_wait
        yield page
        assert page.problems == []


@pytest.fixture
def load(server, page, tmp_path, request):
    """Import sections as a new corpus, analyse it and open its overview. Returns the corpus's path."""

    def run(sections=None, language="de"):
        name = request.node.name[-100:]
        server.load(name, sections, language, tmp_path)
        page.goto("/")
        page.get_by_role("link", name=name).first.click()
        page.wait_for_url("**/corpora/*/")
        return page.url.removeprefix(server.url)

    return run


@pytest.fixture(scope="module")
def module_bank(server, tmp_path_factory, request):
    name = request.module.__name__.rpartition(".")[2]
    server.load(name, request.module.BANK, "de", tmp_path_factory.mktemp("bank"))
    return name


@pytest.fixture
def shared(page, module_bank):
    """The path of a corpus that is loaded once for a module, from its `BANK`. That takes seconds off each test."""
    corpora = page.request.get("/api/corpora/").json()["results"]
    return next(f"/corpora/{each['id']}/" for each in corpora if each["name"] == module_bank)
