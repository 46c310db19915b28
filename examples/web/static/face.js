// Draws the face of a card, in a box of 100 by 140.

const NS = "http://www.w3.org/2000/svg";

function shape(tag, attributes, ...children) {
  const element = document.createElementNS(NS, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// symbol draws one of the symbols of index.html around a centre.
const symbol = (id, x, y, size) => shape("use", { href: "#" + id, x: x - size / 2, y: y - size / 2, width: size, height: size });

// The heights of the pips, from 0 to 1, at the sides and in the middle.
const PIPS = {
  2: [[], [0, 1]], 3: [[], [0, .5, 1]], 4: [[0, 1], []], 5: [[0, 1], [.5]],
  6: [[0, .5, 1], []], 7: [[0, .5, 1], [.25]], 8: [[0, .5, 1], [.25, .75]],
  9: [[0, 1 / 3, 2 / 3, 1], [.5]], 10: [[0, 1 / 3, 2 / 3, 1], [1 / 6, 5 / 6]],
};

function picture({ rank, suit }) {
  if (rank === "A") return [symbol(suit, 50, 86, 62)];
  if (!PIPS[rank]) {
    const panel = shape("rect", { x: 9, y: 41, width: 82, height: 91, rx: 6, opacity: .1 });
    const crown = shape("g", { fill: "#d9a21b" }, symbol(rank, 50, 66, 62));
    return [panel, crown, symbol(suit, 50, 108, 36)];
  }
  const [sides, middle] = PIPS[rank];
  const row = (x, heights) => heights.map(height => symbol(suit, x, 54 + 68 * height, 22));
  return [...row(25, sides), ...row(50, middle), ...row(75, sides)];
}

export function face(card) {
  return shape("svg", { class: "face " + card.suit, viewBox: "0 0 100 140", "aria-hidden": true },
    shape("text", { x: 6, y: 31, "letter-spacing": -2 }, card.rank), symbol(card.suit, 79, 18, 28),
    shape("g", { class: "picture" }, ...picture(card)),
    shape("g", { class: "edge" }, symbol(card.suit, 22, 54, 30))); // for when only the left edge shows
}

export const emblem = suit => shape("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, symbol(suit, 50, 50, 100));
