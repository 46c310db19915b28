// Counts the time spent on a game. It stands still while the page is hidden.
export class Clock {
  #seconds = 0;
  #since = null;
  #wanted = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.run(this.#wanted));
  }

  get seconds() {
    return this.#seconds + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  reset(seconds) {
    this.#since = null;
    this.#seconds = seconds;
  }

  run(wanted) {
    this.#seconds = this.seconds;
    this.#wanted = wanted;
    this.#since = wanted && !document.hidden ? performance.now() : null;
  }
}

export function timeText(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
