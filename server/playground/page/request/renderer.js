// @ts-check
import { renderFrames } from './client.js';

/**
 * @typedef {import('./client.js').Job} Job
 * @typedef {object} Outcome
 * @property {string} name Of the draft.
 * @property {Job} job
 * @property {import('./client.js').Rendering | import('./client.js').Failure} answer
 * @typedef {object} Listener
 * @property {() => void} onStart
 * @property {() => void} onSlow
 * @property {(outcome: Outcome) => void} onOutcome
 */

const SLOW_MS = 300;

// Has one render under way at a time. A new one takes the place of the last.
export class Renderer {
  #request = new AbortController();
  #listener;
  /** @type {Outcome | undefined} Undefined while one is awaited. */
  #outcome;
  /** @type {((outcome: Outcome) => void)[]} */
  #waiting = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * @param {string} name
   * @param {Job} job
   * @param {number} delay Milliseconds to wait for more typing.
   */
  async render(name, job, delay) {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.#outcome = undefined;
    this.#listener.onStart();
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return;
    const timer = setTimeout(() => signal.aborted || this.#listener.onSlow(), SLOW_MS);
    const answer = await renderFrames(job, signal);
    clearTimeout(timer);
    if (signal.aborted) return;
    const outcome = (this.#outcome = { name, job, answer });
    this.#listener.onOutcome(outcome);
    for (const resolve of this.#waiting.splice(0)) resolve(outcome);
  }

  /** @returns {Promise<Outcome>} */
  async latest() {
    return this.#outcome ?? new Promise((resolve) => this.#waiting.push(resolve));
  }
}
