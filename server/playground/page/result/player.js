// @ts-check
import { byId } from '../dom.js';

/** @typedef {import('../request/client.js').Frame} Frame */

const SHORTEST_FRAME_MS = 16;

// Chooses which frame is shown.
export class Player {
  #slider = byId('frame', HTMLInputElement);
  #button = byId('play', HTMLElement);
  /** @type {Frame[]} */
  #frames = [];
  #playing = !matchMedia('(prefers-reduced-motion)').matches;
  #timer = 0;
  #onFrame;

  /** @param {(frame: Frame) => void} onFrame */
  constructor(onFrame) {
    this.#onFrame = onFrame;
    this.#slider.addEventListener('input', () => this.#play(false));
    this.#button.addEventListener('click', () => this.#play(!this.#playing));
  }

  /** @param {Frame[]} frames */
  show(frames) {
    this.#frames = frames;
    this.#slider.max = String(Math.max(0, frames.length - 1));
    byId('player', HTMLElement).hidden = frames.length < 2;
    this.#button.hidden = !this.#canPlay;
    this.#play(this.#playing);
  }

  pause() {
    if (!this.#canPlay) return;
    this.#playing = false;
    this.#button.textContent = 'Play';
    clearTimeout(this.#timer);
  }

  // Several widths of one picture are only chosen from.
  get #canPlay() {
    return this.#frames.length > 1 && this.#frames[0].width === undefined;
  }

  /** @param {boolean} playing */
  #play(playing, now = performance.now()) {
    this.#playing = playing;
    this.#button.textContent = playing ? 'Pause' : 'Play';
    clearTimeout(this.#timer);
    const frames = this.#frames;
    const number = this.#slider.valueAsNumber;
    if (frames.length === 0) return;
    byId('frame-name', HTMLElement).textContent = this.#canPlay ? `frame ${number}` : '';
    this.#onFrame(frames[number]);
    if (!playing || !this.#canPlay) return;
    // The frames of a GIF differ in length. The last is given that of the one before.
    const next = Math.min(number + 1, frames.length - 1);
    const length = Math.max(SHORTEST_FRAME_MS, 1000 * (frames[next].time - frames[next - 1].time));
    const due = Math.max(now + length, performance.now());
    this.#timer = window.setTimeout(() => {
      this.#slider.valueAsNumber = (number + 1) % frames.length;
      this.#play(true, due);
    }, due - performance.now());
  }
}
