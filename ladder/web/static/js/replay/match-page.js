// The replay on a match's page.

import { readJsonScript } from "../table/elements.js";
import { fetchStoredRound } from "./replay-player.js";
import { Viewer } from "./viewer.js";

const root = document.querySelector(".replay");
new Viewer(root).open(readJsonScript("outline"), (round) => fetchStoredRound(root.dataset.url, round, "?review"), readJsonScript("near"));
