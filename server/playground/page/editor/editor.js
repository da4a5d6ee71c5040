// @ts-check
import CodeMirror from 'codemirror';
import 'codemirror/addon/edit/closebrackets';
import 'codemirror/addon/edit/matchbrackets';
import 'codemirror/addon/search/search';
import 'codemirror/mode/javascript/javascript';
import { byId } from '../dom.js';
import { cursorAt } from '../json/cursor.js';
import { editBetween } from '../json/edits.js';
import { parseTree } from '../json/tree.js';
import { foldLongRuns } from './folds.js';

/**
 * @typedef {import('../json/tree.js').Place} Place
 * @typedef {import('../json/tree.js').Value} Value
 */

const MODE = { name: 'javascript', json: true };
const MAX_HANGING_INDENT = 16;
const SCROLL_MARGIN = 24;

// The document's text, in CodeMirror.
export class Editor {
  view = CodeMirror(byId('editor', HTMLElement), {
    mode: MODE,
    lineNumbers: true,
    lineWrapping: true,
    tabSize: 2,
    autoCloseBrackets: true,
    matchBrackets: true,
    dragDrop: false, // It would read a dropped photo as text.
    cursorScrollMargin: SCROLL_MARGIN,
    screenReaderLabel: 'Document',
    // Tab moves on to the next control. The browser's own search sees only the lines in view.
    extraKeys: {
      Tab: false,
      'Shift-Tab': false,
      'Ctrl-F': 'findPersistent',
      'Cmd-F': 'findPersistent',
    },
  });
  /** @type {Map<string, CodeMirror.Doc>} Each draft has its own history and scroll position. */
  #docs = new Map();
  /** @type {string | undefined} */
  #text;
  /** @type {{root: Value | undefined} | undefined} */
  #tree;

  /** @param {(text: string) => void} onEdit */
  constructor(onEdit) {
    this.view.on('change', (_, { from, text }) => {
      this.#text = this.#tree = undefined;
      foldLongRuns(this.view.getDoc(), from, text);
    });
    this.view.on('changes', () => onEdit(this.text));
    // A wrapped line goes on under its own start.
    this.view.on('renderLine', (_, { text }, element) => {
      const indent = Math.min(MAX_HANGING_INDENT, CodeMirror.countColumn(text, null, 2));
      element.style.textIndent = `-${indent}ch`;
      element.style.paddingLeft = `calc(4px + ${indent}ch)`;
    });
    // The panels round it come and go, and must not leave the line being typed out of view.
    new ResizeObserver(() => {
      this.view.setSize(null, null);
      if (this.view.hasFocus()) this.view.scrollIntoView(null, SCROLL_MARGIN);
    }).observe(byId('editor', HTMLElement));
  }

  get text() {
    return (this.#text ??= this.view.getValue());
  }

  get root() {
    return (this.#tree ??= { root: parseTree(this.text) }).root;
  }

  get offset() {
    return this.view.indexFromPos(this.view.getCursor());
  }

  get cursor() {
    return cursorAt(this.text, this.root, this.offset);
  }

  /**
   * A change to a draft that was shown before is an edit, and so can be undone.
   * @param {string} name
   * @param {string} text
   */
  show(name, text) {
    let doc = this.#docs.get(name);
    if (!doc) {
      this.#docs.set(name, (doc = new CodeMirror.Doc(text, MODE)));
      foldLongRuns(doc, { line: 0, ch: 0 }, text.split('\n'));
    }
    if (doc !== this.view.getDoc()) {
      this.#text = this.#tree = undefined;
      this.view.swapDoc(doc);
    }
    if (text === this.text) return;
    const edit = editBetween(this.text, text);
    this.view.replaceRange(edit.text, ...this.rangeOf(edit));
  }

  /**
   * @param {Place} place
   * @returns {[CodeMirror.Position, CodeMirror.Position]}
   */
  rangeOf({ start, end }) {
    return [this.view.posFromIndex(start), this.view.posFromIndex(Math.min(end, this.text.length))];
  }

  /**
   * @param {CodeMirror.Position} from
   * @param {CodeMirror.Position} to
   */
  select(from, to) {
    this.view.setSelection(to, from);
    this.view.scrollIntoView(from, this.view.getScrollInfo().clientHeight / 3);
    // On a phone, the focus would bring up the keyboard.
    if (matchMedia('(pointer: fine)').matches) this.view.focus();
  }
}
