// Keeps the house rules in step with the rest of their form: a game's, a ladder's or a tournament's.

import { readJsonScript } from "./table/elements.js";

const { variants, presets } = readJsonScript("house-rules");
const form = document.querySelector(".house-rules").closest("form");
const fields = form.elements;
const none = form.querySelector('[name="house_rules"][value=""]'); // Chromium can't choose an empty value by name
let variant; // the one that the options were filled in from

function fill(values, wanted = () => true) {
  for (const [name, value] of Object.entries(values)) if (wanted(name)) fields[name].value = value;
  variant = fields.variant.value;
}

// A rated game and a ladder with bots can't have house rules, so the later choice wins.
function chooseHouseRules(choice) {
  const usual = variants[variant];
  fill(presets[choice] ?? usual, (name) => choice in presets || fields[name].validity?.valid === false);
  if (choice && fields.mode) fields.mode.value = "casual";
  if (choice && fields.admits) fields.admits.value = "people";
}

function chooseVariant(slug) {
  const before = variants[variant];
  const keepsChanges = fields.house_rules.value === "own";
  fill(variants[slug], (name) => !keepsChanges || fields[name].value === before[name]);
  if (!keepsChanges) none.checked = true;
}

form.addEventListener("change", ({ target: { name, value } }) => {
  if (name === "house_rules") chooseHouseRules(value);
  if (name === "variant") chooseVariant(value);
  if (name === "duties" && value === "none" && fields.stop_calls) fields.stop_calls.checked = false;
  if ((name === "mode" && value === "rated") || (name === "admits" && value !== "people")) {
    none.checked = true;
    chooseHouseRules("");
  }
});

// After Back, the browser restores the fields without a change event.
variant = fields.variant.value;
addEventListener("pageshow", () => (variant = fields.variant.value));
