// @ts-check
// Keeps drafts in IndexedDB, which outlasts the tab and, unlike localStorage, holds more than 5 MB.

/** @typedef {import('./drafts.js').Draft} Draft */

// A draft's files are in a store of their own, so that a key press does not write them again.
const STORES = ['drafts', 'files', 'settings'];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class DraftStorage {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    if (!this.#database) {
      const request = indexedDB.open('offstage playground', 1);
      request.onupgradeneeded = () =>
        STORES.forEach((name) => request.result.createObjectStore(name));
      this.#database = resultOf(request);
    }
    const transaction = (await this.#database).transaction(STORES, mode);
    const [drafts, files, settings] = STORES.map((name) => transaction.objectStore(name));
    return { transaction, drafts, files, settings };
  }

  /**
   * @param {string} [name] Leave it out for all.
   * @returns {Promise<Draft[]>}
   */
  async read(name) {
    const { drafts, files } = await this.#begin('readonly');
    const found = await resultOf(drafts.getAll(name));
    const filesOf = await Promise.all(found.map((draft) => resultOf(files.get(draft.name))));
    return found.map((draft, i) => ({ ...draft, files: filesOf[i] ?? [] }));
  }

  /** @returns {Promise<string | undefined>} */
  async lastOpened() {
    return resultOf((await this.#begin('readonly')).settings.get('last opened'));
  }

  /**
   * @param {{name: string, draft: Draft | undefined, withFiles: boolean}[]} changes
   * @param {string} lastOpened
   * @returns {Promise<unknown>}
   */
  async write(changes, lastOpened) {
    const { transaction, drafts, files, settings } = await this.#begin('readwrite');
    settings.put(lastOpened, 'last opened');
    for (const { name, draft, withFiles } of changes) {
      if (!draft) [drafts, files].forEach((store) => store.delete(name));
      if (draft) drafts.put({ ...draft, files: [] }, name);
      if (draft && withFiles) files.put(draft.files, name);
    }
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
