// What scripts put in front of the page's title.

const original = document.title;
const prefixes = { unread: "", notification: "", turn: "" }; // in the order in which they are shown

export function setTitlePrefixes(changes) {
  document.title = Object.values(Object.assign(prefixes, changes)).join("") + original;
}
