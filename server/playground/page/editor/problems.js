// @ts-check
import { button, byId, fill, make, manualLink } from '../dom.js';
import { memberAt, placeAt, placeToMark } from '../json/places.js';

/**
 * @typedef {import('../request/client.js').Remark} Remark
 * @typedef {import('codemirror').TextMarker<import('codemirror').MarkerRange>} Mark
 */

const MAX_LISTED = 50;

// Errors and warnings: underlined in the text, and explained below it.
export class Problems {
  #editor;
  /** @type {Mark[]} They move with the text as it is edited. */
  #marks = [];

  /** @param {import('./editor.js').Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /**
   * @param {'error' | 'warning'} severity
   * @param {Remark[]} remarks
   */
  show(severity, remarks) {
    this.#editor.view.operation(() => {
      for (const mark of this.#marks.splice(0)) mark.clear();
      const rows = remarks.slice(0, MAX_LISTED).map((remark) => this.#describe(severity, remark));
      const unlisted = remarks.length - rows.length;
      if (unlisted > 0) rows.push(make('li', severity, make('p', '', `and ${unlisted} more`)));
      fill(byId('problems', HTMLElement), rows);
    });
  }

  /**
   * @param {string} severity
   * @param {Remark} remark
   */
  #describe(severity, remark) {
    const place = this.#placeOf(remark);
    const range = place && this.#editor.rangeOf(place);
    const mark = range && this.#editor.view.markText(...range, { className: `marked ${severity}` });
    if (mark) this.#marks.push(mark);
    const goThere = () => {
      const now = mark?.find();
      if (now) this.#editor.select(now.from, now.to);
    };
    const title = range ? `Line ${range[0].line + 1}: ${remark.code}` : remark.code;
    const explanation = button('', goThere, make('strong', '', title), remark.detail);
    return make('li', severity, explanation, manualLink(`errors#${severity}s`));
  }

  /** @param {Remark} remark */
  #placeOf({ code, pointer, detail }) {
    const position = code === 'invalid_json' && detail.match(/line (\d+), column (\d+)/);
    if (position) return placeAt(this.#editor.text, Number(position[1]), Number(position[2]));
    if (!pointer) return undefined;
    return placeToMark(memberAt(this.#editor.root, pointer), code.endsWith('_key'));
  }
}
