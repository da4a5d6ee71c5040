// @ts-check
// The commands that accept tests.
import { shellQuoted } from '../../page_scripts/shell.js';
import { button, counted, find, make } from './dom.js';

/** @typedef {import('./results.js').Test} Test */

/** Leaves a plain word without quotes. @param {string} word */
const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : shellQuoted(word));

/**
 * One line, or in a merged report a line for each suite that the tests come from.
 * @param {string[][]} commands
 * @param {Test[]} tests
 */
export function acceptCommand(commands, tests) {
  const lines = commands.flatMap((command, index) => {
    const names = tests.filter((test) => test.accept === index).map((test) => `--only=${test.name}`);
    return names.length ? [[...command, ...names].map(quoted).join(' ')] : [];
  });
  return lines.join('\n');
}

/** @param {string} command */
export function commandBox(command) {
  const code = make('code', '', command);
  const copy = button('copy', () => {
    // navigator.clipboard is missing where a report is served over plain HTTP, as many are.
    getSelection()?.selectAllChildren(code);
    copy.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    setTimeout(() => (copy.textContent = 'Copy'), 2000);
  });
  copy.append('Copy');
  return make('div', 'command', code, copy);
}

/** @param {string[][]} commands @param {Test[]} tests @param {() => void} untickAll */
export function showTicked(commands, tests, untickAll) {
  const title = make('p', '', make('b', '', `Accept ${counted(tests.length, 'test')}`));
  title.append(button('', untickAll, 'Untick all'));
  find('#ticked').hidden = !tests.length;
  find('#ticked').replaceChildren(title, commandBox(acceptCommand(commands, tests)));
}
