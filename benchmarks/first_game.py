"""The clicks and the watching in a first game, played in Chromium with the table's defaults.

Run it with `python -m benchmarks.first_game [BOT]`. The player takes whichever way to a move needs
the fewest clicks, and accepts autoplay when it is offered. Watching is the time in which the bot's
moves are being shown, so it leaves out the site's own delays.

Games differ much in length, so each is also priced at the table of the release 80bd295. There a
button or the drawn card took one click, any other card two, and each move of a bot 0.75 s.
"""

import argparse
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.e2e.browsing import CHROMIUM_FLAGS, Visitor
from tests.e2e.playing import BUTTONS, StackedSite, TablePage, sensible, set_up_game
from tests.programs import require

SEEDS = ["first-1", "first-2", "first-3"]
OLD_SECONDS_A_MOVE = 0.75
# The page keeps the counts, so that the time that this script takes is left out.
COUNT = """() => {
    Object.assign(window, { clicks: 0, watched: 0 });
    addEventListener("click", (event) => (clicks += event.isTrusted), { capture: true });
    const skip = document.querySelector("[data-action=skip]");
    let since = null;
    const update = () => {
        if (since !== null) watched += performance.now() - since;
        since = skip.ariaDisabled === "false" ? performance.now() : null;
    };
    document.querySelector(".live").addEventListener("shown", update);
    update();
}"""

dealing = threading.Lock()


class Effort(NamedTuple):
    own_moves: float
    bot_moves: float
    clicks: float
    old_clicks: float
    seconds_watched: float

    def __str__(self) -> str:
        old_seconds = self.bot_moves * OLD_SECONDS_A_MOVE
        return (
            f"{self.own_moves:.0f} own moves in {self.clicks:.0f} clicks "
            f"({self.clicks / self.old_clicks:.0%} of {self.old_clicks:.0f}), "
            f"{self.bot_moves:.0f} moves of the bot in {self.seconds_watched:.0f} s "
            f"({self.seconds_watched / old_seconds:.0%} of {old_seconds:.0f} s)"
        )


def measure_game(site: StackedSite, bot: str, seed: str) -> Effort:
    with sync_playwright() as playwright:
        chromium = require("chromium", install="Chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        visitor = Visitor(browser, site.url, reduced_motion="reduce")
        page = visitor.page
        page.goto(f"/play/?opponent={bot}")
        with dealing:
            site.stack(seed)
            set_up_game(visitor, "Crapette")
            me = TablePage(visitor)
        page.evaluate(COUNT)
        before_first_turn = me.wait_for_turn()["entry"]
        while not (state := me.wait_for_turn())["result"]:
            make_move(me, sensible(state))
            me.wait_until_shown(state["entry"] + 1)
        record = page.request.get(f"/api/v1/matches/{state['id']}/replay/").json()
        moves = record["rounds"][0]["moves"]
        own = first_players_moves(moves[before_first_turn:])
        return Effort(
            own_moves=len(own),
            bot_moves=len(moves) - len(own),
            clicks=page.evaluate("clicks"),
            old_clicks=sum(1 if move in BUTTONS or move.startswith("D-") else 2 for move in own),
            seconds_watched=page.evaluate("watched / 1000"),
        )


def first_players_moves(moves: list[str]) -> list[str]:
    turns = accumulate((move in ("discard", "pass") for move in moves), initial=0)
    return [move for move, turn in zip(moves, turns, strict=False) if turn % 2 == 0]


def make_move(me: TablePage, move: str) -> None:
    buttons = me.page.locator(f"#offer-autoplay:visible, [data-move='{move}']")
    if me.page.locator(".shortcuts button").count():
        time.sleep(0.5)  # or this press could count as the second half of a double click
    if buttons.count():
        buttons.first.click(force=True)
    else:
        me.click(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", nargs="?", default="house:beginner")
    bot = parser.parse_args().bot
    with (
        tempfile.TemporaryDirectory() as folder,
        StackedSite(Path(folder)) as site,
        ThreadPoolExecutor(len(SEEDS)) as pool,
    ):
        games = list(pool.map(lambda seed: measure_game(site, bot, seed), SEEDS))
    for seed, game in zip(SEEDS, games, strict=True):
        print(f"{seed}: {game}")
    print(f"mean: {Effort(*map(statistics.mean, zip(*games, strict=True)))}")


if __name__ == "__main__":
    main()
