"""What several browser tests ask of the server, and forgive the browser."""

import time

from axe_playwright_python.sync_playwright import Axe

from tests.serving import until

GRAVE = "serious", "critical"


def listed(page, corpus, what, **query):
    return page.request.get(f"/api{corpus}{what}/", params=query).json()["results"]


def section_id(page, corpus, title):
    return next(each["id"] for each in listed(page, corpus, "sections", q=title) if each["title"] == title)


def exercise_id(page, corpus, words):
    return listed(page, corpus, "exercises", q=words)[0]["id"]


def forgive(page, words):
    """The browser logs each refused or lost request as an error."""
    page.problems[:] = [problem for problem in page.problems if words not in problem]


def go_to(page, entry, step=None):
    """Through the sidebar, and then the tabs of that entry's steps."""
    page.get_by_role("navigation", name="Corpus").get_by_role("link", name=entry, exact=True).click()
    if step:
        page.get_by_role("navigation", name="Steps").get_by_role("link", name=step, exact=True).click()


def violations(page, impacts=("minor", "moderate", "serious", "critical")):
    """Of accessibility, once the page has all its styles."""
    page.wait_for_load_state()
    found = Axe().run(page).response["violations"]
    return [(each["id"], each["nodes"][0]["html"][:160]) for each in found if each["impact"] in impacts]


class HeldPosts(list):
    """Keeps each POST from the server until the test lets it go."""

    def __init__(self, page):
        self.page, self.holds = page, True
        page.route("**/*", self.meet)

    def meet(self, route):
        if self.holds and route.request.method == "POST":
            self.append(route)
        else:
            route.continue_()

    def let_go(self):
        """Wait for one, and send it and all later ones. Removing the route could strand one on its way."""
        until(lambda: self.page.wait_for_timeout(20) or self)
        self.holds = False
        (route,) = self
        route.continue_()


def slow_down_scripts(page):
    """As on a poor connection, where a page's text arrives well before the code behind its buttons."""

    def late(route):
        time.sleep(0.05)
        route.continue_()

    page.route("**/*.js", late)
