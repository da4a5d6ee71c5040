// @ts-check
import { make } from '../../page_scripts/elements.js';

export { button, make } from '../../page_scripts/elements.js';

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${type.name} #${id}`);
}

/**
 * Unlike spread arguments, this takes any number of children.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/**
 * @param {string} id
 * @param {() => void} listener
 */
export function onClick(id, listener) {
  byId(id, HTMLElement).addEventListener('click', listener);
}

/**
 * @param {string} section As the schema has it: "layout#fields".
 * @returns {HTMLElement}
 */
export function manualLink(section) {
  return Object.assign(make('a', '', 'Manual'), { href: `manual/${section}`, target: '_blank' });
}

/**
 * Hands the file to the browser's downloads.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(make('a', ''), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
