// @ts-check
import { byId, fill, onClick } from '../dom.js';
import { paramRow } from './controls.js';
import { enteredValue, withValue } from './values.js';

/**
 * @typedef {import('./values.js').Param} Param
 * @typedef {import('./values.js').Values} Values
 */

// An input for each param of a template.
export class ParamPanel {
  #rows = byId('param-rows', HTMLElement);
  #drafts;
  #intake;
  // What the rows show. They are made again only if that changes from outside, as one that is
  // replaced loses the focus.
  #shown = '';
  #entering = false;

  /**
   * @param {import('../drafts/drafts.js').Drafts} drafts
   * @param {import('../files/intake.js').Intake} intake
   */
  constructor(drafts, intake) {
    this.#drafts = drafts;
    this.#intake = intake;
    onClick('use-defaults', () => drafts.change({ values: {} }));
  }

  /**
   * @param {Param[]} params
   * @param {Values} values
   */
  show(params, values) {
    const entered = params.map((param) => enteredValue(values, param));
    byId('params', HTMLElement).hidden = params.length === 0;
    byId('use-defaults', HTMLElement).hidden = entered.every((value) => value === undefined);
    const state = JSON.stringify([params, entered]);
    if (state !== this.#shown && !this.#entering) {
      fill(
        this.#rows,
        params.map((param, i) => this.#row(param, entered[i] ?? param.default)),
      );
    }
    this.#shown = state;
  }

  /** @param {string} pointer Of the present error, or empty. */
  markInvalid(pointer) {
    for (const control of this.#rows.querySelectorAll('[name]')) {
      control.ariaInvalid = String(
        `${pointer}/`.startsWith(`/params/${control.getAttribute('name')}/`),
      );
    }
  }

  /**
   * @param {Param} param
   * @param {unknown} value
   */
  #row(param, value) {
    return paramRow({
      param,
      value: value ?? undefined,
      enter: (entered) => {
        this.#entering = true;
        this.#drafts.change({ values: withValue(this.#drafts.current.values, param, entered) });
        this.#entering = false;
      },
      upload: async (file) => (await this.#intake.attach([file]))[0].name,
    });
  }
}
