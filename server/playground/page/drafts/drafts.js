// @ts-check
import { examples } from '../data.js';
import { Autosave } from './autosave.js';

/**
 * @typedef {object} Draft An example or a document of the user's own, as it now stands.
 * @property {string} name
 * @property {string} text
 * @property {import('../params/values.js').Values} values What was entered for its params.
 * @property {import('../files/uploads.js').Upload[]} files
 * @property {Pick<Draft, 'text' | 'values'>} [beforeReset] Kept until the next edit.
 */

const EXAMPLES = new Map(Object.entries(examples));

// All the drafts, and which is open. Every part of the page changes a draft through this, and is
// then shown the result.
export class Drafts {
  /** @type {Map<string, Draft>} An example is here once it has been changed. */
  #changed = new Map();
  #name = '';
  #onChange;
  #autosave = new Autosave((name, draft) => {
    if (draft) this.#changed.set(name, draft);
    else this.#changed.delete(name);
    if (this.#has(this.#name)) this.#onChange(this.current);
    else this.open();
  });

  /** @param {(current: Draft) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  async load() {
    const { drafts, lastOpened } = await this.#autosave.load();
    for (const draft of drafts) this.#changed.set(draft.name, draft);
    // A reloaded tab returns to its own draft, and a new one to the last that any had open.
    this.open([history.state, lastOpened].find((name) => this.#has(name)));
  }

  /** @returns {Draft} */
  get current() {
    const name = this.#name;
    return (
      this.#changed.get(name) ?? { name, text: EXAMPLES.get(name) ?? '', values: {}, files: [] }
    );
  }

  get exampleNames() {
    return [...EXAMPLES.keys()];
  }

  get ownNames() {
    return [...this.#changed.keys()].filter((name) => !EXAMPLES.has(name)).sort();
  }

  // The text that Reset goes back to. A document of the user's own has none.
  get original() {
    return EXAMPLES.get(this.#name);
  }

  open(name = this.exampleNames[0]) {
    this.#name = name;
    history.replaceState(name, '');
    this.#autosave.noteOpened(name);
    this.#onChange(this.current);
  }

  /**
   * Opens a new draft. If its name is taken, it gets a number.
   * @param {Pick<Draft, 'name' | 'text'> & Partial<Draft>} draft
   */
  add(draft) {
    let { name } = draft;
    for (let number = 2; this.#has(name); ++number) name = `${draft.name} ${number}`;
    const added = { values: {}, files: [], ...draft, name };
    this.#changed.set(name, added);
    this.#autosave.save(name, added, true);
    this.open(name);
  }

  remove() {
    this.#changed.delete(this.#name);
    this.#autosave.save(this.#name, undefined, true);
    this.open(this.ownNames[0]);
  }

  /** @param {Partial<Omit<Draft, 'name'>>} changes */
  change(changes) {
    const draft = { ...this.current, beforeReset: undefined, ...changes };
    this.#changed.set(draft.name, draft);
    this.#autosave.save(draft.name, draft, 'files' in changes);
    this.#onChange(draft);
  }

  /** @param {string} name */
  #has(name) {
    return EXAMPLES.has(name) || this.#changed.has(name);
  }
}
