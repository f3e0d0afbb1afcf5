// The preferences form at a table, saved in localStorage.

export function bindPreferences(form, onChange) {
  const preferences = {};
  for (const field of form.elements) {
    const property = field.type === "checkbox" ? "checked" : "value";
    const key = `table:${field.name}`;
    field[property] = tryStorage(() => JSON.parse(localStorage.getItem(key))) ?? field[property];
    preferences[field.name] = field[property];
    field.addEventListener("change", () => {
      preferences[field.name] = field[property];
      tryStorage(() => localStorage.setItem(key, JSON.stringify(field[property])));
      onChange();
    });
  }
  return preferences;
}

/** A browser may be set to block localStorage. */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
