// Keeps the keyboard's focus in place on every page that refreshes itself with htmx.
// htmx does that only for an element with an id, and not when the whole page is reloaded.

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex]";
const STORAGE_KEY = `focus before reloading ${location.pathname}`;
// Django masks the token differently in each response.
const CSRF_TOKEN = /name="csrfmiddlewaretoken" value="\w*"/g;

const responsesShown = new WeakMap(); // for each element that a swap has brought in
let beforeSwap = null;

/** What the element does. Its text is left out, since a refresh may change that. */
function purposeOf(element) {
  const attributes = ["href", "name", "value"].map((name) => element.getAttribute(name));
  const action = element.form?.getAttribute("action");
  return JSON.stringify([element.tagName, element.closest("[id]")?.id, action, ...attributes]);
}

function elementsWith(purpose) {
  return [...document.querySelectorAll(FOCUSABLE)].filter((each) => purposeOf(each) === purpose);
}

function describeFocus() {
  const element = document.activeElement;
  if (!element?.matches(FOCUSABLE)) return null;
  const purpose = purposeOf(element);
  const index = elementsWith(purpose).indexOf(element);
  return { purpose, index, left: element.scrollLeft, top: element.scrollTop };
}

function restoreFocus(focus) {
  if (!focus || document.activeElement !== document.body) return;
  const alike = elementsWith(focus.purpose);
  const element = alike[focus.index] ?? alike.at(-1);
  element?.focus({ preventScroll: true });
  element?.scrollTo(focus.left, focus.top);
}

function withoutTokens(xhr) {
  return xhr.responseText.replaceAll(CSRF_TOKEN, "");
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Swapping in the same content would lose a selection, and make a screen reader repeat itself.
  const isPoll = detail.target.matches("[hx-trigger^=every]");
  if (isPoll && responsesShown.get(detail.target) === withoutTokens(detail.xhr)) {
    detail.shouldSwap = false;
  }
  beforeSwap = describeFocus();
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  responsesShown.set(target, withoutTokens(detail.xhr));
  restoreFocus(beforeSwap);
});

document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.getResponseHeader("HX-Refresh")) {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(describeFocus()));
  }
});

restoreFocus(JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
sessionStorage.removeItem(STORAGE_KEY);
