// @ts-check
import { showTicked } from './accept.js';
import { Card } from './card.js';
import { find } from './dom.js';
import { FailureList } from './failure_list.js';
import { offsetOf, Place } from './place.js';
import { STATUSES } from './results.js';
import { addressOf, settingsInAddress, showSettings } from './settings.js';
import { showMatches, unusedGoldens } from './summary.js';

/** @typedef {import('./settings.js').Settings} Settings */

const CARD_EDGES = 2 * 15; // CSS pixels: a card's border and padding, as in card.css.

/** The tests, as the settings show them. */
export class Page {
  /** @param {import('./results.js').Results} report */
  constructor(report) {
    this.commands = report.commands;
    this.settings = settingsInAddress();
    this.room = this.measure();
    /** @type {Map<string, Card>} */
    this.byKey = new Map();
    for (const test of STATUSES.flatMap((status) => report.tests.filter((one) => one.status === status))) {
      // Two suites in a merged report can each have a test of one name.
      let key = test.name;
      for (let copy = 2; this.byKey.has(key); ++copy) key = `${test.name} (${copy})`;
      this.byKey.set(key, new Card(test, key, this));
    }
    this.cards = [...this.byKey.values()];
    for (const card of this.cards) find('main').append(card.element);
    find('main').append(unusedGoldens(report.unusedGoldens));
    this.failures = new FailureList(this.cards);
    this.place = new Place(this.cards, () => this.failures.show(this.place.current));
    this.resize();
  }

  measure() {
    return { width: find('main').clientWidth - CARD_EDGES, height: Math.round(Math.max(200, 0.62 * innerHeight)) };
  }

  look() {
    return { view: this.settings.view, zoom: this.settings.zoom, ...this.room };
  }

  // A change of height alone is ignored: on a phone, it comes from scrolling and from the keyboard.
  resize() {
    if (this.measure().width === this.room.width) return;
    this.room = this.measure();
    this.place.keep(() => this.buildViewers());
  }

  buildViewers() {
    for (const card of this.cards) card.viewer?.build(this.look());
    for (const card of this.cards) card.viewer?.scroll();
  }

  /** @param {Settings} settings */
  apply(settings) {
    const { view, zoom } = this.settings;
    this.settings = settings;
    showSettings(settings);
    const wanted = settings.filter.trim().toLowerCase();
    for (const card of this.cards) card.element.hidden = !card.test.name.toLowerCase().includes(wanted);
    const shown = this.cards.filter((card) => !card.element.hidden);
    showMatches(shown.map((card) => card.test), this.cards.length, wanted);
    document.documentElement.style.setProperty('--toolbar', `${find('#toolbar').offsetHeight}px`);
    if (view !== settings.view || zoom !== settings.zoom) this.buildViewers();
    else for (const card of shown) card.viewer?.scroll();
  }

  /** From the toolbar. @param {Partial<Settings>} change */
  change(change) {
    this.place.keep(() => this.apply({ ...this.settings, ...change }));
    if (change.filter) this.place.goToStart();
    this.failures.show(this.place.current);
    this.remember();
  }

  /** Writes the settings and the place into this entry of the browser's history. */
  remember() {
    const card = this.place.current;
    const place = { key: card?.key, offset: card && offsetOf(card) };
    history.replaceState(place, '', addressOf(this.settings));
  }

  /** Follows the address, on loading and after Back or Forward. */
  restore() {
    this.apply(settingsInAddress());
    const card = this.byKey.get(history.state ? history.state.key : this.settings.test);
    if (!card) return this.place.goToStart();
    if (card.element.hidden) this.apply({ ...this.settings, filter: '' });
    if (card.key === this.settings.test) card.open();
    this.place.goTo(card, history.state?.offset);
  }

  /** Follows a link, which Back then undoes. @param {string} key */
  visit(key) {
    this.place.follow();
    this.remember();
    history.pushState(null, '', addressOf({ ...this.settings, test: key }));
    this.failures.setOpen(false);
    this.restore();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.place.follow();
    const card = this.failures.neighbour(this.place.current, direction);
    if (!card) return;
    card.open();
    this.place.goTo(card);
    this.settings.test = card.key;
    this.remember();
  }

  /** @param {Card[]} cards @param {boolean} ticked */
  tick(cards, ticked) {
    for (const card of cards) card.tick.checked = ticked && card.test.accept !== null;
    const tests = this.cards.filter((card) => card.tick.checked).map((card) => card.test);
    showTicked(this.commands, tests, () => this.tick(this.cards, false));
    this.failures.show(this.place.current);
  }
}
