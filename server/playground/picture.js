// @ts-check
import { byId, fill } from './dom.js';

/**
 * @typedef {{id: string | null, pointer: string, batch: number, bounds: number[]}} Command
 * @typedef {{batchBreaks: Record<string, number>, ms: Record<string, number>}} Breakdowns
 * @typedef {Breakdowns & Record<string, number>} Stats
 * @typedef {{time: number, image: string, stats: Stats, trace: Command[]}} Frame
 * @typedef {{code: string, pointer: string, detail: string}} Remark An error or a warning.
 * @typedef {object} Rendering The answer to `response=json`.
 * @property {string} mediaType
 * @property {number} width
 * @property {number} height
 * @property {Frame[]} frames
 * @property {Remark[]} warnings
 */

/**
 * Steps of the golden angle keep the hues of neighbouring calls far apart.
 * @param {number} call
 * @returns {string}
 */
export function colourOfCall(call) {
  return `hsl(${(215 + call * 137.5) % 360} 85% 50%)`;
}

// The rendered frames, their player, and the overlay of draw calls.
export class Picture {
  #image = byId('picture', HTMLImageElement);
  #overlay = byId('overlay', SVGSVGElement);
  #showCalls = byId('show-calls', HTMLInputElement);
  #slider = byId('frame', HTMLInputElement);
  #playButton = byId('play', HTMLElement);
  /** @type {Rendering | undefined} */
  #rendering;
  /** @type {number | undefined} */
  #isolatedCall;
  #playing = !matchMedia('(prefers-reduced-motion)').matches;
  #timer = 0;
  #onFrame;
  #onPick;

  /**
   * @param {(frame: Frame) => void} onFrame Told of the frame that stays, not of each one played.
   * @param {(pointer: string) => void} onPick
   */
  constructor(onFrame, onPick) {
    this.#onFrame = onFrame;
    this.#onPick = onPick;
    this.#showCalls.addEventListener('change', () => this.#drawOverlay());
    this.#slider.addEventListener('input', () => this.#play(false));
    this.#playButton.addEventListener('click', () => this.#play(!this.#playing));
    // Frames may differ in size.
    this.#image.addEventListener('load', () => {
      const { naturalWidth, naturalHeight } = this.#image;
      this.#overlay.setAttribute('viewBox', `0 0 ${naturalWidth} ${naturalHeight}`);
    });
  }

  /** @param {Rendering} rendering */
  show(rendering) {
    this.#rendering = rendering;
    this.#isolatedCall = undefined;
    this.#slider.max = String(rendering.frames.length - 1);
    byId('player', HTMLElement).hidden = rendering.frames.length === 1;
    byId('canvas', HTMLElement).hidden = false;
    this.#play(this.#playing);
  }

  /** @param {number | undefined} call The only one to outline, until this is given undefined. */
  isolate(call) {
    this.#isolatedCall = call;
    this.#drawOverlay();
  }

  get #frame() {
    return this.#rendering?.frames[this.#slider.valueAsNumber];
  }

  /** @param {boolean} playing */
  #play(playing) {
    this.#playing = playing;
    this.#playButton.textContent = playing ? 'Pause' : 'Play';
    clearInterval(this.#timer);
    this.#drawFrame();
    if (this.#frame) this.#onFrame(this.#frame);
    const frames = this.#rendering?.frames ?? [];
    if (!playing || frames.length < 2) return;
    const advance = () => {
      this.#slider.valueAsNumber = (this.#slider.valueAsNumber + 1) % frames.length;
      this.#drawFrame();
    };
    this.#timer = window.setInterval(advance, 1000 * (frames[1].time - frames[0].time));
  }

  #drawFrame() {
    if (!this.#rendering || !this.#frame) return;
    const { mediaType, width, height, frames } = this.#rendering;
    const { image } = this.#frame;
    const format = mediaType.replace('image/', '').toUpperCase();
    const kilobytes = ((image.length * 0.75) / 1000).toFixed(1);
    this.#image.src = `data:${mediaType};base64,${image}`;
    byId('summary', HTMLElement).textContent =
      `${width} × ${height} ${format}` + (frames.length === 1 ? `, ${kilobytes} kB` : '');
    byId('frame-name', HTMLElement).textContent = `frame ${this.#slider.value}`;
    this.#drawOverlay();
  }

  #drawOverlay() {
    const shown = (this.#frame?.trace ?? []).filter(({ batch, pointer }) => {
      // A named texture's commands have their bounds in that texture, not in the frame.
      if (pointer.startsWith('/textures/')) return false;
      if (this.#isolatedCall === undefined) return this.#showCalls.checked;
      return batch === this.#isolatedCall;
    });
    // Equal boxes, as all on a 3D plane have, would pile up and hide the picture.
    const topmost = new Map(shown.map((command) => [String(command.bounds), command]));
    fill(this.#overlay, [...topmost.values()].map((command) => this.#outline(command)));
  }

  /** @param {Command} command */
  #outline({ id, pointer, batch, bounds }) {
    const namespace = 'http://www.w3.org/2000/svg';
    const box = document.createElementNS(namespace, 'rect');
    ['x', 'y', 'width', 'height'].forEach((name, i) => box.setAttribute(name, String(bounds[i])));
    box.style.setProperty('--call', colourOfCall(batch));
    const title = box.appendChild(document.createElementNS(namespace, 'title'));
    title.textContent = `Call ${batch + 1}: ${id ?? (pointer || 'background')}`;
    box.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      this.#onPick(pointer);
    });
    return box;
  }
}
