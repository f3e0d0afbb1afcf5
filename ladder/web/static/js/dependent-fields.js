// Fills in a form's other fields when one choice is made: a ladder's purpose, a tournament's ladder.

import { readJsonScript } from "./table/elements.js";

const { name, values } = readJsonScript("dependent-fields");
const form = document.getElementById("dependent-fields").closest("form");

function set(field, value) {
  if (typeof value === "boolean") field.checked = value;
  else if (field instanceof RadioNodeList) for (const radio of field) radio.checked = radio.value === value;
  else field.value = value;
}

form.addEventListener("change", ({ target }) => {
  if (target.name !== name) return;
  for (const [other, value] of Object.entries(values[target.value] ?? {})) {
    set(form.elements[other], value);
    // The house rules follow the variant, and are then set themselves.
    if (other === "variant") form.elements.variant.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
