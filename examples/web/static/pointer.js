// Turns taps and drags on the board into requests. Any card that shows can be
// picked up: it is for Go to say whether it may move.
//
// A tap is read from the pointer going down and up, and not from a click, which a
// browser holds back for a while after a touch drag.

import { isEcho } from "./taps.js";

const STIR = 6; // pixels after which a card follows the pointer
const SLIP = .4; // of a card's width, that a tap may wander; no other pile is as near

export function listenToPointer(board, act, refuse) {
  const { root } = board;
  let press = null;

  const tap = target => {
    const card = target.closest(".card");
    if (card) act({ verb: "tap", card: card.dataset.card });
    else if (target.closest(".stock")) act({ verb: "draw" });
  };

  // letGo ends a press, and puts back any cards that it holds.
  const letGo = () => {
    const was = press;
    press = null;
    if (!was?.dragged) return;
    for (const held of was.cards) held.classList.remove("held");
    board.raise(was.pile.elements); // back into their order
    board.place();
  };
  // A key or another tab may change the position under the finger.
  root.addEventListener("redraw", letGo);

  root.addEventListener("pointerdown", event => {
    if (!event.isPrimary || event.button !== 0) return;
    // A card that is still on its way must not catch a tap that is meant for another.
    board.land();
    const target = document.elementFromPoint(event.clientX, event.clientY)?.closest(".card:not([inert]), .stock");
    const echo = isEcho(event, target), pile = board.pileOf(target);
    if (!pile) return !echo && isOnFaceDownCard(event, board) && refuse("That card is face down. It turns up when the cards on it have moved.");
    const at = pile.elements.indexOf(target);
    const cards = at < 0 ? [] : pile.elements.slice(at, pile.kind === "column" ? undefined : at + 1);
    const starts = cards.map(held => held.style.translate.split(" ").map(parseFloat));
    press = { target, pile, cards, starts, echo, x: event.clientX, y: event.clientY, farthest: 0 };
    root.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", event => {
    if (!press?.cards.length || !event.isPrimary) return;
    press.farthest = Math.max(press.farthest, Math.hypot(event.clientX - press.x, event.clientY - press.y));
    if (press.farthest < STIR) return;
    if (!press.dragged) board.raise(press.cards);
    press.dragged = true;
    press.cards.forEach((held, i) => {
      const [x, y = 0] = press.starts[i];
      held.classList.add("held");
      held.style.translate = `${x + event.clientX - press.x}px ${y + event.clientY - press.y}px`;
    });
  });

  root.addEventListener("pointerup", event => {
    if (!press || !event.isPrimary) return;
    const { target, pile, echo, farthest } = press, slipped = farthest < SLIP * target.offsetWidth;
    const onto = !slipped && pileUnder(target, board);
    letGo();
    if (onto && onto.id !== pile.id) act({ verb: "drop", card: target.dataset.card, pile: onto.id });
    else if (slipped && !echo) tap(target);
  });
  root.addEventListener("pointercancel", letGo);

  // A click with no pointer behind it comes from Enter, the space bar or a screen reader.
  root.addEventListener("click", event => event.detail === 0 && tap(event.target));
}

// Such a card is inert, so it is never an event's target.
const isOnFaceDownCard = ({ clientX: x, clientY: y }, board) => board.piles.filter(pile => pile.kind === "column")
  .flatMap(pile => pile.elements.slice(0, pile.down)).map(card => card.getBoundingClientRect())
  .some(({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom);

// pileUnder returns the pile that a card overlaps most. A column reaches as far as it may grow.
function pileUnder(card, board) {
  const held = card.getBoundingClientRect(), { top } = board.root.getBoundingClientRect();
  const overlap = pile => {
    const slot = pile.slot.getBoundingClientRect(), bottom = pile.kind === "column" ? top + board.columnsEnd : slot.bottom;
    const wide = Math.min(held.right, slot.right) - Math.max(held.left, slot.left);
    const high = Math.min(held.bottom, bottom) - Math.max(held.top, slot.top);
    return Math.max(wide, 0) * Math.max(high, 0);
  };
  return board.piles.filter(pile => overlap(pile) > 0).sort((p, q) => overlap(q) - overlap(p))[0];
}
