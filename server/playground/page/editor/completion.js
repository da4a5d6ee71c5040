// @ts-check
// The list of suggestions in the editor.
import CodeMirror from 'codemirror';
import 'codemirror/addon/hint/show-hint';
import { make } from '../dom.js';
import { suggest } from '../schema/suggest.js';
import { showHelp } from './help.js';

/**
 * @typedef {import('./editor.js').Editor} Editor
 * @typedef {import('../schema/suggest.js').Suggestion} Suggestion
 */

/**
 * @param {Editor} editor
 * @param {() => string[]} uploadNames
 */
export function offerCompletion(editor, uploadNames) {
  /** @param {boolean} asked Whether the user asked, or only typed. */
  const open = (asked) => {
    const hint = () => listAtCursor(editor, uploadNames(), asked);
    editor.view.showHint({ hint, completeSingle: false, closeCharacters: /[,:\n]/ });
  };
  editor.view.addKeyMap({ 'Ctrl-Space': () => open(true) });
  editor.view.on('changes', (view, changes) => {
    const typed = changes.some(({ origin, text }) => origin === '+input' && /^["\w]/.test(text[0]));
    const choseKey = changes.some(
      ({ origin, text }) => origin === 'complete' && /: ,?$/.test(text[0]),
    );
    // An open list would renew itself at the next frame, and ignore an Enter that came sooner.
    const isOpen = view.state.completionActive?.widget && changes[0].origin?.startsWith('+');
    // By then the cursor has moved, and the list that was chosen from has closed.
    if (choseKey || typed || isOpen) queueMicrotask(() => open(choseKey));
  });
}

/**
 * @param {Editor} editor
 * @param {string[]} uploads
 * @param {boolean} asked
 * @returns {CodeMirror.Hints | undefined}
 */
function listAtCursor(editor, uploads, asked) {
  const { text, cursor, offset } = editor;
  if (!cursor) return undefined;
  const typed = text.slice(cursor.word.start, offset);
  // Enter after a number or a finished string must make a new line, and not choose.
  if (/^".*"$/s.test(typed) || /^[-\d.]/.test(typed)) return undefined;
  const start = typed.replace(/^"/, '');
  const suggestions = suggest(text, cursor, start, uploads).filter(
    ({ json }) => asked || cursor.atKey || json.startsWith('"') || !typed.startsWith('"'),
  );
  if (!asked && !cursor.atKey && suggestions[0]?.name === start) return undefined;

  const [from, to] = editor.rangeOf(cursor.word);
  const list = suggestions.map((suggestion) => ({
    suggestion,
    text: suggestion.json,
    /** @param {HTMLElement} row */
    render(row) {
      const explained = cursor.atKey || cursor.path.at(-1)?.name === 'type';
      row.append(make('b', '', suggestion.name), explained ? suggestion.description : '');
    },
    hint: () => insert(editor, suggestion),
  }));
  const hints = { list, from, to };
  CodeMirror.on(hints, 'select', (/** @type {list[0]} */ row) => showHelp(row.suggestion));
  return hints;
}

/**
 * Puts the suggestion in place of the word, with the colon and the comma that it needs.
 * @param {Editor} editor
 * @param {Suggestion} suggestion
 */
function insert(editor, { json }) {
  const { text, cursor, view } = editor;
  if (!cursor) return;
  const { start, end } = cursor.word;
  const next = text.slice(end).trimStart()[0] ?? '}';
  const colon = cursor.atKey && next !== ':' ? ': ' : '';
  const comma = ':,}]'.includes(next) ? '' : ',';
  const inside = json === '{}' || json === '[]' ? 1 : 0;
  view.replaceRange(json + colon + comma, ...editor.rangeOf({ start, end }), 'complete');
  view.setCursor(view.posFromIndex(start + json.length + colon.length - inside));
}
