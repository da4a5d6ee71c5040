// @ts-check
import { byId, fill, make } from './dom.js';
import { lineOf, tokensOf } from './json_text.js';

/**
 * @typedef {import('./json_text.js').Place} Place
 * @typedef {{severity: string, code: string, detail: string, place?: Place}} Problem
 */

// An element for each token of a longer text would make typing slow.
const MAX_COLOURED_LENGTH = 50_000;
const COLOURED_KINDS = ['key', 'string', 'literal'];

// The document's text, its colours, and the problems in it.
export class Editor {
  #area = byId('text', HTMLTextAreaElement);
  #lines = byId('lines', HTMLElement);
  #problems = byId('problems', HTMLElement);

  /** @param {() => void} onEdit */
  constructor(onEdit) {
    this.#area.addEventListener('input', () => {
      this.#paint([]);
      onEdit();
    });
    this.#area.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      this.#breakLine();
    });
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.showProblems([]);
    this.#lines.closest('.scroller')?.scrollTo(0, 0);
  }

  /** @param {Problem[]} problems */
  showProblems(problems) {
    this.#paint(problems);
    fill(this.#problems, problems.map((problem) => this.#describe(problem)));
  }

  /** @param {Place | undefined} place */
  select(place) {
    if (!place) return;
    this.#area.setSelectionRange(place.start, place.end);
    this.#area.focus({ preventScroll: true });
    this.#lines.children[lineOf(this.text, place) - 1].scrollIntoView({ block: 'center' });
  }

  #breakLine() {
    const before = this.text.slice(0, this.#area.selectionStart);
    const indent = before.slice(before.lastIndexOf('\n') + 1).match(/^[ \t]*/);
    // The only way to insert text that the browser can undo.
    document.execCommand('insertText', false, `\n${indent}`);
  }

  /** @param {Problem} problem */
  #describe({ severity, code, detail, place }) {
    const title = place ? `Line ${lineOf(this.text, place)}: ${code}` : code;
    const button = make('button', severity, make('strong', '', title), detail);
    button.addEventListener('click', () => this.select(place));
    return button;
  }

  /** @param {Problem[]} problems */
  #paint(problems) {
    const coloured = this.text.length <= MAX_COLOURED_LENGTH;
    let line = make('div', '');
    let plain = '';
    const lines = [line];
    for (const { kind, text, start, end } of tokensOf(this.text)) {
      const problem = problems.find(({ place }) => place && place.start < end && start < place.end);
      if (kind === 'newline') {
        line.append(plain);
        lines.push((line = make('div', '')));
        plain = '';
      } else if (problem || (coloured && COLOURED_KINDS.includes(kind))) {
        line.append(plain, make('span', `${kind} ${problem?.severity ?? ''}`, text));
        if (problem) line.className = problem.severity;
        plain = '';
      } else {
        plain += text;
      }
    }
    line.append(plain);
    fill(this.#lines, lines);
  }
}
