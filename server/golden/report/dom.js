// @ts-check
// Users' text only ever becomes text nodes.
import { make } from '../../page_scripts/elements.js';

export { button, make } from '../../page_scripts/elements.js';

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @param {string} className @param {(Node | string)[]} items */
export function list(className, items) {
  const element = make('ul', className);
  for (const item of items) element.append(make('li', '', item));
  return element;
}

/** @param {string} title @param {...(Node | string)} content */
export const section = (title, ...content) => make('section', '', make('h4', '', title), ...content);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
