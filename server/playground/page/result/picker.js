// @ts-check
import { byId, fill, make } from '../dom.js';
import { drawablesAt } from './commands.js';
import { drawableLink } from './links.js';

const MAX_LISTED = 200;

// The drawables under a click. Clicking there again goes to the next one down.
export class Picker {
  #list = byId('picks', HTMLElement);
  #actions;
  #listed = '';
  #chosen = 0;

  /** @param {import('./links.js').Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /**
   * @param {import('../request/client.js').Command[]} trace
   * @param {number} x
   * @param {number} y
   */
  pick(trace, x, y) {
    const all = drawablesAt(trace, x, y);
    if (all.length === 0) return this.clear('No drawable is there.');
    const listed = JSON.stringify(all.map(({ pointer }) => pointer));
    this.#choose(all, listed === this.#listed ? (this.#chosen + 1) % all.length : 0);
    this.#listed = listed;
  }

  clear(message = 'Click the picture to find a drawable.') {
    this.#listed = '';
    fill(this.#list, [make('span', '', message)]);
  }

  /**
   * @param {import('../request/client.js').Command[]} all
   * @param {number} chosen
   */
  #choose(all, chosen) {
    this.#chosen = chosen;
    const first = chosen - (chosen % MAX_LISTED);
    const links = all.slice(first, first + MAX_LISTED).map((command, i) => {
      const link = drawableLink(this.#actions, command);
      link.ariaPressed = String(first + i === chosen);
      link.addEventListener('click', () => {
        this.#chosen = first + i;
        for (const other of links) other.ariaPressed = String(other === link);
      });
      return link;
    });
    fill(this.#list, [make('span', '', `${all.length} here:`), ...links]);
    links[chosen - first].scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.#actions.goTo(all[chosen].pointer);
  }
}
