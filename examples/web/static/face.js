// Draws the face of a card, in a box of 100 by 140. Its parts are shown or not by
// style.css, according to how much of the card is in sight.

import { COURTS } from "./court.js";

// drawing makes an element of markup, which holds nothing but Go's names for cards.
function drawing(className, box, markup) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  for (const [name, value] of Object.entries({ class: className, viewBox: box, preserveAspectRatio: "xMinYMin slice", "aria-hidden": true })) {
    svg.setAttribute(name, value);
  }
  svg.innerHTML = markup;
  return svg;
}

// symbol draws one of the suits of index.html around a centre.
const symbol = (suit, x, y, size) => `<use href="#${suit}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"/>`;

const index = rank => `<text x="5" y="28"${rank.length > 1 ? ' textLength="38" lengthAdjust="spacingAndGlyphs"' : ""}>${rank}</text>`;

const upsideDown = markup => `<g transform="rotate(180 50 70)">${markup}</g>`;

// The heights of the pips, from 0 to 1, at the sides and in the middle.
const PIPS = {
  2: [[], [0, 1]], 3: [[], [0, .5, 1]], 4: [[0, 1], []], 5: [[0, 1], [.5]],
  6: [[0, .5, 1], []], 7: [[0, .5, 1], [.25]], 8: [[0, .5, 1], [.25, .75]],
  9: [[0, 1 / 3, 2 / 3, 1], [.5]], 10: [[0, 1 / 3, 2 / 3, 1], [1 / 6, 5 / 6]],
};

function picture({ rank, suit }) {
  if (rank === "A") return symbol(suit, 50, 82, 62);
  if (COURTS[rank]) {
    const half = `<g class="court">${COURTS[rank]}</g>`;
    return half + upsideDown(half + index(rank) + symbol(suit, 82, 17, 25));
  }
  const [sides, middle] = PIPS[rank];
  const row = (x, heights) => heights.map(height => symbol(suit, x, 51 + 70 * height, 22)).join("");
  return row(25, sides) + row(50, middle) + row(75, sides);
}

export const face = card => drawing("face " + card.suit, "0 0 100 140", `${index(card.rank)}
  <g class="corner">${symbol(card.suit, 82, 17, 25)}</g>
  <g class="picture">${picture(card)}</g>
  <g class="edge">${symbol(card.suit, 22, 52, 32)}</g>`); // for when only the left edge shows

// mark is for the back of a card that the player has seen before.
export const mark = card => drawing("mark " + card.suit, "0 0 100 140", `<rect x="22" y="2" width="56" height="22" rx="11"/>
  <text x="52" y="20.5" text-anchor="end">${card.rank}</text>${symbol(card.suit, 63, 13, 17)}`);

export const emblem = suit => drawing("emblem", "0 0 100 100", symbol(suit, 50, 50, 100));
