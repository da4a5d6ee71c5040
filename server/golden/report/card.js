// @ts-check
import { acceptCommand, commandBox } from './accept.js';
import { button, counted, list, make, section } from './dom.js';
import { factsOf } from './facts.js';
import { problemList } from './problems.js';
import { addressOf } from './settings.js';
import { Viewer } from './viewer.js';

/** @typedef {import('./results.js').Test} Test */

/** @param {Record<string, string>} files */
const fileList = (files) =>
  make('dl', 'files', ...Object.entries(files).flatMap(([role, path]) => [make('dt', '', role), make('dd', '', path)]));

/** One test on the page. One that passed is filled in when it is opened. */
export class Card {
  /**
   * @param {Test} test
   * @param {string} key Its name in a link, which no other test has.
   * @param {{commands: string[][], look: () => import('./viewer.js').Look}} page
   */
  constructor(test, key, page) {
    this.test = test;
    this.key = key;
    this.page = page;
    /** @type {Viewer | undefined} */
    this.viewer = undefined;
    this.tick = Object.assign(make('input', ''), { type: 'checkbox', autocomplete: 'off' });
    const link = Object.assign(make('a', 'link', '#'), { href: addressOf({ test: key }) });
    link.ariaLabel = link.title = 'Link to this test';
    const notes = test.notes.length ? `${counted(test.notes.length, 'note')} · ` : '';
    const aside = make('small', '', `${notes}${Math.round(test.seconds * 1000)} ms`);
    const summary = make('summary', '', make('span', 'status', test.status), make('h2', '', test.name), aside, link);
    if (test.accept !== null) summary.append(make('label', 'tick', this.tick, ' Accept'));
    this.element = make('details', `test ${test.status}`, summary);
    this.element.ontoggle = () => this.element.open && this.open();
    if (test.status !== 'passed') this.fill();
  }

  open() {
    if (this.element.children.length === 1) this.fill();
    this.element.open = true;
    this.viewer?.scroll();
  }

  fill() {
    const { problems, notes, frames, files, accept } = this.test;
    const command = accept === null ? '' : commandBox(acceptCommand(this.page.commands, [this.test]));
    const parts = [
      problems.length ? problemList(problems) : '',
      notes.length ? list('notes', notes) : '',
      ...(frames.length ? this.frames() : []),
      Object.keys(files).length ? section('Files', fileList(files)) : '',
      command && section('To accept this test alone', command),
    ];
    this.element.append(make('div', 'body', ...parts));
    this.element.open = true;
  }

  /** The buttons that choose a frame, and the chosen frame. */
  frames() {
    const { frames, status } = this.test;
    const shown = make('div', 'frame');
    const choose = (/** @type {number} */ index) => {
      const { pictures, diff } = frames[index];
      buttons.forEach((other, at) => (other.ariaPressed = `${at === index}`));
      this.viewer = pictures && new Viewer(pictures, diff?.regions ?? []);
      this.viewer?.build(this.page.look());
      shown.replaceChildren(this.viewer?.element ?? '', factsOf(frames[index], this.viewer));
      if (shown.isConnected) this.viewer?.scroll();
    };
    const buttons = frames.map((frame, index) => {
      const changed = frame.pictures || (status !== 'passed' && frame.diff?.match === false);
      return button(changed ? 'changed' : '', () => choose(index), `${index}`);
    });
    const pictured = frames.filter((frame) => frame.pictures);
    choose(frames.indexOf(pictured.find((frame) => !frame.diff?.match) ?? pictured[0] ?? frames[0]));
    return frames.length > 1 ? [section('Frame', make('div', 'frames', ...buttons)), shown] : [shown];
  }
}
