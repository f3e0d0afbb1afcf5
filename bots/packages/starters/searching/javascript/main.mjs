// A Russian Bank bot that plans its turn. Try it: crapette match . house:planner
// The rules are in crapette/round.mjs.
import { run } from "./crapette/index.mjs";

const BUDGET = 500; // positions for each plan

// How good a position is for `seat`, in hundredths of a point. Start improving the bot here.
// Don't look at a card that has just been turned up: in a sampled round it is only a guess.
function worth(table, seat) {
  if (table.isOver) {
    const lead = table.points(seat) - table.points(1 - seat);
    return 100 * lead + (table.winner === seat ? 100_000 : 0);
  }
  let value = 100 * (table.count(1 - seat) - table.count(seat));
  let tempo = 100; // what it is worth to be the one to move
  for (const house of table.houses) {
    value -= 10 * house.size; // short houses are easier to work
    if (house.size === 0) tempo += 150; // any card fits an empty one
  }
  return value + (table.turn === seat ? tempo : -tempo);
}

// A best-first search. It is called again whenever its plan has been played.
function choose(request) {
  const start = request.sample();
  const seen = new Set([start.key()]);
  // Positions whose moves are still to be tried, the most promising last. For many, use a heap.
  const open = [{ table: start, plan: [], value: 0 }];
  let best = { plan: [request.legal[0]], value: -Infinity };

  while (open.length && seen.size < BUDGET) {
    const parent = open.pop();
    for (const move of parent.table.legalMoves()) {
      const table = parent.table.after(move);
      const key = table.key();
      if (seen.has(key)) continue;
      seen.add(key);
      const plan = [...parent.plan, move];
      const value = worth(table, request.seat) - plan.length; // of equal plans, the shorter

      // A plan that ended between houses could just be undone by the next one.
      if (value > best.value && !move.isShuffle) best = { plan, value };
      // A plan ends with the turn, or at a card that we can't know.
      if (table.turn === request.seat && !parent.table.turnsUpCard(move)) {
        const worse = open.findLastIndex((node) => node.value < value);
        open.splice(worse + 1, 0, { table, plan, value });
      }
    }
  }
  return best.plan;
}

run(choose);
