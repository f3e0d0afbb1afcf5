// Shows what is unread on every page: on the bell, in the title, and in a bar at the top.

import "../local-times.js"; // the stream's times are in the zone that this reports
import { setTitlePrefixes } from "../page-title.js";
import { SharedStream } from "./shared-stream.js";

// These stay in the bar, on every page, until they are read or their time has passed.
const CALLS = ["match-ready", "challenge", "event-soon"];
// The page that one of these leads to shows it without a reload.
const SHOWN_BY_THEIR_PAGE = ["match-ready", "challenge", "trial", "comparison"];
const EXPIRY_CHECK_MS = 5000;
const AFTER_PRESS_MS = 400; // longer than the gap in a double click

const bar = document.querySelector("#notification-bar");
const link = bar.querySelector("a");
const count = document.querySelector("#bell b");

let state = { unread: 0, items: [] };
let newestAtLoad = null;
let shown = null;
let isPressing = false;
let pressTimer = null;
const read = new Set();

const isNew = (item) => item.id > newestAtLoad;
const isCall = (item) => CALLS.includes(item.kind) && Date.parse(item.due_at) > Date.now();

function receive(newState) {
  if (JSON.stringify(newState) !== JSON.stringify(state) && newestAtLoad !== null && !newState.signed_out) {
    document.dispatchEvent(new Event("notifications-changed"));
  }
  state = newState;
  newestAtLoad ??= Math.max(0, ...state.items.map((item) => item.id));
  update();
}

function update() {
  const isSeenHere = (item) => item.path === location.pathname && (!isNew(item) || SHOWN_BY_THEIR_PAGE.includes(item.kind));
  if (!document.hidden) markRead(state.items.filter(isSeenHere).map((item) => item.id));
  const items = state.items.filter((item) => !read.has(item.id));
  const unread = state.unread - (state.items.length - items.length);
  const news = items.filter((item) => isCall(item) || isNew(item));
  const first = news.find(isCall) ?? news[0] ?? null;
  count.hidden = !unread;
  count.textContent = unread > 99 ? "99+" : unread;
  setTitlePrefixes({ unread: unread ? `(${unread}) ` : "", notification: first ? `${first.title} · ` : "" });
  if (!isPressing && first?.id !== shown?.id) showInBar(first); // or it could move what is being pressed
}

function showInBar(item) {
  shown = item;
  bar.hidden = !item;
  if (!item) return;
  link.href = item.path;
  link.dataset.notification = item.id;
  link.querySelector("strong").textContent = item.title;
  link.querySelector("span").textContent = item.detail;
  document.querySelector("#notification-voice").textContent = `${item.title}. ${item.detail}`;
}

function markRead(ids) {
  const fresh = ids.filter((id) => !read.has(id));
  if (!fresh.length) return;
  fresh.forEach((id) => read.add(id));
  const body = new URLSearchParams(fresh.map((id) => ["id", id]));
  const headers = { "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] };
  // If this fails, it is still unread on the next page.
  fetch(bar.dataset.readUrl, { method: "POST", body, headers, keepalive: true }).catch(() => {});
}

function endPress() {
  pressTimer = setTimeout(() => {
    isPressing = false;
    update();
  }, AFTER_PRESS_MS);
}

addEventListener("pointerdown", ({ target }) => {
  clearTimeout(pressTimer);
  isPressing = !bar.contains(target);
}, true);
for (const name of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(name, endPress, true);

document.addEventListener("click", ({ target }) => {
  const id = target.closest("a[data-notification]")?.dataset.notification;
  if (id) markRead([Number(id)]);
});
bar.querySelector("button").addEventListener("click", () => {
  markRead([shown.id]);
  update();
});
document.addEventListener("visibilitychange", update);
setInterval(update, EXPIRY_CHECK_MS);
new SharedStream(bar.dataset.eventsUrl, receive);
