// A Russian Bank bot. Try it: crapette match . house:random
const readline = require("node:readline");

const PATIENCE = 4; // house-to-house moves to try in a row, in the hope of freeing a card

// How much we like a move. "R-H3" takes the top of our reserve to house 3.
function worth(move, request) {
  if (/^R-/.test(move)) return 5; // reserve cards count double, so be rid of them first
  if (/-(F|OR|OW)$/.test(move)) return 4; // to a foundation, or onto the opponent's piles
  if (/^[DW]-/.test(move)) return 3; // the drawn card, or the top of our waste
  if (/^H/.test(move)) return request.shuffles < PATIENCE ? 2 : 0; // house to house
  return 1; // draw, discard, pass or reveal
}

// The request has the whole table: request.houses, request.players[request.seat] and more.
function choose(request) {
  const most = Math.max(...request.legal.map((move) => worth(move, request)));
  const best = request.legal.filter((move) => worth(move, request) === most);
  return best[request.decision % best.length]; // vary the choice among equals
}

// One line in and one line out for each decision. console.error writes to your log.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify({ move: choose(JSON.parse(line)) }));
});
