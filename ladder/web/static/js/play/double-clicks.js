// The second half of a double click must not act on whatever the first half put under the pointer.

const WITHIN_MS = 500;
const WITHIN_PX = 24;

export function ignoreStrayClicks(root) {
  let last = null;

  root.addEventListener("click", (event) => {
    if (!event.detail) return; // the keyboard, or a script
    const { timeStamp, clientX: x, clientY: y } = event;
    const control = event.target.closest("button, a, dialog, label, summary");
    const isRepeat = last && timeStamp - last.timeStamp < WITHIN_MS && Math.hypot(x - last.x, y - last.y) < WITHIN_PX;
    if (isRepeat && hasGone(last, control)) {
      event.preventDefault();
      event.stopPropagation();
      last.timeStamp = timeStamp;
    } else {
      last = { timeStamp, x, y, control, dialog: event.target.closest("dialog") };
    }
  }, { capture: true });
}

/** Whether the control of the last click has been removed or hidden, or is now behind a dialog. */
function hasGone(last, control) {
  return last.control && (!last.control.getClientRects().length || last.dialog !== (control?.closest("dialog") ?? null));
}
