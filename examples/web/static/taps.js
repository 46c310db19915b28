// Keeps a double tap from pressing whatever appears under the finger: the answer to a
// question, the next card of a pile, or the redeal after the stock's last card.
//
// A tap is an echo if it comes soon after another, in the same place, and finds something
// else there. Every tap on the page goes through here, so no button has to think of it.

const SOON = 500; // milliseconds
const NEAR = 24; // pixels

const CONTROLS = "button, label, select, input, textarea";

let last = null; // { name, box, x, y, time }

// nameOf tells controls apart by what they would do, since an element may be reused or replaced.
const nameOf = control => control && (control.dataset.does ?? control.dataset.card ?? control.closest("[id]").id + control.textContent);

// isEcho notes a pointer going down on a control, or on none, and reports whether to ignore it.
export function isEcho({ clientX: x, clientY: y, timeStamp: time }, control) {
  const name = nameOf(control), isCard = control?.matches(".card");
  const near = last && Math.hypot(x - last.x, y - last.y) < NEAR;
  const inside = last?.box && x >= last.box.left && x <= last.box.right && y >= last.box.top && y <= last.box.bottom;
  // Cards lie close together, and a quick player goes from one to the next.
  const samePlace = isCard ? inside && near : inside || near && !last.box;
  if (!last || time - last.time >= SOON || !samePlace || name === last.name) {
    last = { name, box: control?.getBoundingClientRect(), x, y, time };
    return false;
  }
  // A third tap on a card is meant. A button, or a redeal, waits until the tapping stops.
  last = isCard || name === "draw" ? null : { ...last, time };
  return true;
}

// guardButtons does that for all but the board, whose listener asks for itself.
export function guardButtons(board) {
  let pressed;
  addEventListener("pointerdown", event => {
    const control = event.target.closest(CONTROLS);
    pressed = !board.contains(event.target) && !isEcho(event, control) && control;
  }, true);
  addEventListener("click", event => {
    // After a touch, the click goes to whatever is there by then. A label passes its own on.
    const control = event.target.closest(CONTROLS), byPointer = event.detail > 0;
    if (!byPointer || !control || pressed && (pressed.contains(control) || control.contains(pressed))) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
