// @ts-check
// The reviewer's place on the page. We keep it ourselves: not every browser has scroll anchoring, and
// none can anchor on a viewer that is built again.
import { find } from './dom.js';

/** @typedef {import('./card.js').Card} Card */

const GAP = 12; // CSS pixels between the toolbar and a test that is gone to.

/** How far a card's top is below the toolbar, once that has stuck. @param {Card} card */
export const offsetOf = (card) => card.element.getBoundingClientRect().top - find('#toolbar').offsetHeight;

export class Place {
  /** @param {Card[]} cards @param {() => void} onMove */
  constructor(cards, onMove) {
    this.cards = cards;
    this.onMove = onMove;
    /** The test being looked at; none at the top of the page. @type {Card | undefined} */
    this.current = undefined;
    this.ownScroll = 0;
    addEventListener('scroll', () => this.follow());
  }

  /** @param {Card} card @param {number} [offset] */
  goTo(card, offset = GAP) {
    scrollBy(0, offsetOf(card) - offset);
    this.settle(card);
  }

  /** Shows the first test, without moving a page that shows it already. */
  goToStart() {
    const start = find('header').offsetHeight;
    if (scrollY > start) scrollTo(0, start);
    this.settle(undefined);
  }

  /** Leaves the current test where it is while the heights of viewers change. @param {() => void} change */
  keep(change) {
    this.follow();
    const card = this.current;
    const offset = card ? offsetOf(card) : 0;
    const viewer = card?.element.open ? card.viewer?.element : undefined;
    const hidden = viewer ? find('#toolbar').offsetHeight - viewer.getBoundingClientRect().top : 0;
    change();
    if (!card || card.element.hidden) return;
    // A viewer that has become shorter must not end up behind the toolbar.
    const spare = Math.max(0, (viewer?.offsetHeight ?? 0) - innerHeight / 2);
    this.goTo(card, offset + Math.max(0, hidden - spare));
  }

  /** @param {Card | undefined} card */
  settle(card) {
    this.current = card;
    this.ownScroll = scrollY;
    this.onMove();
  }

  // After the user scrolls, the current test is the one a third of the way down the window.
  follow() {
    if (scrollY === this.ownScroll) return;
    const shown = scrollY ? this.cards.filter((card) => !card.element.hidden) : [];
    const below = shown.findIndex((card) => offsetOf(card) > innerHeight / 3);
    this.settle(below < 0 ? shown.at(-1) : shown[below - 1]);
  }
}
