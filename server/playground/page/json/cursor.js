// @ts-check

/**
 * @typedef {import('./tree.js').Member} Member
 * @typedef {import('./tree.js').Place} Place
 * @typedef {import('./tree.js').Value} Value
 * @typedef {{owner: Value, name: string}} Step From an object or an array to one of its members.
 * @typedef {object} Cursor
 * @property {Step[]} path To the member at the cursor, whose name is empty if it is yet to be typed.
 * @property {boolean} atKey
 * @property {Place} word The key or plain value at the cursor. It may be empty.
 * @property {Member} [member]
 */

/**
 * @param {string} text
 * @param {Value | undefined} root
 * @param {number} offset
 * @returns {Cursor | undefined} Undefined outside the root.
 */
export function cursorAt(text, root, offset) {
  /** @param {Value} value */
  const encloses = ({ kind, start, end }) => kind !== 'plain' && start < offset && offset < end;
  /** @type {Step[]} */
  const path = [];
  let owner = root;
  while (owner && encloses(owner)) {
    const before = owner.members.filter(({ key, value }) => ((key ?? value)?.start ?? 0) <= offset);
    const member = before.at(-1);
    if (!member?.value || !encloses(member.value)) {
      const { name, ...rest } = cursorAmongMembers(text, owner, before, offset);
      return { path: [...path, { owner, name }], ...rest };
    }
    path.push({ owner, name: member.name });
    owner = member.value;
  }
  return undefined;
}

/**
 * @param {string} text
 * @param {Value} owner The innermost that holds the offset.
 * @param {Member[]} before Its members that start by then.
 * @param {number} offset
 * @returns {Omit<Cursor, 'path'> & {name: string}}
 */
function cursorAmongMembers(text, owner, before, offset) {
  const member = before.at(-1);
  const word = { start: offset, end: offset };
  if (member) {
    const { name, key, colon, value } = member;
    if (key && offset <= key.end) return { name, member, atKey: true, word: key };
    if (value && value.start <= offset && offset <= value.end) {
      return { name, member, atKey: false, word: value.kind === 'plain' ? value : word };
    }
    if (colon && colon <= offset && text.slice(colon, offset).trim() === '') {
      return { name, member, atKey: false, word };
    }
  }
  const atKey = owner.kind === 'object';
  return { name: atKey ? '' : String(before.length), atKey, word };
}
