// @ts-check
// Finds in the text what the server names by a pointer, or by a line and a column.

/**
 * @typedef {import('./tree.js').Member} Member
 * @typedef {import('./tree.js').Place} Place
 * @typedef {import('./tree.js').Value} Value
 */

/**
 * A pointer that leads nowhere, such as one to a missing param, gives the last member on its way.
 * @param {Value | undefined} root
 * @param {string} pointer
 * @returns {Member | undefined}
 */
export function memberAt(root, pointer) {
  /** @type {Member | undefined} */
  let found;
  for (const step of pointer.split('/').slice(1)) {
    const name = step.replaceAll('~1', '/').replaceAll('~0', '~');
    const members = (found ? found.value : root)?.members ?? [];
    // Of two with one name, the second is the mistake.
    const next = members.filter((member) => member.name === name).at(-1);
    if (!next) break;
    found = next;
  }
  return found;
}

/**
 * What to underline: a plain value, or else its key or its opening bracket.
 * @param {Member | undefined} member
 * @param {boolean} atKey
 * @returns {Place | undefined}
 */
export function placeToMark(member, atKey) {
  const { key, value } = member ?? {};
  if (!value || (key && (atKey || value.kind !== 'plain'))) return key;
  return value.kind === 'plain' ? value : { start: value.start, end: value.start + 1 };
}

/**
 * The word at a line and a column, which count code points from 1, as the server does.
 * At the end of a line or of the text, it is the last visible one before.
 * @param {string} text
 * @param {number} line
 * @param {number} column
 * @returns {Place}
 */
export function placeAt(text, line, column) {
  let end = text.startsWith('\uFEFF') && line === 1 ? 1 : 0;
  for (let number = 1; number < line; ++number) end = text.indexOf('\n', end) + 1;
  for (let number = 0; number < column && end < text.length && text[end] !== '\n'; ++number) {
    end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  }
  end = text.slice(0, end).trimEnd().length;
  /** @param {number} offset */
  const inWord = (offset) => /[^\s{}[\],:"]/.test(text[offset] ?? '');
  let start = Math.max(0, end - 1);
  if (!inWord(start)) return { start, end };
  while (inWord(start - 1)) --start;
  while (inWord(end)) ++end;
  return { start, end };
}
