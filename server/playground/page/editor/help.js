// @ts-check
// The line under the editor, which explains the field at the cursor.
import { byId, fill, make, manualLink } from '../dom.js';
import { explainPath } from '../schema/explain.js';

/** @typedef {import('../schema/explain.js').Explanation} Explanation */

const PAUSE_MS = 80;
/** @type {Explanation} */
const ADVICE = {
  name: '',
  description: 'Type a quote, or press Ctrl+Space, for the fields and values that fit.',
  manual: 'documents',
};

/** @param {Explanation} explanation */
export function showHelp({ name, description, manual } = ADVICE) {
  const words = make('span', '', make('code', '', name), description);
  words.title = description;
  const help = byId('help', HTMLElement);
  const link = manual ? [manualLink(manual)] : [];
  fill(help, [words, ...link]);
}

/** @param {import('./editor.js').Editor} editor */
export function followCursor(editor) {
  let timer = 0;
  const explainCursor = () => {
    if (editor.view.state.completionActive?.widget) return;
    showHelp(explainPath(editor.text, editor.cursor?.path ?? []));
  };
  const explainSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(explainCursor, PAUSE_MS);
  };
  editor.view.on('cursorActivity', explainSoon);
  editor.view.on('swapDoc', explainSoon);
  editor.view.on('endCompletion', explainSoon);
  showHelp();
}
