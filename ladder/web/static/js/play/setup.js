// The new game form. Choosing a variant sets its default for Stop calls, and choosing Rated sets a clock.

import { readJsonScript } from "../table/elements.js";

const form = document.querySelector(".setup");
const { stop_calls: stopCalls, clock } = form.elements;

form.addEventListener("change", ({ target: { name, value } }) => {
  if (name === "variant") stopCalls.checked = readJsonScript("stop-variants").includes(value);
  if (name === "mode" && value === "rated" && !clock.value) clock.value = "standard";
});
