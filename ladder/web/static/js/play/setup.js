// The form for a new game follows the variant's habit about Stop, and gives a rated match a clock.

import { embedded } from "../table/elements.js";

const form = document.querySelector(".setup");
const { stop_calls: stopCalls, clock } = form.elements;

form.addEventListener("change", ({ target: { name, value } }) => {
  if (name === "variant") stopCalls.checked = embedded("stop-variants").includes(value);
  if (name === "mode" && value === "rated" && !clock.value) clock.value = "standard";
});
