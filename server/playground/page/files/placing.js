// @ts-check
// Writes a new upload into the document, so that it is seen at once.
import { withItem } from '../json/edits.js';
import { parseObject } from '../json/objects.js';

const IMAGE = /\.(a?png|jpe?g|jfif|gif|webp|avif|hei[cf]|tiff?|bmp|svg)$/i;
const FONT = /\.(ttf|otf|ttc|woff2?)$/i;

/** @param {string} name */
export function canPlace(name) {
  return IMAGE.test(name) || FONT.test(name);
}

/**
 * @param {string} text A whole JSON object.
 * @param {string} src
 * @returns {{text: string, advice: string}}
 */
export function place(text, src) {
  if (FONT.test(src)) {
    const family = src.replace(FONT, '');
    const advice = `Added ${src} to "fonts". Give a text "font": "${family}".`;
    return { text: withItem(text, 'fonts', { family, src }), advice };
  }
  const { width, height } = parseObject(text) ?? {};
  /** @param {unknown} side */
  const bound = (side) => (typeof side === 'number' ? side : 320);
  const image = { type: 'image', src, maxWidth: bound(width), maxHeight: bound(height) };
  return { text: withItem(text, 'draw', image), advice: `Added ${src} to "draw".` };
}
