// Shows the frames that Go sends. The same 52 elements pass from pile to pile,
// and CSS animates their moves and flips.

import { emblem, face } from "./face.js";
import { arrange } from "./layout.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export class Board {
  piles = []; // as in a frame, with the slot and the elements of the cards
  #root;
  #deck;
  #waiting = []; // frames
  #timer;
  #whenShown;
  #height = 0; // whatever moves last lies highest

  constructor(root) {
    this.#root = root;
    this.#deck = Array.from({ length: 52 }, (_, i) => {
      const card = element("button", "card down", element("span", "face"), element("span", "back"));
      return Object.assign(card, { id: "card" + i, tabIndex: -1, inert: true });
    });
    root.append(...this.#deck);
    new ResizeObserver(() => this.place()).observe(root);
  }

  // play shows some frames one after another, and then calls whenShown.
  play(frames, whenShown) {
    this.hurry();
    this.#waiting = [...frames];
    this.#whenShown = whenShown;
    if (stillness.matches) return this.hurry();
    const pause = Math.min(150, 2500 / frames.length);
    const next = () => {
      this.#show(this.#waiting.shift());
      if (this.#waiting.length > 0) this.#timer = setTimeout(next, pause);
      else this.hurry();
    };
    next();
  }

  // hurry skips to the last frame, so that the player never waits for an animation.
  hurry() {
    clearTimeout(this.#timer);
    for (const frame of this.#waiting.splice(0)) this.#show(frame);
    const whenShown = this.#whenShown;
    this.#whenShown = null;
    whenShown?.();
  }

  #show({ piles, flight }) {
    const focused = this.pileOf(document.activeElement), focus = document.activeElement;
    const position = this.piles.indexOf(focused);
    if (flight) this.#fly(flight);
    else this.#layOut(piles);
    piles.forEach((pile, i) => this.#paint(Object.assign(this.piles[i], pile)));
    this.place();
    // The board is one tab stop, which stays on its card or else on its pile.
    const fallback = this.piles[position] ?? this.piles[0];
    const stop = focused && this.stops(this.pileOf(focus) ?? fallback).includes(focus) ? focus : this.stops(fallback).at(-1);
    this.setTabStop(stop);
    if (focused) stop.focus({ preventScroll: true });
  }

  #fly({ from, to, cards, reversed }) {
    const flying = this.piles[from.pile].elements.splice(from.index, cards);
    const target = this.piles[to.pile].elements;
    target.splice(to.index, 0, ...(reversed ? flying.reverse() : flying));
    this.raise(target.slice(to.index));
  }

  #layOut(piles) {
    for (const pile of this.piles) pile.slot.remove();
    const deck = [...this.#deck];
    this.piles = piles.map(pile => {
      const slot = element(pile.kind === "stock" ? "button" : "div", "slot " + pile.kind);
      if (pile.kind === "stock") slot.append(element("span", ""));
      else slot.role = "group";
      if (pile.suit) slot.append(emblem(pile.suit));
      slot.tabIndex = -1;
      return { slot, elements: deck.splice(0, pile.cards.length) };
    });
    this.#root.prepend(...this.piles.map(pile => pile.slot));
    this.#height = 0;
    this.raise(this.#deck);
  }

  #paint(pile) {
    pile.elements.forEach((card, i) => {
      const shown = pile.cards[i];
      // A card that turns face down keeps its picture, to be seen as it turns.
      if (shown && card.dataset.drawn !== shown.id) {
        card.firstChild.replaceWith(face(shown));
        card.dataset.drawn = shown.id;
      }
      card.dataset.card = shown?.id ?? "";
      card.ariaLabel = shown?.label ?? "face down";
      card.classList.toggle("down", !shown);
      card.classList.toggle("tucked", ["waste", "reserve"].includes(pile.kind) && i < pile.cards.length - 1);
      card.inert = i < pile.cards.length - pile.spread;
    });
    pile.slot.ariaLabel = pile.label;
    if (pile.note) pile.slot.firstChild.textContent = pile.note;
    else pile.slot.setAttribute("aria-owns", pile.elements.filter(card => !card.inert).map(card => card.id).join(" "));
  }

  // place sends everything to where it belongs.
  place() {
    if (this.piles.length === 0) return;
    const { width, places } = arrange(this.piles, this.#root.clientWidth, this.#root.clientHeight);
    const put = (what, [x, y]) => what.style.translate = `${x}px ${y}px`;
    this.#root.style.setProperty("--width", width + "px");
    this.piles.forEach((pile, i) => {
      put(pile.slot, places[i].slot);
      pile.elements.forEach((card, j) => put(card, places[i].cards[j]));
    });
  }

  raise(cards) {
    for (const card of cards) card.style.zIndex = ++this.#height;
  }

  pileOf(what) {
    return this.piles.find(pile => pile.slot === what || pile.elements.includes(what));
  }

  // stops returns what the keyboard can reach in a pile, from the bottom.
  stops(pile) {
    const cards = pile.elements.filter(card => !card.inert);
    return cards.length > 0 ? cards : [pile.slot];
  }

  setTabStop(stop) {
    for (const old of this.#root.querySelectorAll('[tabindex="0"]')) old.tabIndex = -1;
    stop.tabIndex = 0;
  }

  find(id) {
    return this.#deck.find(card => card.dataset.card === id);
  }

  // point lights up the card of a hint and its target, or with no hint, nothing.
  point(hint) {
    for (const old of this.#root.querySelectorAll(".hinted")) old.classList.remove("hinted");
    if (!hint) return;
    const card = this.find(hint.card);
    const target = this.piles.find(pile => pile.id === hint.to && (!pile.suit || card.firstChild.classList.contains(pile.suit)));
    for (const lit of [card, this.stops(target).at(-1)]) lit?.classList.add("hinted");
  }

  shake(id) {
    const card = this.find(id);
    card?.classList.add("refused");
    setTimeout(() => card?.classList.remove("refused"), 400);
  }
}
