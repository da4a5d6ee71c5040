// @ts-check
import { byId, fill, make, onClick, saveFile } from '../dom.js';
import { fileStem } from '../files/names.js';
import { showNotice } from '../notice.js';

/** @typedef {import('./drafts.js').Draft} Draft */

const BLANK = `{
  "width": 640, "height": 360, "background": "white",
  "draw": []
}
`;

// The list of drafts, and the buttons that make, save and discard one.
export class DraftMenu {
  #list = byId('draft', HTMLSelectElement);
  #drafts;
  #listed = '';

  /** @param {import('./drafts.js').Drafts} drafts */
  constructor(drafts) {
    this.#drafts = drafts;
    this.#list.addEventListener('change', () => drafts.open(this.#list.value));
    onClick('new', () => drafts.add({ name: 'Untitled', text: BLANK }));
    onClick('save-json', () => {
      const { name, text } = drafts.current;
      const stem = drafts.original === undefined ? name : fileStem(name);
      saveFile(`${stem}.json`, new Blob([text], { type: 'application/json' }));
    });
    onClick('reset', () => {
      const { text, values, beforeReset } = drafts.current;
      drafts.change(
        beforeReset ?? { text: drafts.original, values: {}, beforeReset: { text, values } },
      );
    });
    onClick('delete', () => {
      const draft = drafts.current;
      drafts.remove();
      showNotice(`Deleted ${draft.name}.`, () => drafts.add(draft));
    });
  }

  /** @param {Draft} draft */
  show({ name, text, values, beforeReset }) {
    const { ownNames, exampleNames, original } = this.#drafts;
    if (this.#listed !== JSON.stringify(ownNames)) {
      this.#listed = JSON.stringify(ownNames);
      const groups = [group('Your documents', ownNames), group('Examples', exampleNames)];
      fill(
        this.#list,
        groups.filter((one) => one.children.length > 0),
      );
    }
    this.#list.value = name;
    const reset = byId('reset', HTMLButtonElement);
    reset.textContent = beforeReset ? 'Undo reset' : 'Reset';
    reset.disabled = !beforeReset && text === original && Object.keys(values).length === 0;
    reset.hidden = original === undefined;
    byId('delete', HTMLElement).hidden = original !== undefined;
  }
}

/**
 * @param {string} label
 * @param {string[]} names
 */
function group(label, names) {
  return Object.assign(make('optgroup', '', ...names.map((name) => new Option(name, name))), { label });
}
