// Making elements. Strings always go in as text.

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** What a page passed in with Django's json_script. */
export function embedded(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

/** Whether a key press is free to be a shortcut, rather than the browser's or a field's. */
export function isShortcut(event) {
  const isTaken = event.target.closest("input:not([type=range], [type=checkbox], [type=file]), select, dialog, pre");
  return !(event.ctrlKey || event.metaKey || event.altKey || isTaken);
}

function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}
