// @ts-check
import { byId } from '../dom.js';
import { Calls } from './calls.js';
import { Picker } from './picker.js';
import { Picture } from './picture.js';
import { Player } from './player.js';
import { showStats } from './stats.js';

/**
 * @typedef {import('../request/client.js').Frame} Frame
 * @typedef {import('../request/client.js').Rendering} Rendering
 */

// The picture and its report, and whether they are those of the present text.
export class Result {
  #picture = new Picture((x, y) => {
    this.#player.pause();
    this.#picker.pick(this.#frame?.trace ?? [], x, y);
  });
  #player = new Player((frame) => this.#showFrame(frame));
  #picker;
  #calls;
  /** @type {Rendering | undefined} */
  #rendering;
  /** @type {Frame | undefined} */
  #frame;

  /** @param {(pointer: string) => void} goTo */
  constructor(goTo) {
    /** @type {import('./links.js').Actions} */
    const actions = { goTo, outline: (wanted) => this.#picture.isolate(wanted) };
    this.#picker = new Picker(actions);
    this.#calls = new Calls(actions);
    // A row cannot be clicked while each frame replaces it.
    for (const id of ['calls', 'breaks']) {
      byId(id, HTMLElement).addEventListener('pointerdown', () => this.#player.pause());
    }
  }

  // Another draft's picture must never stand under this one's name.
  clear() {
    this.#rendering = this.#frame = undefined;
    this.#player.show([]);
    this.#picture.clear();
    this.#picker.clear('');
    this.#calls.show(undefined);
    showStats(undefined);
    this.#setStatus('');
  }

  showBusy() {
    byId('result', HTMLElement).ariaBusy = 'true';
  }

  showSlow() {
    this.#setStatus('Rendering…');
  }

  /** @param {Rendering | undefined} rendering Undefined after a failure. */
  show(rendering) {
    if (rendering) {
      this.#rendering = rendering;
      this.#picture.isolate(undefined);
      this.#picker.clear();
      this.#player.show(rendering.frames);
    }
    this.#setStatus(rendering ? '' : 'The render failed.');
    byId('result', HTMLElement).ariaBusy = 'false';
  }

  /** @param {Frame} frame */
  #showFrame(frame) {
    if (!this.#rendering) return;
    const { mediaType, frames } = this.#rendering;
    this.#frame = frame;
    this.#picture.show(frame, mediaType, frames.length === 1 || frame.width !== undefined);
    this.#calls.show(frame.trace);
    showStats(frame.stats);
  }

  /** @param {string} status Empty if the picture is current. */
  #setStatus(status) {
    const isOld = status !== '' && this.#picture.isShown;
    document.body.classList.toggle('stale', isOld);
    byId('status', HTMLElement).hidden = status === '';
    byId('status-text', HTMLElement).textContent =
      status + (isOld ? ' This is an earlier picture.' : '');
  }
}
