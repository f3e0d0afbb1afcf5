// The table's preferences: its form's fields, remembered by this browser.

export function preferencesOf(form, onChange) {
  const preferences = {};
  for (const field of form.elements) {
    const property = field.type === "checkbox" ? "checked" : "value";
    const key = `table:${field.name}`;
    field[property] = stored(() => JSON.parse(localStorage.getItem(key))) ?? field[property];
    preferences[field.name] = field[property];
    field.addEventListener("change", () => {
      preferences[field.name] = field[property];
      stored(() => localStorage.setItem(key, JSON.stringify(field[property])));
      onChange();
    });
  }
  return preferences;
}

/** A browser may be set to refuse storage. */
function stored(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
