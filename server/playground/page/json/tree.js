// @ts-check
// The structure of a document's text, which is seldom valid JSON while it is being typed.

/**
 * @typedef {{start: number, end: number}} Place Offsets in the text.
 * @typedef {Place & {kind: 'object' | 'array' | 'plain', members: readonly Member[]}} Value
 *   One that is never closed ends at Infinity.
 * @typedef {object} Member
 * @property {string} name A key, or an item's number.
 * @property {Place} [key]
 * @property {number} [colon] The offset after it.
 * @property {Value} [value]
 */

const TOKEN = /[{}[\],:]|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[^\s{}[\],:"]+/g;
/** @type {readonly Member[]} */
const NO_MEMBERS = [];

/**
 * What a string says, though it may lack its quotes or have a wrong escape.
 * @param {string} token
 * @returns {string}
 */
function unquote(token) {
  try {
    if (token.startsWith('"')) return JSON.parse(token);
  } catch {
    return token.replace(/^"|"$/g, '');
  }
  return token;
}

/**
 * @param {string} text
 * @returns {Value | undefined}
 */
export function parseTree(text) {
  /** @type {Value} */
  const top = { kind: 'array', start: 0, end: Infinity, members: [] };
  const open = [top];
  /** @type {Member | undefined} The one whose value comes next. */
  let waiting;
  const colon = /\s*:/y;
  /** @param {number} lastIndex */
  const colonAt = (lastIndex) => Object.assign(colon, { lastIndex }).test(text);
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    const end = start + token.length;
    const parent = open[open.length - 1];
    const members = /** @type {Member[]} */ (parent.members);
    const kind = token === '{' ? 'object' : token === '[' ? 'array' : 'plain';
    if (token === ':') {
      if (waiting) waiting.colon = end;
    } else if (token === ',' || token === '}' || token === ']') {
      waiting = undefined;
      if (token === ',' || parent === top) continue;
      parent.end = end;
      open.pop();
    } else if (parent.kind === 'object' && kind === 'plain' && (!waiting?.colon || colonAt(end))) {
      members.push((waiting = { name: unquote(token), key: { start, end } }));
    } else {
      /** @type {Value} */
      const value = { kind, start, end, members: NO_MEMBERS };
      if (kind !== 'plain') open.push(Object.assign(value, { end: Infinity, members: [] }));
      if (waiting) waiting.value = value;
      else members.push({ name: String(members.length), value });
      waiting = undefined;
    }
  }
  return top.members[0]?.value;
}

/**
 * @param {Value | undefined} object
 * @param {string} name
 * @returns {Value | undefined}
 */
export function valueOf(object, name) {
  return object?.members.find((member) => member.name === name)?.value;
}

/**
 * @param {string} text
 * @param {Value | undefined} object
 * @param {string} name
 * @returns {string | undefined} Undefined for null, which means absent.
 */
export function textOf(text, object, name) {
  const value = valueOf(object, name);
  const token = value?.kind === 'plain' ? text.slice(value.start, value.end) : 'null';
  return token === 'null' ? undefined : unquote(token);
}
