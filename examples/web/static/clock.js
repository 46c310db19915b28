// Counts the time spent on a game. It stands still while the page is hidden, or paused.
export class Clock {
  #seconds = 0;
  #since = null;
  #wanted = false;
  #paused = false;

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

  // catchUp moves the clock on to a time, if it is behind that.
  catchUp(seconds) {
    this.#seconds += Math.max(seconds - this.seconds, 0);
  }

  run(wanted) {
    this.#seconds = this.seconds;
    this.#wanted = wanted;
    this.#since = wanted && !this.#paused && !document.hidden ? performance.now() : null;
  }

  pause(paused) {
    this.#paused = paused;
    this.run(this.#wanted);
  }
}

export function timeText(seconds) {
  const whole = Math.floor(seconds), [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = n => String(n).padStart(2, "0");
  return `${hours > 0 ? hours + ":" + padded(minutes) : minutes}:${padded(whole % 60)}`;
}
