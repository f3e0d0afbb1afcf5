// The preferences form at a table, saved in localStorage.

/** With no form, as in a lesson, there are no preferences. */
export function bindPreferences(form, onChange) {
  const preferences = {};
  for (const field of form?.elements ?? []) {
    const property = field.type === "checkbox" ? "checked" : "value";
    const key = `table:${field.name}`;
    field[property] = readSetting(key) ?? field[property];
    preferences[field.name] = field[property];
    field.addEventListener("change", () => {
      preferences[field.name] = field[property];
      saveSetting(key, field[property]);
      onChange();
    });
  }
  return preferences;
}

export function readSetting(key) {
  return tryStorage(() => JSON.parse(localStorage.getItem(key)));
}

export function saveSetting(key, value) {
  tryStorage(() => localStorage.setItem(key, JSON.stringify(value)));
}

/** A browser may be set to block localStorage. */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
