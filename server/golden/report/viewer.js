// @ts-check
import { changedPixelIn } from './changed_pixel.js';
import { button, make } from './dom.js';
import { labelsOf, outlinesOf } from './outlines.js';
import { Ports } from './ports.js';
import { ZOOMS } from './settings.js';
import { addDivider } from './slider.js';

/**
 * @typedef {import('./results.js').Box} Box
 * @typedef {import('./results.js').Side} Side
 * @typedef {import('./results.js').Size} Size
 * How every viewer looks, and the room that one has, in CSS pixels.
 * @typedef {Size & {view: string, zoom: number}} Look
 */

// In CSS pixels, as in viewer.css. The mat round a picture has room for labels.
const MAT = { across: 20, down: 44 };
const PANE_GAP = 12;
const NARROWEST_PANE = 220;
const LEGEND = { different: '#f00', tolerated: '#ffd600', ignored: '#c8deff', gained: '#82e696', lost: '#dca0ff' };

/** @param {Box} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

function legend() {
  const keys = Object.entries(LEGEND).map(([meaning, color]) => {
    const swatch = make('i', '');
    swatch.style.background = color;
    return make('span', '', swatch, meaning);
  });
  return make('p', 'legend', ...keys);
}

/** A PNG's size, from its header. @param {string} dataUrl @returns {Size} */
function sizeOfPng(dataUrl) {
  const start = dataUrl.indexOf(',') + 1;
  const bytes = Uint8Array.from(atob(dataUrl.slice(start, start + 32)), (byte) => byte.charCodeAt(0));
  const header = new DataView(bytes.buffer);
  return { width: header.getUint32(16), height: header.getUint32(20) };
}

