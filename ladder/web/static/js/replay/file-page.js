// The page that replays a record from a file. The browser keeps the file, and uploads it for each round.

import { element } from "../table/elements.js";
import { Viewer } from "./viewer.js";

const EARLY_ENDINGS = { resigned: "resigned", timeout: "ran out of time", forfeit: "forfeited" };

const form = document.querySelector(".drop");
const root = document.querySelector(".replay");
const viewer = new Viewer(root);

async function fetchFileRound(record, round) {
  const body = new FormData();
  body.set("record", record);
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  return (await fetch(`${form.dataset.url}rounds/${round}/`, { method: "POST", body, headers })).json();
}

async function open(file) {
  // One byte over the limit is enough for the server to say that the file is too large.
  const record = file.slice(0, Number(form.dataset.mostBytes) + 1);
  const first = await fetchFileRound(record, 1).catch(() => ({ refusal: "That file couldn’t be sent. Try again." }));
  form.querySelector("#refusal").textContent = first.refusal ?? "";
  if (first.refusal) return;
  if (viewer.player) history.replaceState(null, "", location.pathname);
  showSummary(first);
  await viewer.open(first.outline, async (round) => {
    const roundData = round === 1 ? first : await fetchFileRound(record, round);
    if (roundData.refusal) throw new Error("refused", { cause: roundData.refusal });
    return roundData;
  });
  scrollTo(0, 0);
}

function showSummary({ outline: { names }, variant, differences, result, seed, digest }) {
  const about = document.querySelector("#about");
  const score = element("span", { class: "points" }, result.scores.join(" – "));
  about.querySelector("h2").replaceChildren(element("span", {}, names[0]), score, element("span", {}, names[1]));
  about.querySelector("p").textContent = `${variant}. ${describeResult(result, names)}`;
  about.querySelector("#differences").textContent = differences.join(" ");
  const proof = form.querySelector("#proof");
  proof.querySelectorAll("code").forEach((code, place) => (code.textContent = [seed, digest][place]));
  about.hidden = root.hidden = proof.hidden = false;
  form.classList.add("used");
}

function describeResult({ winner, reason, detail }, names) {
  if (reason === "aborted") return "Aborted, with no result.";
  if (winner === null) return "A draw.";
  const how = reason in EARLY_ENDINGS ? `: ${names[1 - winner]} ${EARLY_ENDINGS[reason]}` : "";
  return `${names[winner]} won${how}. ${detail ?? ""}`.trim();
}

form.elements.record.addEventListener("change", ({ target: { files } }) => files.length && open(files[0]));
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    event.preventDefault();
    form.classList.toggle("over", name === "dragover");
    if (name === "drop" && event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  });
}
