// @ts-check
import { make } from './dom.js';

/** @typedef {import('./results.js').Point} Point */

/** Scrolling windows on pictures of one size, which all keep the same point in their middle. */
export class Ports {
  /** @param {Point} center In the picture's pixels. */
  constructor(center) {
    this.center = center;
    this.scale = 1;
    /** Where each was last scrolled by us, to tell that from the user's scrolling. @type {Map<HTMLElement, Point>} */
    this.scrolled = new Map();
  }

  /** @param {number} scale */
  restart(scale) {
    this.scale = scale;
    this.scrolled.clear();
  }

  /** @param {HTMLElement} stage */
  add(stage) {
    const port = make('div', 'port', make('div', 'mat', stage));
    this.scrolled.set(port, { x: 0, y: 0 });
    port.onscroll = () => {
      const last = this.scrolled.get(port);
      if (!last || !port.clientWidth) return;
      // An axis that did not move keeps its point, which may be nearer the edge than the middle can get.
      const { x, y } = this.center;
      const across = (port.scrollLeft + port.clientWidth / 2 - stage.offsetLeft) / this.scale;
      const down = (port.scrollTop + port.clientHeight / 2 - stage.offsetTop) / this.scale;
      this.center = { x: port.scrollLeft === last.x ? x : across, y: port.scrollTop === last.y ? y : down };
      this.scroll(port);
    };
    return port;
  }

  /** @param {HTMLElement} [leader] The one that the user is scrolling. */
  scroll(leader) {
    for (const port of this.scrolled.keys()) {
      const stage = /** @type {HTMLElement} */ (port.querySelector('.stage'));
      if (port !== leader) {
        port.scrollTo(
          Math.round(stage.offsetLeft + this.center.x * this.scale - port.clientWidth / 2),
          Math.round(stage.offsetTop + this.center.y * this.scale - port.clientHeight / 2),
        );
      }
      this.scrolled.set(port, { x: port.scrollLeft, y: port.scrollTop });
    }
  }
}
