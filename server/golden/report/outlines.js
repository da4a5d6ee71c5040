// @ts-check
// The outlines of regions over a picture, and their labels.
import { button, make } from './dom.js';

/**
 * @typedef {import('./results.js').Box} Box
 * @typedef {import('./results.js').Region} Region
 */

const MOST_LABELS = 12;
// In CSS pixels. A label is given its width, so that it can be placed without measuring it.
const LABEL = { height: 16, letter: 6.7, padding: 10, widest: 180, gap: 3 };

/** @param {Box} box @param {number} scale @returns {Box} */
const scaled = ({ x, y, width, height }, scale) => ({
  x: x * scale,
  y: y * scale,
  width: width * scale,
  height: height * scale,
});

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {HTMLElement} element @param {Box} box */
function placed(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

/**
 * Above the outline or else below it, if that covers nothing in `taken`.
 * @param {string} text @param {Box} outline @param {number} stageWidth @param {Box[]} taken
 */
function roomForLabel(text, outline, stageWidth, taken) {
  const width = Math.min(text.length * LABEL.letter + LABEL.padding, LABEL.widest, stageWidth);
  const x = Math.min(outline.x, stageWidth - width);
  return [outline.y - LABEL.gap - LABEL.height, outline.y + outline.height + LABEL.gap]
    .map((y) => ({ x, y, width, height: LABEL.height }))
    .find((label) => !taken.some((other) => overlap(label, other)));
}

/** @param {Region[]} regions @param {number} scale @param {number} stageWidth */
export function labelsOf(regions, scale, stageWidth) {
  const taken = regions.map((region) => scaled(region, scale));
  return regions.slice(0, MOST_LABELS).flatMap(({ ids: [id] }, index) => {
    // A pointer is mostly "/children", which would leave no room for the numbers that tell it apart.
    const text = id?.startsWith('/') ? id.replaceAll('/children/', '/') : id;
    const room = text && roomForLabel(text, taken[index], stageWidth, taken);
    if (!room) return [];
    taken.push(room);
    return [placed(make('span', 'label', text), room)];
  });
}

/** @param {Region[]} regions @param {number} scale @param {(region: Region) => void} onPick */
export function outlinesOf(regions, scale, onPick) {
  const outlines = regions.map((region) => {
    const outline = button('outline', () => onPick(region));
    outline.title = region.ids.join(', ') || 'Zoom to this region';
    outline.tabIndex = -1; // The list of regions is the keyboard's way to them.
    return { element: placed(outline, scaled(region, scale)), area: region.width * region.height };
  });
  // A small outline inside a large one must be on top, to be clicked.
  return outlines.sort((a, b) => b.area - a.area).map(({ element }) => element);
}
