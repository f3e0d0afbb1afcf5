// Finding the legal moves: what fits (sections 3 and 4), less what the duties bar (section 5).
import { NO_CARD, isRed, rankOf } from "./cards.mjs";
import { Move, Place } from "./moves.mjs";

// A set of places has a bit for each. The lowest eight are the houses.
const HOUSES = 0xff;
const FOUNDATION = 1 << Place.FOUNDATION;
const THEIR_RESERVE = 1 << Place.THEIR_RESERVE;
const THEIR_WASTE = 1 << Place.THEIR_WASTE;
const SHUFFLE_LIMIT = 40; // 4.6

const lowest = (places) => 31 - Math.clz32(places & -places);

// For each card, the places that it fits, but for the spaces. One array serves every call.
const fits = new Uint16Array(NO_CARD + 1);
const ONLY_ACES_FIT = fits.map((_, card) =>
  card < NO_CARD && rankOf(card) === 1 ? FOUNDATION : 0,
);

export function listLegalMoves(table) {
  findFits(table);
  const may = findOptions(table);
  applyDuties(table, may);

  const moves = [];
  addTops(moves, table.houses, may.houses & ~HOUSES);
  addCard(moves, Place.RESERVE, may.reserve);
  addCard(moves, Place.WASTE, may.waste);
  addCard(moves, Place.DRAWN, may.drawn);
  if (may.discard) moves.push(Move.DISCARD);
  if (may.reveal) moves.push(Move.REVEAL);
  if (may.draw) moves.push(Move.DRAW);
  if (may.pass) moves.push(Move.PASS);
  if (may.spaces) addShufflesWithSpaces(moves, table, may.spaces, may.houses & HOUSES);
  else addTops(moves, table.houses, may.houses & HOUSES);
  return moves;
}

function findFits({ houses, foundations, sides, turn }) {
  fits.set(ONLY_ACES_FIT);
  for (const top of foundations) if (rankOf(top) < 13) fits[top + 1] |= FOUNDATION;
  addLoads(sides[1 - turn].reserve.top, THEIR_RESERVE);
  addLoads(sides[1 - turn].waste.top, THEIR_WASTE);
  // A house takes a card one rank lower, and of the other colour (3.2).
  for (let house = 0; house < 8; house++) {
    const top = houses[house].top;
    const lower = rankOf(top) - 2; // that rank's place in a suit
    if (lower < 0) continue; // an ace, or NO_CARD
    const suit = isRed(top) ? 0 : 13;
    fits[suit + lower] |= 1 << house;
    fits[39 - suit + lower] |= 1 << house;
  }
}

/** The opponent's piles take their top card's neighbours in the suit (3.3). */
function addLoads(top, place) {
  if (top === NO_CARD) return;
  if (rankOf(top) > 1) fits[top - 1] |= place;
  if (rankOf(top) < 13) fits[top + 1] |= place;
}

/** What the seat to move may do. The duties narrow this down before any move is listed. */
function findOptions(table) {
  const { variant, houses, drawn } = table;
  const mine = table.sides[table.turn];
  let spaces = 0;
  let fromHouses = 0;
  let hasLongHouse = false; // a whole house may not move to a space (3.5)
  for (let house = 0; house < 8; house++) {
    if (!houses[house].size) spaces |= 1 << house;
    fromHouses |= fits[houses[house].top];
    hasLongHouse ||= houses[house].size > 1;
  }
  const shuffleTargets =
    table.shuffles >= SHUFFLE_LIMIT ? 0 : hasLongHouse ? HOUSES : HOUSES & ~spaces;
  const hasDrawn = drawn !== NO_CARD;
  const canDraw = mine.stock.size + mine.waste.size > 0;
  const may = {
    spaces,
    // Where each of these cards may go:
    reserve: placesFor(mine.reserve.top, spaces),
    waste: variant.playsFromWaste ? placesFor(mine.waste.top, spaces) : 0,
    drawn: placesFor(drawn, spaces),
    houses: (fromHouses & ~HOUSES) | shuffleTargets, // if a house's card fits there
    discard: hasDrawn,
    reveal: variant.hasReveal && !hasDrawn && !table.revealed && !spaces,
    draw: !hasDrawn && canDraw,
    pass: !hasDrawn && !canDraw,
  };
  if (!spaces && variant.reserveNeedsSpace) may.reserve &= FOUNDATION;
  if (!spaces && variant.drawnNeedsSpace) may.drawn &= ~THEIR_RESERVE;
  if (!mine.hiddenReserve.size || may.reserve & FOUNDATION) may.reveal = false; // 4.5
  return may;
}

