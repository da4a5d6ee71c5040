// @ts-check
// Makes the elements of the playground and of the test report.

/**
 * A new element. Strings among its children stay text, whatever they hold.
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

/**
 * @param {string} className
 * @param {() => void} listener
 * @param {...(Node | string)} children
 */
export function button(className, listener, ...children) {
  const element = make('button', className, ...children);
  element.addEventListener('click', listener);
  return element;
}
