// The replay on a match's page.

import { embedded } from "../table/elements.js";
import { storedReel } from "./projector.js";
import { Viewer } from "./viewer.js";

const root = document.querySelector(".replay");
new Viewer(root).open(embedded("outline"), (round) => storedReel(root.dataset.url, round, "?review"), embedded("near"));