const placesFor = (card, spaces) => (card === NO_CARD ? 0 : fits[card] | spaces);
const allTargets = (may) => may.reserve | may.waste | may.drawn | may.houses;

function allowOnly(may, targets) {
  may.reserve &= targets;
  may.waste &= targets;
  may.drawn &= targets;
  may.houses &= targets;
  may.reveal = may.draw = may.pass = may.discard = false;
}

/** Each duty looks only at what the ones before it have left. */
function applyDuties({ variant, sides, turn }, may) {
  if (variant.fillSpaces && may.spaces) {
    const drawsForSpace = may.draw && !sides[turn].reserve.size;
    if (drawsForSpace || allTargets(may) & may.spaces) {
      allowOnly(may, may.spaces);
      may.draw = drawsForSpace;
    }
  }
  if (variant.reserveToFoundation && may.reserve & FOUNDATION) {
    allowOnly(may, 0);
    may.reserve = FOUNDATION;
  }
  if (variant.foundationsFirst && allTargets(may) & FOUNDATION) allowOnly(may, FOUNDATION);
  if (variant.houseBeforeLoading) {
    if (may.reserve & HOUSES) may.reserve &= HOUSES | FOUNDATION;
    if (may.drawn & HOUSES) may.drawn &= HOUSES | FOUNDATION;
  }
  if (variant.reserveBeforeStock && may.reserve) may.draw = may.pass = false;
  if (variant.reserveIntoSpace && may.reserve & may.spaces) may.draw = may.pass = false;
  if (variant.revealFirst && may.reveal) may.draw = may.pass = false;
  if (variant.playDrawn && may.drawn) may.discard = false;
}

function addTransfers(moves, source, targets, cards) {
  for (; targets; targets &= targets - 1) moves.push(Move.transfer(source, lowest(targets), cards));
}

/** The referee lists a card's moves to the houses after its others. */
function addCard(moves, source, targets) {
  addTransfers(moves, source, targets & ~HOUSES, 1);
  addTransfers(moves, source, targets & HOUSES, 1);
}

/** Moves of the houses' top cards are listed by card, the last in the pack first. */
function addTops(moves, houses, allowed) {
  let sources = 0;
  for (let house = 0; allowed && house < 8; house++) {
    if (fits[houses[house].top] & allowed) sources |= 1 << house;
  }
  while (sources) {
    let next = lowest(sources);
    for (let rest = sources; rest; rest &= rest - 1) {
      if (houses[lowest(rest)].top > houses[next].top) next = lowest(rest);
    }
    sources ^= 1 << next;
    addTransfers(moves, next, fits[houses[next].top] & allowed, 1);
  }
}

/** Each space doubles the longest run that may move (3.4). These moves are listed by house. */
function addShufflesWithSpaces(moves, { variant, houses }, spaces, allowed) {
  let longest = 1;
  for (let rest = spaces; variant.movesRuns && rest; rest &= rest - 1) longest *= 2;
  for (let source = 0; source < 8; source++) {
    let rest = houses[source];
    for (let cards = 1; cards <= longest && rest.size; cards++, rest = rest.below) {
      addTransfers(moves, source, (fits[rest.top] | (rest.size > 1 ? spaces : 0)) & allowed, cards);
    }
  }
}
