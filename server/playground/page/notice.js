// @ts-check
// One line at the foot of the page, which says what an action did.
import { button, byId, fill, make } from './dom.js';

/**
 * @param {string} message
 * @param {() => void} [undo]
 */
export function showNotice(message, undo) {
  const parts = [make('span', '', message)];
  const undoAndHide = () => {
    hideNotice();
    undo?.();
  };
  if (undo) parts.push(button('undo', undoAndHide, 'Undo'));
  fill(byId('notice', HTMLElement), [...parts, button('', hideNotice, 'Dismiss')]);
}

export function hideNotice() {
  fill(byId('notice', HTMLElement), []);
}
