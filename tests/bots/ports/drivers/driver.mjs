// The driver of the JavaScript port. __init__.py lists its commands.
import { createInterface } from "node:readline";

import * as port from "./crapette/index.mjs";

const { Move, NO_CARD, Random, Request, Round, cardName, parseCard, variantNamed } = port;
const names = (cards) => cards.map(cardName).join(" ");
const describe = (fields) => fields.map(([name, value]) => `${name}=${value}`).join(";");

function describePosition(table) {
  const marked = (move) => `${move}${table.turnsUpCard(move) ? "!" : ""}`;
  return describe([
    ...table.houses.map((house) => ["house", names(house.cards())]),
    ["foundations", names(table.foundations)],
    ["drawn", table.drawn === NO_CARD ? "" : cardName(table.drawn)],
    ...table.sides.flatMap((side) => [
      ["reserve", names(side.reserve.cards())],
      ["waste", names(side.waste.cards())],
      ["known_stock", side.isStockKnown ? names(side.stock.cards()) : ""],
      ["hidden_stock", side.isStockKnown ? "" : names(side.stock.cards())],
      ["hidden_reserve", names(side.hiddenReserve.cards())],
    ]),
    ["turn", table.turn],
    ["shuffles", table.shuffles],
    ["revealed", +table.revealed],
    ["idle", table.idle.join(" ")],
    ["turns", table.turns],
    ["counts", `${table.count(0)} ${table.count(1)}`],
    ["over", +table.isOver],
    ["winner", table.winner ?? -1],
    ["points", `${table.points(0)} ${table.points(1)}`],
    ["legal", table.legalMoves().map(marked).join(" ")],
    ["key", table.key()],
  ]);
}

function describeRequest(request) {
  const last = request.lastRound;
  const entry = ({ seat, move, card }) => `${seat}:${move ?? "other"}:${cardName(card)}`;
  return describe([
    ["protocol", request.protocol],
    ["variant", request.variant.slug],
    ["round", request.round],
    ["scores", request.scores.join(" ")],
    ["target", request.target ?? 0],
    ["stop_calls", +request.stopCalls],
    ["opponent", request.opponent.name],
    ["person", +request.opponent.isPerson],
    ["decision", request.decision],
    ["bot_seed", request.botSeed],
    ["time_left", request.timeLeft.toFixed(3)],
    ["increment", request.increment.toFixed(3)],
    ["last_round", last ? [last.end, ...last.points].join(" ") : "none 0 0"],
    ["history", request.history.map(entry).join(" ")],
    ["legal", request.legal.join(" ")],
  ]);
}

function perft(table, depth) {
  if (depth === 0) return 1;
  return table.legalMoves().reduce((sum, move) => sum + perft(table.after(move), depth - 1), 0);
}

function timePlayouts(start, count, random) {
  const began = process.cpuUsage();
  let moves = 0;
  while (count--) {
    for (const table = new Round(start); !table.isOver; moves++) {
      const legal = table.legalMoves();
      table.play(legal[random.below(legal.length)]);
    }
  }
  const { user, system } = process.cpuUsage(began);
  return `${moves} ${(user + system) / 1e6}`;
}

function choose(request) {
  const [table, plan] = [request.sample(), []];
  for (let step = 0; step < 6 && !table.isOver; step++) {
    const legal = table.legalMoves();
    const move = legal[request.decision % legal.length];
    if (legal.length > 1 || request.decision % 2) plan.push(move);
    if (table.turnsUpCard(move)) break;
    table.play(move);
  }
  return [...plan, Move.DRAW];
}

let [table, request, random] = [null, null, new Random(1)];

const commands = {
  deal(words) {
    const [slug, ...cards] = words.split(" ");
    table = Round.layOut(variantNamed(slug), cards.map(parseCard));
    return describePosition(table);
  },
  play(number) {
    const legal = table.legalMoves();
    if (legal.length) table.play(legal[number % legal.length]);
    return describePosition(table);
  },
  perft: (depth) => `${perft(table, +depth)}`,
  request(line) {
    try {
      request = new Request(line);
    } catch (error) {
      return `error: ${error.message}`;
    }
    random = request.random();
    return describeRequest(request);
  },
  sample: () => describePosition((table = request.sample(random))),
  playouts: (count) => timePlayouts(table, +count, random),
};

if (process.argv[2] === "bot") {
  port.run(choose);
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const [command] = line.split(" ", 1);
    console.log(commands[command](line.slice(command.length + 1)));
  }
}
