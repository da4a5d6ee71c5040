// @ts-check
// The divider between two stacked panes. It is placed in the pane and not in the picture, so no zoom
// or scroll can take it out of sight.
import { make } from './dom.js';

const DRAG_THRESHOLD = 4; // CSS pixels. A shorter movement is a click.

/** @param {HTMLElement} stack @param {{split: number}} state The percentage, kept across views. */
export function addDivider(stack, state) {
  const divider = Object.assign(make('div', 'divider'), { tabIndex: 0, ariaLabel: 'Where actual starts' });
  divider.setAttribute('role', 'slider');
  const moveTo = (/** @type {number} */ percent) => {
    state.split = Math.min(100, Math.max(0, percent));
    stack.style.setProperty('--split', `${state.split}%`);
    divider.ariaValueNow = state.split.toFixed();
  };
  const follow = (/** @type {MouseEvent} */ event) => {
    const box = stack.getBoundingClientRect();
    moveTo((100 * (event.clientX - box.left)) / box.width);
  };
  const isOn = (/** @type {Event} */ event, /** @type {string} */ selector) =>
    event.target instanceof Element && event.target.matches(selector);

  /** @type {number | undefined} */
  let start;
  stack.onpointerdown = (event) => {
    // A finger on a picture that is too wide scrolls it, and a press on the port itself is on its scroll bar.
    const scrolls = event.pointerType === 'touch' ? stack.matches('.scrolls') : isOn(event, '.port');
    start = scrolls && event.target !== divider ? undefined : event.clientX;
    if (event.target === divider) stack.setPointerCapture(event.pointerId);
  };
  stack.onpointermove = (event) => {
    if (start === undefined || !event.buttons) return;
    if (Math.abs(event.clientX - start) >= DRAG_THRESHOLD) stack.setPointerCapture(event.pointerId);
    if (stack.hasPointerCapture(event.pointerId)) follow(event);
  };
  stack.onclick = (event) => isOn(event, '.stage, img') && follow(event);
  divider.onkeydown = (event) => {
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -2, ArrowRight: 2, Home: -100, End: 100 };
    if (!(event.key in steps)) return;
    event.preventDefault();
    moveTo(state.split + steps[event.key]);
  };
  moveTo(state.split);
  stack.append(divider);
}
