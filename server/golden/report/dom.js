// @ts-check
// Users' text only ever becomes text nodes.

/** @param {string} selector */
export const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} className @param {(Node | string)[]} items */
export function list(className, items) {
  const element = make('ul', className);
  for (const item of items) element.append(make('li', '', item));
  return element;
}

/** @param {string} className @param {() => void} action @param {...(Node | string)} children */
export const button = (className, action, ...children) =>
  Object.assign(make('button', className, ...children), { onclick: action });

/** @param {string} title @param {...(Node | string)} content */
export const section = (title, ...content) => make('section', '', make('h4', '', title), ...content);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
