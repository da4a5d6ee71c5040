// @ts-check
// Changes to valid JSON that leave the rest of its text as it was written.
import { parseTree, valueOf } from './tree.js';

/**
 * @typedef {import('./tree.js').Place} Place
 * @typedef {import('./tree.js').Value} Value
 * @typedef {Place & {text: string}} Edit
 */

/**
 * On one line, with spaces as in the examples.
 * @param {unknown} value
 */
export function writeJson(value) {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ', ');
}

/**
 * @param {string} text
 * @param {Edit[]} edits None of which overlap.
 */
export function applyEdits(text, edits) {
  for (const edit of [...edits].sort((a, b) => b.start - a.start)) {
    text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  }
  return text;
}

/**
 * Adds a last member, on a line of its own if the one before has that.
 * @param {string} text
 * @param {Value} owner
 * @param {string} member
 * @returns {Edit}
 */
function append(text, owner, member) {
  const last = owner.members.at(-1);
  if (!last?.value) return { start: owner.start + 1, end: owner.start + 1, text: member };
  const { start } = owner.members[0].key ?? owner.members[0].value ?? owner;
  const indent = text.slice(owner.start + 1, start).match(/\n[ \t]*$/) ?? ' ';
  return { start: last.value.end, end: last.value.end, text: `,${indent}${member}` };
}

/**
 * @param {string} text
 * @param {Value} object
 * @param {string} name
 * @param {unknown} value
 * @returns {Edit}
 */
export function setMember(text, object, name, value) {
  const old = valueOf(object, name);
  if (old) return { start: old.start, end: old.end, text: writeJson(value) };
  return append(text, object, `${JSON.stringify(name)}: ${writeJson(value)}`);
}

/**
 * Adds an item to an array at the top of the document, which is made if need be.
 * @param {string} text
 * @param {string} name
 * @param {unknown} item
 * @returns {string}
 */
export function withItem(text, name, item) {
  const root = parseTree(text);
  if (!root) return text;
  const list = valueOf(root, name);
  const edit =
    list?.kind === 'array'
      ? append(text, list, writeJson(item))
      : setMember(text, root, name, [item]);
  return applyEdits(text, [edit]);
}

/**
 * One edit that turns the first text into the second, and leaves their common ends alone.
 * @param {string} from
 * @param {string} to
 * @returns {Edit}
 */
export function editBetween(from, to) {
  const shorter = Math.min(from.length, to.length);
  let start = 0;
  let tail = 0;
  while (start < shorter && from[start] === to[start]) ++start;
  while (start + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) ++tail;
  return { start, end: from.length - tail, text: to.slice(start, to.length - tail) };
}
