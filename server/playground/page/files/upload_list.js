// @ts-check
import { button, byId, fill, make, saveFile } from '../dom.js';
import { showNotice } from '../notice.js';

/** @typedef {import('./uploads.js').Upload} Upload */

// The open draft's uploads, above the editor.
export class UploadList {
  #drafts;
  /** @type {Upload[] | undefined} */
  #shown;

  /** @param {import('../drafts/drafts.js').Drafts} drafts */
  constructor(drafts) {
    this.#drafts = drafts;
  }

  /** @param {Upload[]} files */
  show(files) {
    if (files === this.#shown) return;
    this.#shown = files;
    fill(
      byId('files', HTMLElement),
      files.map((file) => this.#describe(file)),
    );
    fill(
      byId('file-names', HTMLElement),
      files.map(({ name }) => new Option(name)),
    );
  }

  /** @param {Upload} file */
  #describe(file) {
    const save = button('name', () => saveFile(file.fileName, file.content), file.name);
    save.title = `Save ${file.fileName} (${Math.ceil(file.content.size / 1000)} kB)`;
    const remove = button('remove', () => this.#remove(file), '×');
    remove.ariaLabel = `Remove ${file.name}`;
    return make('li', '', save, remove);
  }

  /** @param {Upload} file */
  #remove(file) {
    const drafts = this.#drafts;
    const others = () => drafts.current.files.filter(({ name }) => name !== file.name);
    const { name } = drafts.current;
    drafts.change({ files: others() });
    showNotice(`Removed ${file.name}.`, () => {
      drafts.open(name);
      drafts.change({ files: [...others(), file] });
    });
  }
}
