// Russian Bank, Crapette and Crapô for a bot to look ahead with, without Stop calls or house rules.
// Numbers such as 4.6 refer to the rules in the manual.
export { run } from "./bot.mjs";
export { NO_CARD, cardName, isRed, parseCard, rankOf, suitOf } from "./cards.mjs";
export { Move, Place } from "./moves.mjs";
export { Pile } from "./pile.mjs";
export { Random } from "./random.mjs";
export { Request } from "./request.mjs";
export { Round, Side } from "./round.mjs";
export { variantNamed } from "./variants.mjs";