/** The pictures of one frame. It stays on its own region, whatever the view and zoom. */
export class Viewer {
  /** @param {import('./results.js').Pictures} pictures @param {import('./results.js').Region[]} regions */
  constructor(pictures, regions) {
    this.pictures = pictures;
    this.regions = regions;
    this.sides = /** @type {Side[]} */ (['expected', 'actual', 'diff']).filter((side) => pictures[side]);
    const sizes = this.sides.map((side) => sizeOfPng(pictures[side] ?? ''));
    this.size = {
      width: Math.max(...sizes.map((size) => size.width)),
      height: Math.max(...sizes.map((size) => size.height)),
    };
    this.element = make('div', 'viewer');
    /** @type {Look} */
    this.look = { view: '', zoom: 0, width: 0, height: 0 };
    /** What is looked at, until the user scrolls away. @type {Box | undefined} */
    this.target = regions[0] ?? { x: 0, y: 0, ...this.size };
    /** The zoom of a picked region, in place of the toolbar's. */
    this.ownZoom = 0;
    this.split = 50;
    this.ports = new Ports(middleOf(this.target));
    this.visibility = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && this.findChange());
  }

  /** Changes the page without measuring it, so that many viewers cost one layout. @param {Look} look */
  build(look) {
    if (look.zoom !== this.look.zoom) this.ownZoom = 0;
    this.look = look;
    const view = this.sides.length === 3 ? look.view : 'side';
    const room = this.paneRoom();
    const fitting = Math.min((room.width - MAT.across) / this.size.width, (room.height - MAT.down) / this.size.height);
    // A picture that fits is enlarged by a whole factor, which keeps its pixels square.
    const scale = this.ownZoom || look.zoom || (fitting < 1 ? fitting : Math.min(Math.floor(fitting), 8));
    this.ports.restart(scale);
    const shown = view === 'diff' ? [/** @type {Side} */ ('diff')] : this.sides;
    const isStacked = view === 'slider' || view === 'blink';
    const figures = isStacked ? [this.stackedFigure(view, room)] : shown.map((side) => this.figure(side));
    const panes = make('div', room.width < look.width ? 'panes row' : 'panes', ...figures);
    panes.style.setProperty('--height', `${room.height}px`);
    const reset = button('reset', () => this.showAt(0), `Zoomed to ${scale}× · zoom back out`);
    const under = make('div', 'under', !isStacked && this.pictures.diff ? legend() : '', this.ownZoom ? reset : '');
    this.element.replaceChildren(panes, under);
    this.visibility.disconnect();
    if (this.target && scale > fitting) this.visibility.observe(this.element);
  }

  /** Call it after `build`, and whenever the viewer has been hidden. */
  scroll() {
    this.ports.scroll();
  }

  /** @param {Box} box */
  lookAt(box) {
    const { width, height } = this.paneRoom();
    const fitting = Math.min((width - MAT.across) / (box.width + 8), (height - MAT.down) / (box.height + 8));
    this.target = box;
    this.ports.center = middleOf(box);
    this.showAt(ZOOMS.filter((zoom) => zoom <= fitting).at(-1) || 1);
    this.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {number} zoom */
  showAt(zoom) {
    this.ownZoom = zoom;
    this.build(this.look);
    this.scroll();
  }

  /** @returns {Size} */
  paneRoom() {
    const { view, width, height } = this.look;
    const count = view === 'side' || this.sides.length < 3 ? this.sides.length : 1;
    const share = Math.floor((width - PANE_GAP * (count - 1)) / count);
    if (count === 1 || share >= NARROWEST_PANE) return { width: share, height };
    return { width, height: Math.round(height / 2) };
  }

  // A region that is larger than the pane is shown where it has a changed pixel.
  async findChange() {
    const { target, ports } = this;
    const room = this.paneRoom();
    if (!target || !this.pictures.diff) return;
    if (target.width * ports.scale <= room.width && target.height * ports.scale <= room.height) return;
    const before = ports.center;
    const middle = middleOf(target);
    this.target = undefined;
    if (before.x !== middle.x || before.y !== middle.y) return;
    const pixel = await changedPixelIn(this.pictures.diff, target);
    if (!pixel || ports.center.x !== before.x || ports.center.y !== before.y) return;
    ports.center = pixel;
    this.scroll();
  }

  /** @param {Side} side @param {boolean} [hasLabels] */
  port(side, hasLabels = true) {
    const { scale } = this.ports;
    const src = this.pictures[side] ?? '';
    const image = Object.assign(make('img', ''), { loading: 'lazy', src, alt: side, draggable: false });
    const { width, height } = sizeOfPng(src);
    Object.assign(image.style, { width: `${width * scale}px`, height: `${height * scale}px` });
    const outlines = outlinesOf(this.regions, scale, (region) => this.lookAt(region));
    const labels = hasLabels ? labelsOf(this.regions, scale, this.size.width * scale) : [];
    const stage = make('div', scale < 1 ? 'stage shrunk' : 'stage', image, ...outlines, ...labels);
    Object.assign(stage.style, { width: `${this.size.width * scale}px`, height: `${this.size.height * scale}px` });
    return this.ports.add(stage);
  }

  /** Side by side, only the diff has labels, so that they hide nothing in the pictures. @param {Side} side */
  figure(side) {
    return make('figure', side, make('figcaption', '', side), this.port(side, side === 'diff'));
  }

  /** @param {string} view @param {Size} room */
  stackedFigure(view, room) {
    const stack = make('div', 'stack', this.port('expected'), this.port('actual'));
    const width = Math.ceil(this.size.width * this.ports.scale) + MAT.across;
    const height = this.size.height * this.ports.scale + MAT.down;
    stack.classList.toggle('scrolls', width > room.width + 1);
    if (height <= room.height + 1) stack.style.maxWidth = `${width}px`;
    if (view === 'slider') addDivider(stack, this);
    const [first, second] = [make('span', 'first', 'expected'), make('span', 'second', 'actual')];
    return make('figure', view, make('figcaption', '', first, view === 'slider' ? ' ◂ ▸ ' : ' ', second), stack);
  }
}
