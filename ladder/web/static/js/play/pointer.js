// Clicking and dragging, with a mouse or a finger.

const DRAG_AFTER_PX = 8;

export function listenToPointer(board, picker) {
  let wasDrag = false;

  board.root.addEventListener("click", (event) => {
    const pile = event.target.closest("[data-pile]")?.dataset.pile;
    const isDoubleClickOnStock = event.detail > 1 && pile === "S";
    if (pile && !(wasDrag && event.detail) && !isDoubleClickOnStock) picker.choose(pile, runLengthAt(event.target, pile));
  });

  board.root.addEventListener("pointerdown", (down) => {
    wasDrag = false;
    const pile = down.target.closest(".card")?.closest("[data-pile]")?.dataset.pile;
    if (down.button || !pile || !picker.canPick(pile)) return;
    const gesture = new AbortController();
    const listen = (name, listener) => addEventListener(name, listener, { signal: gesture.signal });
    let cards = [];

    listen("pointermove", ({ clientX, clientY }) => {
      const [x, y] = [clientX - down.clientX, clientY - down.clientY];
      if (!wasDrag && Math.hypot(x, y) > DRAG_AFTER_PX && picker.canPick(pile)) {
        wasDrag = true;
        picker.pick(pile, runLengthAt(down.target, pile) ?? 1);
        cards = [...board.root.querySelectorAll(".picked")];
        board.mark("dragged", cards);
      }
      for (const card of cards) card.style.translate = `${x}px ${y}px`;
    });

    const finish = async (up) => {
      gesture.abort();
      const target = up.type === "pointerup" && cards.length && pileUnder(board, up);
      if (target && picker.source === pile) await picker.put(target);
      for (const card of cards) {
        card.classList.remove("dragged");
        card.style.translate = "";
      }
    };
    listen("pointerup", finish);
    listen("pointercancel", finish);
  });
}

/** The number of cards from this one to the top of its house. Null unless it is a covered house card. */
function runLengthAt(target, pile) {
  const card = target.closest(".card");
  if (!card?.nextElementSibling || !pile.startsWith("H")) return null;
  const cards = [...card.parentElement.children];
  return cards.length - cards.indexOf(card);
}

function pileUnder(board, { clientX: x, clientY: y }) {
  const containsPoint = ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom;
  return [...board.root.querySelectorAll("[data-pile]")].find((pile) => containsPoint(pile.getBoundingClientRect()))?.dataset.pile;
}
