// A card is a number, its place in a new pack: 0 is the ace of clubs, and 51 the king of spades.
export const NO_CARD = 52;

const NAMES = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const BY_NAME = new Map(NAMES.map((name, card) => [name, card]));

/** From 1 for an ace to 13 for a king. */
export const rankOf = (card) => (card % 13) + 1;

/** From 0 to 3: clubs, diamonds, hearts and spades. */
export const suitOf = (card) => Math.floor(card / 13);

export const isRed = (card) => card >= 13 && card < 39;

/** Such as "TH". */
export const cardName = (card) => NAMES[card] ?? "-";

export function parseCard(name) {
  if (!BY_NAME.has(name)) throw new Error(`${name} isn't a card`);
  return BY_NAME.get(name);
}
