// Works out where the piles and cards go. Lengths are in card widths until the end.
//
// The size of a card follows from the screen, and stays as the columns grow: they
// close up instead. Only a column that is longer than a deal can make shrinks it.

const HEIGHT = 1.4;
const CAPTION = .3; // above the columns, and above the reserve
const CHIP = { width: .84, height: .62, gap: .05 }; // a card of the reserve

// How much of a card shows in a column, [at the tightest, at the loosest].
const FACE_DOWN = [.05, .12], SEEN = [.05, .27], FACE_UP = [.22, .4];
const ROOM = 6 * FACE_DOWN[0] + 12 * FACE_UP[0]; // for a king's whole run on six face-down cards
const MOST_ROOM = 4.6; // on a tall screen, where the rest is better left above, out of the thumb's way

// By the screen, as in style.css, so that a long message cannot turn the table round.
const upright = matchMedia("(max-width: 700px) and (orientation: portrait)");

const sum = numbers => numbers.reduce((a, b) => a + b, 0);

// overlaps returns that pair for each card of a column but the last.
const overlaps = pile => pile.cards.slice(0, -1).map((card, i) => i >= pile.down ? FACE_UP : card ? SEEN : FACE_DOWN);

// arrange returns the width of a card, and for each pile the [x, y, width, height]
// of its slot and the [x, y] of each card.
export function arrange(piles, boardWidth, boardHeight, leftHanded) {
  const tall = upright.matches;
  const gap = boardWidth < 600 ? .04 : .16, pitch = 1 + gap, across = 7 * pitch - gap;
  const longest = Math.max(ROOM, ...piles.filter(pile => pile.kind === "column").map(pile => sum(overlaps(pile).map(([tight]) => tight))));

  // The reserve is a tray of eight by three between the rows, or of three by eight at the side.
  const hasReserve = piles.some(pile => pile.kind === "reserve"), aside = hasReserve && boardWidth > 1.45 * boardHeight;
  const perRow = aside ? 3 : 8, chipPitch = aside ? CHIP.width + 2 * CHIP.gap : (across - CHIP.gap) / perRow;
  const tray = { width: perRow * chipPitch + CHIP.gap, height: CAPTION + 24 / perRow * (CHIP.height + CHIP.gap) + CHIP.gap };
  const beside = aside ? tray.width + 2 * gap : 0, between = hasReserve && !aside ? tray.height + gap : 0;

  const fixed = gap + HEIGHT + gap + between + CAPTION + HEIGHT + gap;
  const width = Math.floor(Math.min(boardWidth / (beside + across + 2 * gap), boardHeight / (fixed + longest), 132));
  const spare = boardHeight / width - fixed, room = tall ? Math.min(spare, Math.max(MOST_ROOM, longest)) : spare;

  // On a tall screen the stock, which is tapped most, goes at the bottom, under the thumb.
  const rowTop = tall ? boardHeight / width - HEIGHT - gap : gap;
  const trayTop = aside ? gap : tall ? rowTop - between : rowTop + HEIGHT + gap;
  const columnsTop = tall ? trayTop - gap - HEIGHT - room : rowTop + HEIGHT + gap + between + CAPTION;
  const [stockAt, wasteAt, foundationsAt] = tall !== leftHanded ? [6 * pitch, 4 * pitch + gap, 0] : [0, pitch, 3 * pitch];

  const counts = { foundation: 0, column: 0 };
  const placeOf = pile => {
    switch (pile.kind) {
      case "stock":
        return () => [stockAt, rowTop];
      case "waste":
        return i => [wasteAt + .48 * Math.max(i - (pile.cards.length - pile.spread), 0), rowTop];
      case "foundation": {
        const x = foundationsAt + pitch * counts.foundation++;
        return () => [x, rowTop];
      }
      case "reserve": {
        const inset = CHIP.gap / 2 + (chipPitch - CHIP.width) / 2;
        return i => [inset - beside + i % perRow * chipPitch, trayTop + CAPTION + Math.floor(i / perRow) * (CHIP.height + CHIP.gap)];
      }
      default: {
        const x = pitch * counts.column++, pairs = overlaps(pile);
        const [tight, loose] = [0, 1].map(end => sum(pairs.map(pair => pair[end])));
        const ease = Math.min(1, (room - tight) / (loose - tight));
        return i => [x, columnsTop + sum(pairs.slice(0, i).map(([least, most]) => least + ease * (most - least)))];
      }
    }
  };
  const left = (boardWidth - (across - beside) * width) / 2;
  const pixels = ([x, y, ...size]) => [left + x * width, ...[y, ...size].map(length => length * width)].map(Math.round);
  const places = piles.map(pile => {
    const at = placeOf(pile);
    const slot = pile.kind === "reserve" ? [-beside, trayTop, tray.width, tray.height] : [...at(0), 1, HEIGHT];
    return { slot: pixels(slot), cards: pile.cards.map((_, i) => pixels(at(i))) };
  });
  return { width, places, reserveWidth: perRow, columnsEnd: (columnsTop + room + HEIGHT) * width };
}
