// @ts-check
import { byId, fill } from '../dom.js';
import { colourOfCall, isInFrame } from './commands.js';

/**
 * @typedef {import('../request/client.js').Command} Command
 * @typedef {import('../request/client.js').Frame} Frame
 */

// One frame, and the outlines over it. They take no clicks, so the browser's own menu for a
// picture works.
export class Picture {
  #image = byId('picture', HTMLImageElement);
  #overlay = byId('overlay', SVGSVGElement);
  #showCalls = byId('show-calls', HTMLInputElement);
  /** @type {Command[]} */
  #trace = [];
  /** @type {((command: Command) => boolean) | undefined} */
  #isolated;
  #format = '';

  /** @param {(x: number, y: number) => void} onClick In the frame's pixels. */
  constructor(onClick) {
    this.#showCalls.addEventListener('change', () => this.#drawOverlay());
    this.#image.addEventListener('click', ({ clientX, clientY }) => {
      const { left, top, width } = this.#image.getBoundingClientRect();
      const scale = this.#image.naturalWidth / width;
      onClick((clientX - left) * scale, (clientY - top) * scale);
    });
    // Frames may differ in size.
    this.#image.addEventListener('load', () => {
      const { naturalWidth: width, naturalHeight: height } = this.#image;
      this.#overlay.setAttribute('viewBox', `0 0 ${width} ${height}`);
      if (this.isShown)
        byId('summary', HTMLElement).textContent = `${width} × ${height} ${this.#format}`;
    });
  }

  get isShown() {
    return !byId('canvas', HTMLElement).hidden;
  }

  /**
   * @param {Frame} frame
   * @param {string} mediaType
   * @param {boolean} withSize Whether to give the file's size, which a frame of an animation lacks.
   */
  show({ image, trace }, mediaType, withSize) {
    const size = withSize ? `, ${((image.length * 0.75) / 1000).toFixed(1)} kB` : '';
    this.#format = mediaType.replace('image/', '').toUpperCase() + size;
    this.#trace = trace;
    this.#image.src = `data:${mediaType};base64,${image}`;
    byId('canvas', HTMLElement).hidden = false;
    this.#drawOverlay();
  }

  clear() {
    byId('canvas', HTMLElement).hidden = true;
    byId('summary', HTMLElement).textContent = '';
    this.#image.removeAttribute('src');
    this.#trace = [];
    this.isolate(undefined);
  }

  /** @param {((command: Command) => boolean) | undefined} wanted The only commands to outline. */
  isolate(wanted) {
    this.#isolated = wanted;
    this.#drawOverlay();
  }

  #drawOverlay() {
    const wanted = this.#isolated ?? (() => this.#showCalls.checked);
    const shown = this.#trace.filter((command) => wanted(command) && isInFrame(command));
    // Equal boxes, as all on a 3D plane have, would pile up and hide the picture.
    const topmost = new Map(shown.map((command) => [String(command.bounds), command]));
    fill(this.#overlay, [...topmost.values()].map(outline));
  }
}

/** @param {Command} command */
function outline({ batch, bounds }) {
  const box = document.createElementNS('http://www.w3.org/2000/svg', 'rect');
  ['x', 'y', 'width', 'height'].forEach((name, i) => box.setAttribute(name, String(bounds[i])));
  box.style.setProperty('--call', colourOfCall(batch));
  return box;
}
