// @ts-check
// One line at the foot of the page, which says what an action did.
import { button, byId, fill, make } from './dom.js';

const MOST_LISTED = 5;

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

/** The first few, so that a notice stays short. @param {string[]} names */
export function listed(names) {
  const rest = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
