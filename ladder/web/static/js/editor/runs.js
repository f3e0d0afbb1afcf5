// Run: htmx sends the code and fetches the result, and this shows its replay and its errors.

import { Viewer } from "../replay/viewer.js";
import { readJsonScript } from "../table/elements.js";
import { load, store } from "./storage.js";

const find = (id) => document.getElementById(id);

/** A viewer that also points to what the bot printed at the move that it shows. */
class RunViewer extends Viewer {
  show(animationMs) {
    super.show(animationMs);
    const list = document.querySelector("#printed ol");
    if (!list) return;
    const moveOf = (row) => Number(row.querySelector("[data-move]").dataset.move);
    const rows = [...list.children];
    for (const row of rows) row.ariaCurrent = moveOf(row) === this.player.move ? "step" : null;
    const latest = rows.findLast((row) => moveOf(row) <= this.player.move) ?? rows[0];
    const isInView = latest.offsetTop >= list.scrollTop && latest.offsetTop + latest.offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInView) list.scrollTop = latest.offsetTop;
  }
}

export function setUpRuns(editor, { storageKey }) {
  const [form, result, replay, again] = ["run-form", "run-result", "run-replay", "run-again"].map(find);
  const viewer = new RunViewer(replay.querySelector(".replay"), { sharesPage: true });
  const key = `${storageKey}:run`;
  const { opponent, variant } = form.elements;
  let codeOfRun = null;

  function offerAgain(deal) {
    Object.assign(again, { value: deal, disabled: false });
  }

  function showError(line) {
    const output = result.querySelector(".output");
    if (!output) return;
    output.scrollTop = output.querySelector(`[data-line="${line}"]`)?.offsetTop ?? output.scrollHeight;
    if (editor.code === codeOfRun) editor.markError(line, output.innerText);
  }

  async function showResult() {
    const run = find("run-data") && readJsonScript("run-data");
    find("run-status").textContent = result.querySelector(".verdict-line").textContent;
    viewer.player?.pause();
    replay.hidden = !run?.round;
    if (!run) return;
    offerAgain(run.deal);
    store(key, { deal: run.deal, opponent: opponent.value, variant: variant.value });
    showError(run.errorLine);
    if (!run.round) return;
    await viewer.open(run.outline, async () => run.round, run.seat);
    if (run.hasFailed) await viewer.player.goTo(1, Infinity);
  }

  const last = load(key);
  if (last) {
    offerAgain(last.deal);
    for (const menu of [opponent, variant]) {
      if ([...menu.options].some(({ value }) => value === last[menu.name])) menu.value = last[menu.name];
    }
  }
  replay.querySelector(".replay").hidden = false;
  replay.querySelector(".replay").tabIndex = -1; // so that a click on the table gives it the keys

  form.addEventListener("htmx:beforeRequest", () => {
    codeOfRun = editor.code;
    editor.markError(null);
    find("run-status").textContent = "";
    result.scrollIntoView({ block: "nearest" });
  });
  result.addEventListener("htmx:afterSwap", () => result.querySelector("[data-waiting]") || showResult());
  for (const failure of ["htmx:responseError", "htmx:sendError"]) {
    addEventListener(failure, () => {
      result.replaceChildren(find("run-failed").content.cloneNode(true));
      showResult();
    });
  }
  result.parentElement.addEventListener("click", ({ target }) => {
    const { line, move } = target.closest("button")?.dataset ?? {};
    if (line) editor.goToLine(Number(line));
    if (move) {
      viewer.player.pause();
      viewer.player.goTo(1, Number(move));
    }
  });
  editor.onKey("Enter", () => find("run").click());
  editor.onKey("Shift-Enter", () => (again.disabled ? find("run") : again).click());
}
