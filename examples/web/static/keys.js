// The keyboard. It listens to the whole page, so the cards need no Tab first.

// listenToKeys takes the actions of the letters that stand for buttons.
export function listenToKeys(board, act, letters) {
  board.root.addEventListener("focusin", event => board.setTabStop(event.target));

  addEventListener("keydown", event => {
    if (document.querySelector("dialog[open]") || event.altKey || !event.key) return;
    const key = event.key.toLowerCase();
    const action = event.ctrlKey || event.metaKey
      ? { z: event.shiftKey ? letters.r : letters.u, y: letters.r }[key]
      : letters[key] ?? boardAction(board, act, key);
    // A key that is held stops at the end of the stock, since a redeal may cost points.
    const stock = board.piles.find(pile => pile.kind === "stock"), turnsStock = key === "d" || key === "enter" && event.target === stock?.slot;
    if (event.repeat && turnsStock && stock?.cards.length === 0) return event.preventDefault();
    // A card that a held Enter has played keeps the focus, and would go straight back.
    if (event.repeat && key === "enter" && !turnsStock && board.root.contains(event.target)) return event.preventDefault();
    if (!action) return;
    event.preventDefault();
    action();
  });
}

// boardAction returns what D does, or what an arrow or the key of a pile does to the card that has the focus.
function boardAction(board, act, key) {
  const { piles } = board, focus = document.activeElement, pile = board.pileOf(focus);
  const [across, along] = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] }[key] ?? [];
  if (board.root.inert) return null;
  if (key === "d") return () => act({ verb: "draw" });
  if (across !== undefined) return () => (pile ? neighbour(board, pile, focus, across, along) : board.tabStop).focus();
  const target = key === "f" ? piles.find(p => p.kind === "foundation") : piles.find(p => p.kind === "column" && p.caption === key);
  return target && focus.dataset.card ? () => act({ verb: "drop", card: focus.dataset.card, pile: target.id }) : null;
}

// neighbour returns the stop that lies one step across or along from another.
function neighbour(board, pile, stop, across, along) {
  const { piles } = board, stops = board.stops(pile), at = stops.indexOf(stop);
  if (pile.kind === "reserve") {
    // It is laid out in rows, and is left by either end of one.
    const column = at % board.reserveWidth + across;
    if (along) return stops[at + along * board.reserveWidth] ?? stop;
    if (column >= 0 && column < board.reserveWidth && stops[at + across]) return stops[at + across];
  }
  if (along) return stops.at((at + along) % stops.length);
  return board.stops(piles.at((piles.indexOf(pile) + across) % piles.length)).at(-1);
}
