// Bringing the cards on the table to a new layout, each gliding from where it was.

import { BACK, cardElement } from "./cards.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const ALOFT = { zIndex: 100 };

/**
 * `layout` maps each holder to its cards, bottom first. A card that wasn't on the table is
 * turned up from `originOf(holder)`. Returns the cards that were put in a new place.
 */
export function arrange(layout, milliseconds, originOf) {
  const lifted = lift(layout);
  const placed = [];
  for (const [holder, cards] of layout) {
    for (const name of cards.slice(holder.children.length)) {
      const found = lifted.findIndex((each) => each.name === name);
      const from = found < 0 ? null : lifted.splice(found, 1)[0].box;
      const card = holder.appendChild(cardElement(name));
      card.style.setProperty("--place", holder.children.length - 1);
      if (name !== BACK) placed.push({ card, from });
    }
    holder.style.setProperty("--cards", cards.length);
  }
  if (milliseconds && !stillness.matches) {
    for (const { card, from } of placed) {
      glide(card, from ?? originOf(card.parentElement).getBoundingClientRect(), !from, milliseconds);
    }
  }
  return placed.map(({ card }) => card);
}

/** Take off every card that isn't where the layout has it, noting where it was. */
function lift(layout) {
  const leaving = [...layout].flatMap(([holder, cards]) => {
    const there = [...holder.children];
    const kept = there.findIndex((card, place) => card.dataset.card !== cards[place]);
    return kept < 0 ? [] : there.slice(kept);
  });
  const lifted = leaving.map((card) => ({ name: card.dataset.card, box: card.getBoundingClientRect() }));
  for (const card of leaving) card.remove();
  return lifted;
}

function glide(card, from, turnsUp, duration) {
  const to = card.getBoundingClientRect();
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scaleX(${turnsUp ? 0.05 : 1})`;
  const layer = turnsUp ? {} : ALOFT;
  card.animate(
    [{ transform: start, ...layer }, { transform: "none", ...layer }],
    { duration, easing: "cubic-bezier(.3, .1, .2, 1)" },
  );
}
