// The list of moves and of rounds beside the table, and what is said to a screen reader.

import { element } from "../table/elements.js";
import { spokenFrame, sumTable, writtenFrame } from "../table/telling.js";

const LINES_KEPT = 300;
const SAYINGS_KEPT = 20;

export class Journal {
  constructor(root, names) {
    this.names = names;
    this.moves = root.querySelector(".journal");
    this.rounds = root.querySelector("#rounds");
    this.voice = root.querySelector("#voice");
  }

  write(frame) {
    const isUndone = (line) => (line.dataset.entry - frame.entry || line.dataset.round - frame.round) >= 0;
    while (this.moves.lastChild && isUndone(this.moves.lastChild)) this.moves.lastChild.remove();
    const attributes = { "data-seat": frame.seat, "data-entry": frame.entry, "data-round": frame.round };
    append(this.moves, element("li", attributes, ...writtenFrame(frame, this.names)), LINES_KEPT);
    this.moves.scrollTop = this.moves.scrollHeight;
  }

  tell(frame) {
    const isTakeBack = frame.entry < this.moves.lastChild?.dataset.entry;
    this.write(frame);
    this.say(isTakeBack ? "Taken back." : spokenFrame(frame, this.names));
  }

  say(sentence) {
    append(this.voice, element("p", {}, sentence), SAYINGS_KEPT);
  }

  showRounds(endings) {
    this.rounds.hidden = !endings.length;
    for (const ending of endings.slice(this.rounds.querySelectorAll("details").length)) {
      const scorer = ending.points.findIndex(Boolean);
      const gain = scorer < 0 ? "no points" : `${this.names[scorer]} +${ending.points[scorer]}`;
      const summary = element("summary", {}, `${ending.round}. ${gain}`);
      this.rounds.append(element("details", {}, summary, sumTable(ending, this.names)));
    }
  }
}

function append(list, line, most) {
  list.append(line);
  if (list.children.length > most) list.firstElementChild.remove();
}
