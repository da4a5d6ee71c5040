// @ts-check
// What could be typed at the cursor.
import { writeJson } from '../json/edits.js';
import { textOf, valueOf } from '../json/tree.js';
import { choicesOf, explain } from './explain.js';
import { expand, fieldsOf, isA, schemasAt } from './fields.js';

/**
 * @typedef {import('../json/cursor.js').Cursor} Cursor
 * @typedef {import('./explain.js').Explanation & {json: string}} Suggestion
 */

/**
 * @param {string} text
 * @param {Cursor} cursor
 * @returns {Suggestion[]}
 */
function suggestKeys(text, { path, member }) {
  const { owner } = path[path.length - 1];
  const taken = new Set(owner.members.filter((other) => other !== member).map(({ name }) => name));
  // The keys of `animate` are the fields of its node.
  const animates =
    path.at(-2)?.name === 'animate' && isA(schemasAt(text, path.slice(0, -2)), 'node');
  if (animates) ['type', 'children', 'animate', 'if', 'each'].forEach((name) => taken.add(name));
  const depth = path.length - (animates ? 2 : 1);
  const type = textOf(text, path[depth].owner, 'type');
  return [...fieldsOf(schemasAt(text, path.slice(0, depth)), type)]
    .filter(([name]) => !taken.has(name))
    .sort(([a], [b]) => rank(a) - rank(b) || a.localeCompare(b, 'en'))
    .map(([name, schemas]) => ({ ...explain(name, schemas), json: JSON.stringify(name) }));
}

/** @param {string} key */
function rank(key) {
  return key === 'type' ? 0 : key.startsWith('$') ? 2 : 1;
}

/**
 * @param {string} text
 * @param {Cursor} cursor
 * @param {string[]} uploads
 * @returns {Suggestion[]}
 */
function suggestValues(text, { path }, uploads) {
  const schemas = schemasAt(text, path);
  const parts = expand(schemas);
  const { name } = path[path.length - 1];
  const about = explain(name, schemas);
  const types = parts.flatMap((part) => part.type ?? []);
  /** @param {string} key */
  const declared = (key) => valueOf(path[0].owner, key)?.members ?? [];
  const params = path[0].name === 'params' ? [] : declared('params').map((param) => param.name);
  const placeholders = types.includes('string') ? params.map((param) => `{{${param}}}`) : [];
  const families = declared('fonts').flatMap(({ value }) => textOf(text, value, 'family') ?? []);
  const values = [
    ...choicesOf(parts),
    ...(types.includes('boolean') ? [true, false] : []),
    ...(isA(schemas, 'source') ? uploads : []),
    ...(name === 'font' ? families : []),
    ...parts.flatMap((part) => (part.default === undefined ? [] : [part.default])),
    ...(isA(schemas, 'name') ? [] : parts.flatMap((part) => part.examples ?? [])),
    ...(types.includes('object') ? [{}] : []),
    ...(types.includes('array') ? [[]] : []),
    ...(name === 'if' || name === 'each' ? params : placeholders),
  ];
  const byJson = new Map(values.map((value) => [writeJson(value), value]));
  return [...byJson].map(([json, value]) => {
    const own = name === 'type' && schemas.find((schema) => schema.const === value);
    const { description, manual } = own ? explain(json, [own]) : about;
    return { name: typeof value === 'string' ? value : json, description, manual, json };
  });
}

/**
 * Those that start with what is typed come first, and then those that hold it.
 * @param {string} text
 * @param {Cursor} cursor
 * @param {string} typed
 * @param {string[]} uploads
 * @returns {Suggestion[]}
 */
export function suggest(text, cursor, typed, uploads) {
  const all = cursor.atKey ? suggestKeys(text, cursor) : suggestValues(text, cursor, uploads);
  /** @param {Suggestion} suggestion */
  const position = ({ name }) => name.toLowerCase().indexOf(typed.toLowerCase());
  return [
    ...all.filter(({ name }) => name === typed),
    ...all.filter((one) => position(one) === 0 && one.name !== typed),
    ...all.filter((one) => position(one) > 0),
  ];
}
