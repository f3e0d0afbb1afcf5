// DOM helpers. Strings are always inserted as text, never as HTML.

export function element(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The data that a template passed with Django's json_script. */
export function readJsonScript(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

/** Whether a key press may be a shortcut: it has no modifier, and no field needs it. */
export function isShortcut(event) {
  const isTaken = event.target.closest("input:not([type=range], [type=checkbox], [type=file]), select, dialog, pre");
  return !(event.ctrlKey || event.metaKey || event.altKey || isTaken);
}

function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}
