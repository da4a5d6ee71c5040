// Makes Tiled maps in the shape of its JSON format. The same seed gives the same map.
import { deflateSync, gzipSync } from 'node:zlib';
import { pngOf } from '../pictures.js';

// tmxrasterizer enlarges its picture by the largest offset of a layer. Two empty layers fix that.
export const MARGIN = 48;

export const GRIDS = [
  ...['right-down', 'right-up', 'left-down', 'left-up'].map((renderorder) => ({ orientation: 'orthogonal', renderorder })),
  { orientation: 'isometric' },
  ...['staggered', 'hexagonal'].flatMap((orientation) =>
    ['x', 'y'].flatMap((staggeraxis) => ['odd', 'even'].map((staggerindex) => ({ orientation, staggeraxis, staggerindex }))),
  ),
];

// A Zstandard frame of one block that is stored as it is. Node.js 18 has no compressor.
function zstdFrame(bytes) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0, 0, 0, 0]);
  head.writeUInt32LE(bytes.length, 5);
  head.writeUIntLE(bytes.length * 8 + 1, 9, 3);
  return Buffer.concat([head, bytes]);
}

const PACKERS = { '': (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: zstdFrame };
export const ENCODINGS = ['xml', 'csv', ...Object.keys(PACKERS)];

export class RandomMap {
  // With `filtered`, tiles are also scaled and turned by any angle, and their art is smooth.
  constructor(seed, { grid, encoding, syntax = 'xml', infinite = false, filtered = false }) {
    Object.assign(this, { state: seed * 7919 + 1, encoding, syntax, infinite, filtered, files: {}, count: 0 });
    this.hexagonal = grid.orientation === 'hexagonal';
    this.map = {
      type: 'map', version: '1.8', ...grid, infinite,
      width: this.integer(5, 20), height: this.integer(5, 20),
      tilewidth: 2 * this.integer(6, 12), tileheight: 2 * this.integer(5, 10),
      ...(this.hexagonal && { hexsidelength: 2 * this.integer(1, 4) }),
    };
    // Tiled 1.8 misplaces an infinite isometric map, unless its cells fill the rows that it states.
    this.firstRow = infinite && grid.orientation === 'isometric' ? 0 : -16;
    if (this.firstRow === 0) this.map.height = 32;
    this.map.tilesets = [this.sheet(1, 0), this.sheet(21, 10), this.collection(41)];
    this.gids = [...Array(12).keys()].flatMap((id) => [1 + id, 21 + id]).concat(41, 44, 50);
    this.map.layers = [
      ...[-MARGIN, MARGIN].map((offset) => ({ ...this.tileLayer(0), offsetx: offset, offsety: offset })),
      this.tileLayer(0.9),
      { ...this.layer('group'), ...this.look(), layers: [{ ...this.tileLayer(0.2), ...this.look() }, { ...this.objectLayer(), ...this.look() }] },
      { ...this.layer('group'), visible: false, layers: [this.tileLayer(1)] },
      ...(infinite ? [] : [this.imageLayer()]),
      this.objectLayer(),
    ];
  }

  integer(from, to) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return from + Math.floor((this.state / 2 ** 32) * (to - from + 1));
  }

  oneOf(choices) {
    return choices[this.integer(0, choices.length - 1)];
  }

  // No flip or turn leaves it the same. Some of its pixels are clear, faint or magenta.
  image(width, height) {
    const [a, b, c] = [this.integer(0, 99), this.integer(0, 99), this.integer(0, 250)];
    const wave = (phase) => Math.round(128 + 120 * Math.sin(phase));
    const name = `art/${this.count++}.png`;
    this.files[name] = pngOf(width, height, (x, y) => {
      if (this.filtered) return [wave(a + x / 9), wave(b + y / 7), c, 255];
      if ((x + 3 * y) % 11 === 0) return [255, 0, 255, 255];
      return [(a + 13 * x) % 256, (b + 17 * y) % 256, c, (2 * x + y) % 7 === 0 ? 0 : 255];
    });
    return { image: `../${name}`, imagewidth: width, imageheight: height };
  }

  sheet(firstgid, growth) {
    const [margin, spacing] = [this.integer(0, 3), this.integer(0, 2)];
    const tilewidth = this.map.tilewidth + 2 * this.integer(0, growth / 2);
    const tileheight = this.map.tileheight + 2 * this.integer(0, growth);
    const animation = [5, 0, 9].map((tileid) => ({ tileid, duration: 100 * this.integer(1, 3) }));
    return {
      firstgid, name: `sheet${firstgid}`, tilewidth, tileheight, margin, spacing, columns: 4, tilecount: 12,
      ...this.image(2 * margin + 4 * (tilewidth + spacing) - spacing, 2 * margin + 3 * (tileheight + spacing) - spacing),
      ...(growth > 0 && { transparentcolor: '#ff00ff', tileoffset: { x: this.integer(-6, 6), y: this.integer(-6, 6) } }),
      objectalignment: this.oneOf(['unspecified', 'topleft', 'top', 'topright', 'left', 'center', 'right', 'bottom', 'bottomright']),
      tiles: [{ id: 2, animation }],
    };
  }

  collection(firstgid) {
    const tiles = [0, 3, 9].map((id) => ({ id, ...this.image(2 * this.integer(3, 18), 2 * this.integer(3, 18)) }));
    return { firstgid, name: 'things', tilewidth: 36, tileheight: 36, columns: 0, tilecount: 3, tiles };
  }

  gid() {
    const flips = this.integer(0, 15) & (this.hexagonal ? (this.filtered ? 15 : 12) : 14);
    return this.oneOf(this.gids) + (this.integer(0, 1) ? flips * 2 ** 28 : 0);
  }

  layer(type) {
    return { type, name: `layer ${this.count++}`, x: 0, y: 0, visible: true, opacity: 1 };
  }

  look() {
    const offset = () => this.integer(-MARGIN / 2, MARGIN / 2);
    return { offsetx: offset(), offsety: offset(), opacity: this.oneOf([1, 0.75, 0.5]), tintcolor: this.oneOf(['#ffffff', '#ffc080', '#80ffc0']) };
  }

  cells(width, height, density) {
    const gids = Array.from({ length: width * height }, () => (this.integer(0, 99) < 100 * density ? this.gid() : 0));
    const pack = PACKERS[this.encoding];
    return { width, height, data: pack ? pack(Buffer.from(Uint32Array.from(gids).buffer)).toString('base64') : gids };
  }

  tileLayer(density) {
    const { width, height } = this.map;
    const layer = { ...this.layer('tilelayer'), width, height };
    if (this.encoding in PACKERS) Object.assign(layer, { encoding: 'base64', compression: this.encoding });
    if (!this.infinite) return { ...layer, ...this.cells(width, height, density) };
    const corners = [[-16, 0], [0, 16], [0, 0], [16, 16]].filter((_, i) => i < 2 || this.integer(0, 1));
    return { ...layer, chunks: corners.map(([x, y]) => ({ x, y: y + this.firstRow, ...this.cells(16, 16, density / 3) })) };
  }

  // Old maps give an object no size, which Tiled 1.8 makes up for only in XML.
  tileOfObject() {
    const gid = this.gid();
    if (this.syntax === 'xml') return { gid };
    const tileset = this.map.tilesets.findLast(({ firstgid }) => firstgid <= gid % 2 ** 28);
    const tile = tileset.tiles.find(({ id }) => tileset.firstgid + id === gid % 2 ** 28);
    return { gid, width: tile?.imagewidth ?? tileset.tilewidth, height: tile?.imageheight ?? tileset.tileheight };
  }

  objectLayer() {
    const { width, height, tilewidth, tileheight } = this.map;
    // On an isometric map, these steps land on whole pixels.
    const place = (cells, side) => (this.map.orientation === 'isometric' ? tileheight : side) * this.integer(0, cells);
    const objects = Array.from({ length: 12 }, () => ({
      id: ++this.count, x: place(width, tilewidth), y: place(height, tileheight), visible: this.integer(0, 5) > 0,
      ...(this.integer(0, 3) === 0 ? { template: '../things/crate' } : this.tileOfObject()),
      rotation: this.filtered ? this.integer(-180, 180) : this.oneOf([0, 0, 90, 180, -90]),
      ...(this.filtered && { width: this.integer(12, 70), height: this.integer(12, 70) }),
    }));
    return { ...this.layer('objectgroup'), draworder: this.oneOf(['topdown', 'index']), objects };
  }

  imageLayer() {
    // Tiled 1.8 reads these two only from XML.
    const [repeatx, repeaty] = [0, 1].map(() => this.syntax === 'xml' && this.integer(0, 2) === 0);
    this.repeats = repeatx || repeaty;
    const offsets = { offsetx: this.integer(0, 12), offsety: this.integer(0, 12) };
    return { ...this.layer('imagelayer'), ...this.image(17, 13), ...offsets, repeatx, repeaty, opacity: 0.5, transparentcolor: '#ff00ff' };
  }
}
