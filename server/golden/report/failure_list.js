// @ts-check
import { find, make } from './dom.js';
import { addressOf } from './settings.js';

/** @typedef {import('./card.js').Card} Card */

/** The list of the tests that did not simply pass, and the toolbar's steps through them. */
export class FailureList {
  /** @param {Card[]} cards All of them, with the passes last. */
  constructor(cards) {
    this.cards = cards;
    this.items = new Map();
    for (const card of cards.filter(({ test }) => test.status !== 'passed')) {
      const link = Object.assign(make('a', card.test.status, card.test.name), { href: addressOf({ test: card.key }) });
      this.items.set(card, find('#index ol').appendChild(make('li', '', link)));
    }
    find('#index').hidden = find('#steps').hidden = !this.items.size;
    find('#position').onclick = () => this.setOpen(find('#position').ariaExpanded !== 'true');
  }

  /** On a narrow screen the list opens over the tests. @param {boolean} open */
  setOpen(open) {
    find('#position').ariaExpanded = `${open}`;
    find('#index').classList.toggle('open', open);
  }

  /** @returns {Card[]} */
  shown() {
    return [...this.items.keys()].filter((card) => !card.element.hidden);
  }

  /** @param {Card | undefined} current @param {1 | -1} direction */
  neighbour(current, direction) {
    const shown = this.shown();
    if (!current) return direction > 0 ? shown[0] : undefined;
    return shown[(shown.includes(current) ? shown.indexOf(current) : shown.length) + direction];
  }

  /** @param {Card | undefined} current */
  show(current) {
    for (const [card, item] of this.items) {
      item.hidden = card.element.hidden;
      item.classList.toggle('current', card === current);
      item.classList.toggle('is-ticked', card.tick.checked);
    }
    const shown = this.shown();
    const number = current ? shown.indexOf(current) + 1 : 0;
    find('#position').textContent = `${number || '–'} of ${shown.length}`;
    find('#previous').disabled = !this.neighbour(current, -1);
    find('#next').disabled = !this.neighbour(current, 1);
    const acceptable = shown.filter((card) => card.test.accept !== null);
    find('#tick-all').hidden = !acceptable.length;
    find('#tick-all input').checked = acceptable.every((card) => card.tick.checked);

    // Not scrollIntoView, which would move the page too.
    const [index, item] = [find('#index'), this.items.get(current)];
    if (!item) return;
    const lowest = item.offsetTop + item.offsetHeight - index.clientHeight;
    index.scrollTop = Math.min(item.offsetTop, Math.max(lowest, index.scrollTop));
  }
}
