// A Russian Bank bot. Try it: crapette match . house:random
const readline = require("node:readline");

// How much we like a move. "R-H3" takes the top of our reserve to house 3.
function worth(move) {
  if (/^R-/.test(move)) return 4; // reserve cards count double, so be rid of them first
  if (/-(F|OR|OW)$/.test(move)) return 3; // to a foundation, or onto the opponent's piles
  if (/^[DW]-/.test(move)) return 2; // the drawn card, or the top of our waste
  if (/^H/.test(move)) return 0; // house to house: only a search can tell when it helps
  return 1; // draw, discard, pass or reveal
}

// The request has the whole table: request.houses, request.players[request.seat] and more.
function choose(request) {
  return request.legal.reduce((best, move) => (worth(move) > worth(best) ? move : best));
}

// One line in and one line out for each decision. console.error writes to your log.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify({ move: choose(JSON.parse(line)) }));
});
