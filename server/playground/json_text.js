// @ts-check
// Finds places in the text of a document, which need not be valid JSON.

/**
 * @typedef {{start: number, end: number}} Place Offsets in the text.
 * @typedef {Place & {kind: string, text: string}} Token
 */

const TOKEN = new RegExp(
  [
    /(?<newline>\n)/,
    /(?<space>[^\S\n]+)/,
    /(?<punctuation>[{}[\],:])/,
    /(?<key>"[^"\\\n]*(?:\\.[^"\\\n]*)*"(?=\s*:))/,
    /(?<string>"[^"\\\n]*(?:\\.[^"\\\n]*)*"?)/,
    /(?<literal>[^\s{}[\],:"]+)/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/**
 * Every character of the text is in one token.
 * @param {string} text
 * @returns {Generator<Token>}
 */
export function* tokensOf(text) {
  for (const { 0: found, index: start, groups = {} } of text.matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((name) => groups[name]) ?? '';
    yield { kind, text: found, start, end: start + found.length };
  }
}

/**
 * The first token of every value, and the key before it if it has one, by JSON Pointer.
 * @param {string} text Valid JSON.
 * @returns {Map<string, {key?: Place, value: Place}>}
 */
function indexValues(text) {
  const values = new Map();
  /** @type {{pointer: string, items: number}[]} */
  const open = [];
  /** @type {Token | undefined} */
  let key;
  for (const token of tokensOf(text)) {
    if (token.kind === 'key') {
      key = token;
    } else if (token.text === '}' || token.text === ']') {
      open.pop();
    } else if (!/^[\s,:]/.test(token.text)) {
      const parent = open.at(-1);
      const step = key && JSON.parse(key.text).replaceAll('~', '~0').replaceAll('/', '~1');
      const pointer = parent ? `${parent.pointer}/${step ?? parent.items++}` : '';
      values.set(pointer, { key, value: token });
      key = undefined;
      if (token.kind === 'punctuation') open.push({ pointer, items: 0 });
    }
  }
  return values;
}

/**
 * Makes a function from a JSON Pointer to its place. A pointer that leads nowhere, such as one to
 * a missing param, gives the last value on its way.
 * @param {string} text Valid JSON.
 * @returns {(pointer: string, atKey?: boolean) => Place | undefined}
 */
export function placeFinder(text) {
  /** @type {ReturnType<indexValues> | undefined} */
  let values;
  return (pointer, atKey = false) => {
    for (; pointer; pointer = pointer.replace(/\/?[^/]*$/, '')) {
      const found = (values ??= indexValues(text)).get(pointer);
      if (!found) continue;
      const opensMore = '{['.includes(text[found.value.start]);
      return ((atKey || opensMore) && found.key) || found.value;
    }
    return undefined;
  };
}

/**
 * The character at a line and a column, which count code points from 1, as the server does.
 * At the end of a line or of the text, it is the last visible one before.
 * @param {string} text
 * @param {number} line
 * @param {number} column
 * @returns {Place}
 */
export function placeAt(text, line, column) {
  if (line === 1 && text.startsWith('\uFEFF')) column += 1;
  const lines = text.split('\n').slice(0, line);
  lines.push([...(lines.pop() ?? '')].slice(0, column).join(''));
  const before = lines.join('\n').trimEnd();
  const last = [...before.slice(-2)].at(-1) ?? '';
  return { start: before.length - last.length, end: before.length };
}

/**
 * @param {string} text
 * @param {Place} place
 * @returns {number} Counted from 1.
 */
export function lineOf(text, place) {
  return text.slice(0, place.start).split('\n').length;
}
