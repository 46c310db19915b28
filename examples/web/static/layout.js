// Works out where the piles and cards go. Lengths are in card widths until the end.

const HEIGHT = 1.4;
const FACE_DOWN = .11; // how much of a face-down card shows in a column
const TIGHTEST = .34; // and of a face-up one: enough to read its rank
const LOOSEST = .52;
const RESERVE_ROW = .76; // how much of the first of the reserve's two rows shows

// arrange returns the width of a card, and for each pile the [x, y] of its slot and of each card.
export function arrange(piles, boardWidth, boardHeight) {
  const narrow = boardWidth < 600;
  const gap = narrow ? .07 : .16, pitch = 1 + gap, across = 7 * pitch - gap;
  const hasReserve = piles.some(pile => pile.kind === "reserve");
  const reserveTop = HEIGHT + 2 * gap;
  const columnsTop = reserveTop + (hasReserve ? HEIGHT + RESERVE_ROW + gap : 0) + .06;

  // Cards shrink only if the longest column would not fit otherwise.
  const under = pile => (pile.cards.length - pile.spread) * FACE_DOWN;
  const length = pile => under(pile) + (pile.spread - 1) * TIGHTEST;
  const longest = Math.max(2.7, ...piles.filter(pile => pile.kind === "column").map(length));
  const width = Math.floor(Math.min(boardWidth / (across + 2 * gap), boardHeight / (columnsTop + longest + HEIGHT + .1), 132));
  const room = boardHeight / width - columnsTop - HEIGHT - .1;

  const counts = { foundation: 0, column: 0 };
  const placeOf = pile => {
    switch (pile.kind) {
      case "stock":
        return () => [0, gap];
      case "waste":
        return i => [pitch + .5 * Math.max(i - (pile.cards.length - pile.spread), 0), gap];
      case "foundation": {
        const x = pitch * (3 + counts.foundation++);
        return () => [x, gap];
      }
      case "reserve": {
        const perRow = Math.max(Math.ceil(pile.cards.length / 2), 7);
        return i => [i % perRow * (across - 1) / (perRow - 1), reserveTop + Math.floor(i / perRow) * RESERVE_ROW];
      }
      default: {
        const x = pitch * counts.column++, down = pile.cards.length - pile.spread;
        const step = Math.min(narrow ? LOOSEST : .38, (room - under(pile)) / Math.max(pile.spread - 1, 1));
        return i => [x, columnsTop + Math.min(i, down) * FACE_DOWN + Math.max(i - down, 0) * step];
      }
    }
  };
  const left = (boardWidth - across * width) / 2;
  const pixels = ([x, y]) => [Math.round(left + x * width), Math.round(y * width)];
  const places = piles.map(pile => {
    const at = placeOf(pile);
    return { slot: pixels(at(0)), cards: pile.cards.map((_, i) => pixels(at(i))) };
  });
  return { width, places };
}
