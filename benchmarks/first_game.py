"""The clicks and the waiting in a first game, played in Chromium with the table's defaults.

Run it with `python -m benchmarks.first_game`. The player takes whichever way to a move needs the
fewest clicks, and accepts autoplay when it is offered. Waiting is the time from the site's
confirming a move until the page needs the player again. Watching is the part of it in which the
bot's moves are being shown, so it leaves out the site's own delays.
"""

import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.e2e.browsing import CHROMIUM_FLAGS, Visitor
from tests.e2e.playing import StackedSite, TablePage, sensible, set_up_game
from tests.programs import require

SEEDS = ["first-1", "first-2", "first-3"]
LINE = "{:.0f} moves in all, {:.0f} clicks, {:.0f} s of watching, {:.0f} s of waiting"
# The page keeps the counts, so that the time that this script takes is left out.
COUNT = """() => {
    Object.assign(window, { clicks: 0, waited: 0, watched: 0 });
    addEventListener("click", (event) => (clicks += event.isTrusted), { capture: true });
    const needed = ".live:not(.autoplaying) .source, .live[aria-busy=true]:not(.autoplaying)";
    const watching = "[data-action=skip][aria-disabled=false]:not([hidden])";
    let last = performance.now();
    setInterval(() => {
        const now = performance.now();
        if (!document.querySelector(`${needed}, .verdict:not([hidden])`)) waited += now - last;
        if (document.querySelector(watching)) watched += now - last;
        last = now;
    }, 40);
}"""

dealing = threading.Lock()


def play(site: StackedSite, seed: str) -> tuple[float, ...]:
    """Return the moves of both players, the clicks, and the seconds watched and waited."""
    with sync_playwright() as playwright:
        chromium = require("chromium", install="Chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        visitor = Visitor(browser, site.url, reduced_motion="reduce")
        page = visitor.page
        page.goto("/play/?opponent=house:greedy")
        with dealing:
            site.stack(seed)
            set_up_game(visitor, "Crapette")
            me = TablePage(visitor)
        page.evaluate(COUNT)
        while not (state := me.wait_for_turn())["result"]:
            move = sensible(state)
            buttons = page.locator(f"#offer-autoplay:visible, [data-move='{move}']")
            if buttons.count():
                buttons.first.click(force=True)
            else:
                me.click(move)
            me.wait_until_shown(state["entry"] + 1)
            if page.locator(".shortcuts button").count():
                time.sleep(0.5)  # or a press of the next button would count as a double click
        return state["entry"], *page.evaluate("[clicks, watched / 1000, waited / 1000]")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        StackedSite(Path(folder)) as site,
        ThreadPoolExecutor(len(SEEDS)) as pool,
    ):
        games = list(pool.map(lambda seed: play(site, seed), SEEDS))
    means = tuple(map(statistics.mean, zip(*games, strict=True)))
    for name, figures in zip([*SEEDS, "mean"], [*games, means], strict=True):
        print(name, LINE.format(*figures))


if __name__ == "__main__":
    main()
