// Turns taps, drags and keys on the board into requests. Any card that shows
// can be picked up: it is for Go to say whether it may move.

const SLOP = 6; // pixels that a tap may wander

export function listen(root, board, act) {
  let press = null, dragged = false;

  root.addEventListener("pointerdown", event => {
    if (!event.isPrimary || event.button !== 0) return;
    dragged = false;
    board.hurry();
    const card = event.target.closest(".card"), pile = board.pileOf(card);
    if (!pile || card.inert) return;
    const cards = pile.kind === "column" ? pile.elements.slice(pile.elements.indexOf(card)) : [card];
    const starts = cards.map(held => held.style.translate.split(" ").map(parseFloat));
    press = { card, pile, cards, starts, x: event.clientX, y: event.clientY };
    card.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", event => {
    if (!press || !event.isPrimary) return;
    const dx = event.clientX - press.x, dy = event.clientY - press.y;
    if (!dragged && Math.hypot(dx, dy) < SLOP) return;
    if (!dragged) board.raise(press.cards);
    dragged = true;
    press.cards.forEach((held, i) => {
      const [x, y = 0] = press.starts[i];
      held.classList.add("held");
      held.style.translate = `${x + dx}px ${y + dy}px`;
    });
  });

  const release = event => {
    if (!press || !event.isPrimary) return;
    const { card, pile, cards } = press;
    press = null;
    if (!dragged) return;
    const target = event.type === "pointerup" && pileUnder(card, board);
    for (const held of cards) held.classList.remove("held");
    board.raise(pile.elements); // back into their order, in case the card stays
    board.place();
    if (target && target.id !== pile.id) act({ verb: "drop", card: card.dataset.card, pile: target.id });
  };
  root.addEventListener("pointerup", release);
  root.addEventListener("pointercancel", release);

  // A click also comes from Enter, from the space bar and from screen readers.
  root.addEventListener("click", event => {
    if (dragged && event.detail > 0) return;
    const card = event.target.closest(".card");
    if (card) act({ verb: "tap", card: card.dataset.card });
    else if (event.target.closest(".stock")) act({ verb: "draw" });
  });

  root.addEventListener("focusin", event => board.setTabStop(event.target));

  root.addEventListener("keydown", event => {
    const pile = board.pileOf(event.target);
    if (!pile || event.ctrlKey || event.metaKey || event.altKey) return;
    const { piles } = board, stops = board.stops(pile), card = event.target.dataset.card;
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key], along = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const target = event.key.toLowerCase() === "f"
      ? piles.find(p => p.kind === "foundation")
      : piles.filter(p => p.kind === "column")[event.key - 1];
    if (across) board.stops(piles.at((piles.indexOf(pile) + across) % piles.length)).at(-1).focus();
    else if (along) stops.at((stops.indexOf(event.target) + along) % stops.length).focus();
    else if (target && card) act({ verb: "drop", card, pile: target.id });
    else return;
    event.preventDefault();
  });
}

// pileUnder returns the pile that a card overlaps most. A column reaches to the bottom.
function pileUnder(card, board) {
  const held = card.getBoundingClientRect();
  const overlap = pile => {
    const slot = pile.slot.getBoundingClientRect(), bottom = pile.kind === "column" ? Infinity : slot.bottom;
    const wide = Math.min(held.right, slot.right) - Math.max(held.left, slot.left);
    const high = Math.min(held.bottom, bottom) - Math.max(held.top, slot.top);
    return Math.max(wide, 0) * Math.max(high, 0);
  };
  return board.piles.filter(pile => overlap(pile) > 0).sort((p, q) => overlap(q) - overlap(p))[0];
}
