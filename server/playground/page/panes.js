// @ts-check
// On a small screen the picture always shows. The menu folds away, and the text and the stats take
// turns. The style sheet does the rest.
import { byId, onClick } from './dom.js';

/**
 * @param {'menu' | 'stats'} pane
 * @param {boolean} shown
 */
export function showPane(pane, shown) {
  document.body.classList.toggle(`with-${pane}`, shown);
  byId(`toggle-${pane}`, HTMLElement).ariaExpanded = String(shown);
}

export function offerPanes() {
  for (const pane of /** @type {const} */ (['menu', 'stats'])) {
    onClick(`toggle-${pane}`, () =>
      showPane(pane, !document.body.classList.contains(`with-${pane}`)),
    );
  }
  byId('menu', HTMLElement).addEventListener('click', ({ target }) => {
    if (target instanceof HTMLButtonElement) showPane('menu', false);
  });
}
