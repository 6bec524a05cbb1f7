"""How quickly the dashboard answers, in Chromium, at the demo's size and with 100,000 pages.

A round goes through every page: it filters, searches, sorts, turns pages, corrects a label, decides
a page and takes that back. Each interaction is timed in the browser, from the click or the key to
the frame in which the new page stands with all its late parts. Pictures are not waited for: they
are timed apart, and have all arrived before the next interaction. The first round, in which the
browser fetches its scripts, is not counted.

The large database is the demo's, with its rows copied in SQL to 100,000 pages and 100,000 rules.
The facts behind the rules' examples are not copied. Browser, server and database share the cores.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.dashboard.copies import fill_with_sample, multiply
from benchmarks.figure import Figure, scratch_database
from docdb.api import Database

_ROUNDS = 2
_SCALE = 100_000  # pages, and rules
_QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"

# Each is a selector to click, a key to press, or a field with what to enter into it.
_STEPS = (
    ("click", "[data-section=documents]"),
    ("press", "ArrowRight"),
    ("enter", "Words", "membrane"),
    ("enter", "Words", "paper-003"),
    ("enter", "Words", "harbour -membrane"),
    ("click", "[aria-label='Clear the filters']"),
    ("choose", "Template", "permit_grant_report_2024"),
    ("click", "[aria-label=Table]"),
    ("click", "th >> text=Name"),
    ("click", ".row-link"),
    ("press", "ArrowDown"),
    ("click", ".tabs >> text=Template"),
    ("click", ".tabs >> text=Beside"),
    ("click", ".tabs >> text=Details"),
    ("click", ".tabs >> text=History"),
    ("press", "Escape"),
    ("click", "[aria-label='Clear the filters']"),
    ("choose", "Status", "Waits for review"),
    ("choose", "Collection", "papers"),
    ("click", "th >> text=Pages"),
    ("click", ".row-link"),
    ("press", "ArrowRight"),
    ("press", "ArrowDown"),
    ("choose", "Label", "footnote"),
    ("press", "z"),
    ("click", ".tabs >> text=Outline"),
    ("click", ".section"),
    ("click", "a[href^='/tables/']"),
    ("click", "[data-section=review]"),
    ("click", ".tabs >> text=Unknown"),
    ("press", "ArrowRight"),
    ("press", "Space"),
    ("press", "x"),
    ("press", "z"),
    ("click", ".tabs >> text=Values"),
    ("click", "[aria-label='Nothing legible']"),
    ("click", ".tabs >> text=Parts"),
    ("click", ".tabs >> text=Groups"),
    ("click", "[data-section=templates]"),
    ("click", ".tile >> nth=1"),
    ("click", ".tabs >> text=Assertions"),
    ("click", ".tabs >> text=Examples"),
    ("click", "[data-section=values]"),
    ("click", "th >> text=total"),
    ("click", ".tabs >> text=Line items"),
    ("click", "th >> text=amount"),
    ("click", "th >> text=amount"),
    ("click", "th >> text=description"),
    ("click", "[aria-label='Fields and assertions']"),
    ("click", "[aria-label='Teach a field']"),
    ("click", ".surface"),
    ("click", "[data-section=findings]"),
    ("click", ".finding"),
    ("click", ".tabs >> text=Predictions"),
    ("choose", "By", "track"),
    ("click", ".tabs >> text=Outliers"),
    ("click", ".tabs >> text=Properties"),
    ("click", "[data-section=history]"),
    ("click", "[data-section=rules]"),
    ("click", "[aria-label=Runs]"),
    ("press", "Escape"),
    ("press", "ArrowRight"),
    ("click", "th >> text=Support"),
    ("choose", "Modality", "relation"),
    ("choose", "Label", "caption"),
    ("click", ".branch >> text=figure"),
    ("click", ".row-link"),
    ("click", ".tabs >> text=Exceptions"),
    ("click", "header a[href^='/rules/violations']"),
    ("click", "[data-section=sql]"),
    ("enter", "Query", "SELECT * FROM pages WHERE page_number = 2"),
    ("click", "[data-section=overview]"),
)

# Sets window.took, in milliseconds, once the next click or key has had its answer.
_STOPWATCH = """() => {
    window.took = null;
    let start;
    const finish = () => {
        if (document.querySelector(".skeleton")) requestAnimationFrame(finish);
        else setTimeout(() => { window.took = performance.now() - start; });  // after the paint
    };
    onpointerup = onkeydown = (event) => {
        start = event.timeStamp;
        addEventListener("shown", finish, { once: true });  // not before: a task's end redraws too
    };
}"""
_PICTURES_ARRIVED = "() => [...document.images].every((image) => image.complete)"


def figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db, tempfile.TemporaryDirectory() as folder:
        fill_with_sample(db, Path(folder))
        yield from _measured(db)


def scale_figures(data: Path) -> Iterator[Figure]:
    with scratch_database() as db, tempfile.TemporaryDirectory() as folder:
        fill_with_sample(db, Path(folder))
        multiply(db, pages=_SCALE, rules=_SCALE)
        yield from _measured(db)


def _measured(db: Database) -> Iterator[Figure]:
    totals = db.totals()
    size = f"{totals['pages']:,} pages and {totals['rules']:,} rules"
    with _dashboard(db) as page:
        first, *rounds = [[_timed(page, *step) for step in _STEPS] for _ in range(1 + _ROUNDS)]
    answers = [answer for each in rounds for answer, _ in each]
    yield Figure(f"Interactions, {size}: median", statistics.median(answers), "ms")
    yield Figure("The same: 95th percentile", statistics.quantiles(answers, n=20)[-1], "ms")
    yield Figure("The same: under 300 ms", 100 * statistics.mean(a < 300 for a in answers), "%")
    yield Figure("The same: slowest", max(answers), "ms")
    _, pictures = first[1]
    yield Figure("Then the pictures of a screenful of documents, none cached", pictures, "ms")


def _timed(page: Page, how: str, target: str, text: str = "") -> tuple[float, float]:
    """The milliseconds to the answer, and from there to its last picture."""
    page.evaluate(_STOPWATCH)
    if how == "click":
        page.locator(target).first.click()
    elif how == "press":
        page.keyboard.press(target)
    elif how == "enter":
        page.get_by_role("textbox", name=target).fill(text)
        page.keyboard.press("Control+Enter")
    else:
        page.get_by_role("textbox", name=target, exact=True).click()
        page.get_by_role("option", name=text, exact=True).click()
    answer = page.wait_for_function("() => window.took", polling=25).json_value()
    answered = time.perf_counter()
    page.wait_for_function(_PICTURES_ARRIVED, polling=25)
    if problems := page.locator("[role=alert], :text('This cannot be shown')").all_inner_texts():
        raise RuntimeError(f"{how} {target}: {problems}")
    return answer, (time.perf_counter() - answered) * 1000


@contextmanager
def _dashboard(db: Database) -> Iterator[Page]:
    command = [Path(sys.executable).with_name("docdb"), "dashboard", "--no-browser", "--quiet"]
    line = [*command, "--port", "0", "--url", db.url()]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                path = shutil.which("chromium")
                browser = playwright.chromium.launch(executable_path=path, args=_QUIET.split())
                page = browser.new_page(viewport={"width": 1366, "height": 820})
                page.goto(next(iter(server.stdout or ())))
                page.wait_for_selector(".figures")
                yield page
        finally:
            server.terminate()
