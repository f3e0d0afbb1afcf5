// The note that states the goal. Each game shows it until the first move, unless the player has dismissed it.

import { readSetting, saveSetting } from "./preferences.js";

const KEY = "table:knows-the-goal";

export function showIntroduction(root, game) {
  const note = root.querySelector(".introduction");
  if (!note || readSetting(KEY)) return;
  const update = () => {
    const { frames, seat, status } = game.state;
    if (status === "ended" || frames.some((frame) => frame.seat === seat)) note.remove();
  };
  note.hidden = false;
  update();
  root.addEventListener("shown", update);
  note.querySelector("button").addEventListener("click", () => {
    saveSetting(KEY, true);
    note.remove();
  });
}
