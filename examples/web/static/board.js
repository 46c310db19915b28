// Shows the frames that Go sends. The same 52 elements pass from pile to pile,
// and CSS animates their moves and flips.

import { emblem, face, mark } from "./face.js";
import { arrange } from "./layout.js";
import { element } from "./page.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const RANK_HEIGHT = .36; // in card widths, with the tail of a J or a Q

export class Board {
  piles = []; // as in a frame, with the slot and the elements of the cards
  root;
  tabStop; // the board is one stop of the Tab key
  leftHanded = false;
  reserveWidth; // cards in a row of it
  columnsEnd; // how far down a column may reach, in pixels

  #deck;
  #waiting = []; // frames
  #timer;
  #whenShown;
  #celebration = [];
  #height = 0; // whatever moves last lies highest

  constructor(root) {
    this.root = root;
    this.#deck = Array.from({ length: 52 }, (_, i) => element("button", { className: "card down", id: "card" + i, tabIndex: -1, inert: true },
      element("span", { className: "face" }), element("span", { className: "back" })));
    root.append(...this.#deck);
    new ResizeObserver(() => this.place()).observe(root);
  }

  // play shows some frames one after another, and then calls whenShown.
  play(frames, whenShown) {
    this.root.dispatchEvent(new Event("redraw"));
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
    for (const animation of this.#celebration.splice(0)) animation.finish();
    for (const frame of this.#waiting.splice(0)) this.#show(frame);
    const whenShown = this.#whenShown;
    this.#whenShown = null;
    whenShown?.();
  }

  // land hurries, and puts the cards that are in the air where they belong.
  land() {
    this.hurry();
    for (const card of this.#deck) for (const animation of card.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  }

  #show(piles) {
    const focused = this.pileOf(document.activeElement), focus = document.activeElement;
    const position = this.piles.indexOf(focused);
    if (piles.length !== this.piles.length) this.#layOut(piles); // stock, reserve or neither: each has its own number of piles
    piles.forEach((pile, i) => {
      const elements = pile.keys.map(key => this.#deck[key]);
      const arrived = elements.findIndex((card, j) => card !== this.piles[i].elements[j]);
      if (arrived >= 0) this.raise(elements.slice(arrived));
      this.#paint(Object.assign(this.piles[i], pile, { elements }));
    });
    this.place();
    // The tab stop stays on its card or else on its pile.
    const fallback = this.piles[position] ?? this.piles[0];
    const stop = focused && this.stops(this.pileOf(focus) ?? fallback).includes(focus) ? focus : this.stops(fallback).at(-1);
    this.setTabStop(stop);
    if (focused) stop.focus({ preventScroll: true });
  }

  #layOut(piles) {
    for (const pile of this.piles) pile.slot.remove();
    this.piles = piles.map(pile => {
      const slot = element(pile.kind === "stock" ? "button" : "div", { className: "slot " + pile.kind, tabIndex: -1 });
      if (pile.kind === "stock") slot.append(element("span"));
      else slot.role = "group";
      if (pile.suit) slot.append(emblem(pile.suit));
      if (pile.caption) slot.append(element("small", { ariaHidden: true }, pile.caption));
      return { slot, elements: [] };
    });
    this.root.prepend(...this.piles.map(pile => pile.slot));
  }

  #paint(pile) {
    pile.elements.forEach((card, i) => {
      const [shown, seen] = i < pile.down ? [null, pile.cards[i]] : [pile.cards[i], null];
      // A card that turns face down keeps its picture, to be seen as it turns.
      if (shown && card.dataset.drawn !== shown.id) {
        card.firstChild.replaceWith(face(shown));
        card.dataset.drawn = shown.id;
      }
      if (card.dataset.seen !== (seen?.id ?? "")) card.lastChild.replaceChildren(...seen ? [mark(seen)] : []);
      card.dataset.seen = seen?.id ?? "";
      card.dataset.card = shown?.id ?? "";
      card.ariaLabel = shown?.label ?? "face down";
      card.classList.toggle("down", !shown);
      const last = i === pile.cards.length - 1;
      card.classList.toggle("covered", pile.kind === "column" && !last);
      card.classList.toggle("tucked", pile.kind === "waste" && !last && i >= pile.cards.length - pile.spread);
      card.classList.toggle("chip", pile.kind === "reserve");
      card.inert = i < pile.cards.length - pile.spread;
    });
    pile.slot.ariaLabel = pile.label;
    if (pile.kind === "stock") pile.slot.dataset.does = pile.cards.length > 0 ? "draw" : "redeal";
    if (pile.note) pile.slot.firstChild.textContent = pile.note;
    else pile.slot.setAttribute("aria-owns", pile.elements.filter(card => !card.inert).map(card => card.id).join(" "));
  }

  // place sends everything to where it belongs.
  place() {
    if (this.piles.length === 0) return;
    const { width, places, reserveWidth, columnsEnd } = arrange(this.piles, this.root.clientWidth, this.root.clientHeight, this.leftHanded);
    const put = (what, [x, y]) => what.style.translate = `${x}px ${y}px`;
    this.root.style.setProperty("--width", width + "px");
    Object.assign(this, { reserveWidth, columnsEnd });
    this.piles.forEach((pile, i) => {
      const [, , slotWidth, slotHeight] = places[i].slot;
      Object.assign(pile.slot.style, { width: slotWidth + "px", height: slotHeight + "px" });
      put(pile.slot, places[i].slot);
      pile.elements.forEach((card, j) => {
        const [here, next] = places[i].cards.slice(j, j + 2);
        put(card, here);
        // In a tight column the rank is squeezed into the strip that shows, or a J would read as an I.
        card.style.setProperty("--squeeze", next ? Math.min((next[1] - here[1]) / width / RANK_HEIGHT, 1) : 1);
      });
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

  // noteFocus returns a function that puts the focus back, though the board has been laid out anew meanwhile.
  noteFocus() {
    const focus = document.activeElement, { card } = focus.dataset, position = this.piles.indexOf(this.pileOf(focus));
    return () => (position < 0 ? focus : this.find(card) ?? this.stops(this.piles[position]).at(-1)).focus({ preventScroll: true });
  }

  setTabStop(stop) {
    if (this.tabStop) this.tabStop.tabIndex = -1;
    (this.tabStop = stop).tabIndex = 0;
  }

  find(id) {
    return id ? this.#deck.find(card => card.dataset.card === id) : undefined;
  }

  // point lights up the card and the target of a hint, and of a move that was played instead.
  point(hint, played) {
    for (const old of this.root.querySelectorAll(".hinted, .played")) old.classList.remove("hinted", "played");
    for (const [move, light] of [[hint, "hinted"], [played, "played"]].filter(([move]) => move)) {
      const card = this.find(move.card);
      const target = this.piles.find(pile => pile.id === move.to && (!pile.suit || card.firstChild.classList.contains(pile.suit)));
      for (const lit of [card, this.stops(target).at(-1)]) lit?.classList.add(light);
    }
  }

  // celebrate sends the cards round in a ring and home again. It resolves when they
  // are back, which any action of the player's hurries.
  async celebrate() {
    if (stillness.matches) return;
    const { clientWidth, clientHeight } = this.root, { offsetWidth, offsetHeight } = this.#deck[0];
    const radius = (Math.min(clientWidth, clientHeight) - offsetHeight) / 2 - 8;
    const onRing = turns => ({
      translate: `${(clientWidth - offsetWidth) / 2 + radius * Math.sin(2 * Math.PI * turns)}px ${(clientHeight - offsetHeight) / 2 - radius * Math.cos(2 * Math.PI * turns)}px`,
      rotate: turns + "turn",
    });
    this.#celebration = this.piles.flatMap(pile => pile.elements).map((card, i) => {
      const home = { translate: card.style.translate }, ring = Array.from({ length: 9 }, (_, step) => ({ ...onRing(i / 52 + step / 24), offset: .22 + .07 * step }));
      return card.animate([{ ...home, rotate: "0turn" }, ...ring, { ...home, rotate: "1turn" }], { duration: 2200, delay: 4 * i, easing: "ease-in-out" });
    });
    await Promise.allSettled(this.#celebration.map(animation => animation.finished));
  }

  shake(id) {
    const card = this.find(id);
    card?.classList.add("refused");
    setTimeout(() => card?.classList.remove("refused"), 400);
  }
}
