// @ts-check
import { byId, onClick } from '../dom.js';
import { parseObject } from '../json/objects.js';
import { listed, showNotice } from '../notice.js';
import { filesUnder } from './folders.js';
import { unusedName, uploadName } from './names.js';
import { canPlace, place } from './placing.js';
import { checkSize, isDocument, readContent, readText } from './uploads.js';

/** @typedef {import('./uploads.js').Upload} Upload */

/**
 * Gives the files of a chooser to the listener. The same file can then be chosen again.
 * @param {HTMLInputElement} chooser
 * @param {(files: File[]) => Promise<unknown>} listener
 */
export function onChosen(chooser, listener) {
  chooser.addEventListener('change', () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = '';
    if (files.length > 0) listener(files).catch(sayWhy);
  });
}

/** @param {Error} error */
function sayWhy(error) {
  showNotice(error.message);
}

// Takes in the files that are dropped, pasted or chosen. A document is opened, and any other file
// becomes an upload of the open draft.
export class Intake {
  #drafts;

  /** @param {import('../drafts/drafts.js').Drafts} drafts */
  constructor(drafts) {
    this.#drafts = drafts;
    onClick('open', () => byId('open-chooser', HTMLElement).click());
    onClick('add-files', () => byId('file-chooser', HTMLElement).click());
    onChosen(byId('open-chooser', HTMLInputElement), ([file]) => this.#open(file));
    onChosen(byId('file-chooser', HTMLInputElement), (files) => this.#take(files, 'files'));
    // Caught on the way down, before the editor sees it.
    addEventListener('paste', (event) => this.#paste(event), true);
    for (const type of /** @type {const} */ (['dragenter', 'dragover', 'dragleave', 'drop'])) {
      addEventListener(type, (event) => this.#drag(event), true);
    }
  }

  /**
   * An upload of the same name is replaced.
   * @param {File[]} files
   * @param {boolean} pasted Every pasted picture is called image.png, so those are numbered.
   * @returns {Promise<Upload[]>}
   */
  async attach(files, pasted = false) {
    const { name, text, files: earlier } = this.#drafts.current;
    const taken = earlier.map(({ fileName }) => fileName);
    const all = [...taken, ...files.map((file) => file.name)];
    checkSize(files);
    /** @type {Upload[]} */
    const added = [];
    for (const file of files) {
      const fileName = unusedName(file.name, [
        ...(pasted ? taken : []),
        ...added.map((one) => one.fileName),
      ]);
      added.push({
        name: uploadName(fileName, text, all),
        fileName,
        content: await readContent(file),
      });
    }
    if (this.#drafts.current.name !== name) this.#drafts.open(name);
    const byName = new Map([...this.#drafts.current.files, ...added].map((one) => [one.name, one]));
    this.#drafts.change({ files: [...byName.values()] });
    return added;
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const files = [...(event.clipboardData?.files ?? [])];
    // Office programs add a picture of the text that was copied.
    const types = event.clipboardData?.types ?? [];
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    event.stopPropagation();
    this.#take(files, 'clipboard').catch(sayWhy);
  }

  /** @param {DragEvent} event */
  #drag(event) {
    const hasFiles = event.dataTransfer?.types.includes('Files');
    // The browser would leave the page for a dropped link, too.
    if (!hasFiles && !event.dataTransfer?.types.includes('text/uri-list')) return;
    event.preventDefault();
    const over = event.type === 'dragenter' || event.type === 'dragover';
    document.body.classList.toggle('dropping', over && hasFiles);
    if (event.type !== 'drop') return;
    if (hasFiles && event.dataTransfer) this.#drop(event.dataTransfer).catch(sayWhy);
    else showNotice('That is a link. Save its file, and drop that here.');
  }

  /** @param {DataTransfer} dropped */
  async #drop({ items, files }) {
    const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return this.#take([...files], 'files');
    return this.#take(await filesUnder(entries), 'folder');
  }

  /** @param {File} file */
  async #open(file) {
    const name = file.name.replace(/^.*\//, '').replace(/(?<=.)\.json$/i, '');
    this.#drafts.add({ name, text: await readText(file) });
  }

  /**
   * @param {File[]} files
   * @param {'files' | 'clipboard' | 'folder'} source
   */
  async #take(files, source) {
    const assets = [];
    for (const file of files) {
      if (await isDocument(file)) await this.#open(file);
      else assets.push(file);
    }
    if (assets.length === 0) return;
    const known = new Set(this.#drafts.current.files.map(({ name }) => name));
    const names = (await this.attach(assets, source === 'clipboard')).map(({ name }) => name);
    let { text } = this.#drafts.current;
    const unused = names.filter((name) => !known.has(name) && !text.includes(`"${name}"`));
    // A picture that comes with a document, an atlas or a model is for that to name.
    const areLoose = source !== 'folder' && files.every(({ name }) => canPlace(name));
    if (unused.length === 0 || !areLoose || !parseObject(text)) {
      return showNotice(`A "src" can now name ${listed(names.map((name) => `"${name}"`))}.`);
    }
    const advice = unused.map((name) => {
      const placed = place(text, name);
      text = placed.text;
      return placed.advice;
    });
    this.#drafts.change({ text });
    showNotice(advice.join(' '));
  }
}
