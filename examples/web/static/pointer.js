// Turns taps and drags on the board into requests. Any card that shows can be
// picked up: it is for Go to say whether it may move.
//
// A tap is read from the pointer going down and up, and not from a click, which a
// browser holds back for a while after a touch drag.

const SLOP = 6; // pixels that a tap may wander
const DOUBLE = { time: 400, distance: 24 }; // within which a second tap is the same gesture

export function listenToPointer(board, act) {
  const { root } = board;
  let press = null, lastPlay = null;

  const near = (event, point, distance) => Math.hypot(event.clientX - point.x, event.clientY - point.y) < distance;

  const tap = target => {
    const card = target.closest(".card");
    if (card) return act({ verb: "tap", card: card.dataset.card });
    if (target.closest(".stock")) act({ verb: "draw" });
    return false;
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
    board.hurry();
    const target = event.target.closest(".card:not([inert]), .stock"), pile = board.pileOf(target);
    if (!pile) return;
    const at = pile.elements.indexOf(target);
    const cards = at < 0 ? [] : pile.elements.slice(at, pile.kind === "column" ? undefined : at + 1);
    const starts = cards.map(held => held.style.translate.split(" ").map(parseFloat));
    // The first tap of a double-click has played its card, so this one is on another.
    const echo = lastPlay && event.timeStamp - lastPlay.time < DOUBLE.time && near(event, lastPlay, DOUBLE.distance);
    press = { target, pile, cards, starts, echo, x: event.clientX, y: event.clientY };
    target.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", event => {
    if (!press?.cards.length || !event.isPrimary || !press.dragged && near(event, press, SLOP)) return;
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
    const { target, pile, dragged, echo, x, y } = press, onto = dragged && pileUnder(target, board);
    letGo();
    if (onto && onto.id !== pile.id) act({ verb: "drop", card: target.dataset.card, pile: onto.id });
    if (dragged) return;
    lastPlay = (!echo || pile.kind === "stock") && tap(target) ? { time: event.timeStamp, x, y } : null;
  });
  root.addEventListener("pointercancel", letGo);

  // A click with no pointer behind it comes from Enter, the space bar or a screen reader.
  root.addEventListener("click", event => event.detail === 0 && tap(event.target));
}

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
