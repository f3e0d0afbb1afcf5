import { createInterface } from "node:readline";

import { Request } from "./request.mjs";

/**
 * Answer the requests on standard input until it ends. console.error writes to your log.
 *
 * `choose` returns a move, or a plan of several. The first is the answer to this request, and the
 * rest answer the following ones. After the first, forced moves may be listed or left out. It is
 * called again when the plan has run out, its next move isn't legal, or the opponent has moved.
 */
export function run(choose) {
  let plan = [];
  let last = null;
  createInterface({ input: process.stdin }).on("line", (line) => {
    if (!line.trim()) return;
    const request = new Request(line);
    const isNext = request.round === last?.round && request.decision === last.decision + 1;
    if (!isNext || !follow(plan, request)) plan = [choose(request)].flat();
    if (!plan[0]) throw new Error("choose must return a legal move");
    last = request;
    // The first newline ends any line that the bot left open, which would spoil the answer.
    console.log(`\n{"move": "${plan[0]}"}`);
  });
}

/** Step past the moves that have been played. Returns whether the plan can answer this request. */
function follow(plan, request) {
  for (const { seat, move } of request.history) {
    if (seat !== request.seat) return false;
    if (move === plan[0]) plan.shift();
  }
  return request.legal.includes(plan[0]);
}
