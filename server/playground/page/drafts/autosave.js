// @ts-check
import { byId } from '../dom.js';
import { DraftStorage } from './storage.js';

/** @typedef {import('./drafts.js').Draft} Draft */

// Writes each change to the storage, says whether that works, and tells the page's other tabs.
export class Autosave {
  #storage = new DraftStorage();
  #otherTabs = new BroadcastChannel('offstage playground');
  /** @type {Map<string, {name: string, draft: Draft | undefined, withFiles: boolean}>} */
  #unwritten = new Map();
  #lastOpened = '';
  #writing = false;

  /** @param {(name: string, draft: Draft | undefined) => void} onChangeElsewhere */
  constructor(onChangeElsewhere) {
    // Otherwise two tabs with one draft would each write over the other's work.
    this.#otherTabs.onmessage = async ({ data: name }) => {
      const [draft] = await this.#storage.read(name);
      if (!this.#unwritten.has(name)) onChangeElsewhere(name, draft);
    };
    addEventListener('beforeunload', (event) => this.#unwritten.size > 0 && event.preventDefault());
  }

  /** @returns {Promise<{drafts: Draft[], lastOpened?: string}>} */
  async load() {
    try {
      return { drafts: await this.#storage.read(), lastOpened: await this.#storage.lastOpened() };
    } catch (error) {
      this.#say('failed', error);
      return { drafts: [] };
    }
  }

  /**
   * @param {string} name
   * @param {Draft | undefined} draft Undefined removes it.
   * @param {boolean} filesChanged
   */
  save(name, draft, filesChanged) {
    const withFiles = filesChanged || Boolean(this.#unwritten.get(name)?.withFiles);
    this.#unwritten.set(name, { name, draft, withFiles });
    this.#write();
  }

  /** @param {string} name */
  noteOpened(name) {
    this.#lastOpened = name;
    this.#write();
  }

  async #write() {
    if (this.#writing) return;
    this.#writing = true;
    byId('kept', HTMLElement).ariaBusy = 'true';
    try {
      let opened;
      while (opened !== this.#lastOpened || this.#unwritten.size > 0) {
        const changes = [...this.#unwritten.values()];
        await this.#storage.write(changes, (opened = this.#lastOpened));
        for (const change of changes) {
          if (this.#unwritten.get(change.name) === change) this.#unwritten.delete(change.name);
          this.#otherTabs.postMessage(change.name);
        }
      }
      this.#say('kept');
    } catch (error) {
      this.#say('failed', error);
    }
    this.#writing = false;
  }

  /**
   * @param {'kept' | 'failed'} state
   * @param {unknown} [error]
   */
  #say(state, error) {
    const full = error instanceof DOMException && error.name === 'QuotaExceededError';
    const cause = full ? 'its storage is full' : 'it refuses this page storage';
    const warning = `The browser is not keeping your changes: ${cause}. Save the JSON.`;
    const line = byId('kept', HTMLElement);
    line.textContent = state === 'failed' ? warning : '';
    line.ariaBusy = 'false';
  }
}
