"""How long an author waits in the editor, from pressing Run to the replay, on an idle site."""

import os
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bots.house import NAMES
from tests.e2e.browsing import CHROMIUM_FLAGS, Visitor
from tests.e2e.editing import code_in, paste
from tests.e2e.site import Site

RUNS = 10
SHOWS_A_NEW_REPLAY = """earlier => {
  const result = document.getElementById("run-data");
  return result && result.textContent !== earlier && !document.getElementById("run-replay").hidden;
}"""


def seconds_to_a_replay(page: Page, code: str) -> float:
    paste(page, code)
    earlier = page.evaluate("document.getElementById('run-data')?.textContent")
    began = time.perf_counter()
    page.keyboard.press("Control+Enter")
    page.wait_for_function(SHOWS_A_NEW_REPLAY, arg=earlier)
    seconds = time.perf_counter() - began
    assert "forfeited" not in page.locator("#run-result").inner_text()
    return seconds


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), options=(), ARENA_HOUSE_BOTS_LEFT_OUT="") as site,
        sync_playwright() as playwright,
    ):
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        author = Visitor(browser, site.url)
        author.sign_up("author")
        author.page.goto("/submit/")
        example = code_in(author.page)
        seconds_to_a_replay(author.page, example)  # waits for the workers to start
        for name in NAMES:
            author.page.get_by_label("Against").select_option(f"house:{name}")
            # Each draft differs, so that it isn't built already.
            waits = [
                seconds_to_a_replay(author.page, f"{example}# {name} {n}") for n in range(RUNS)
            ]
            print(
                f"From Run to the replay, against house:{name}: median "
                f"{statistics.median(waits):.1f} s and at most {max(waits):.1f} s "
                f"(target: under 3), at load {os.getloadavg()[0]:.1f}"
            )


if __name__ == "__main__":
    main()
