// @ts-check
// A template's params, and the values that were entered for them.
import { applyEdits, setMember, writeJson } from '../json/edits.js';
import { isObject, parseObject } from '../json/objects.js';
import { parseTree, valueOf } from '../json/tree.js';

/**
 * @typedef {{name: string, type: string} & Record<string, any>} Param
 * @typedef {Record<string, {value: unknown, enteredFor: string}>} Values By the param's name.
 */

/**
 * @param {string} text
 * @returns {Param[] | undefined} Undefined while the text does not parse.
 */
export function paramsOf(text) {
  if (!text.includes('"params"')) return [];
  const document = parseObject(text);
  if (!document) return undefined;
  return Object.entries(isObject(document.params) ? document.params : {})
    .map(([name, param]) => ({ type: param, ...(isObject(param) ? param : {}), name }))
    .filter(({ name, type }) => !name.startsWith('$') && typeof type === 'string');
}

/**
 * A value holds until the param's type or default is edited, or else that edit would not be seen.
 * @param {Param} param
 */
function signatureOf(param) {
  return JSON.stringify([param.type, param.default]);
}

/**
 * @param {Values} values
 * @param {Param} param
 * @returns {unknown} Undefined if there is none.
 */
export function enteredValue(values, param) {
  const entry = values[param.name];
  return entry?.enteredFor === signatureOf(param) ? entry.value : undefined;
}

/**
 * @param {Values} values
 * @param {Param} param
 * @param {unknown} value Undefined goes back to the default.
 * @returns {Values}
 */
export function withValue(values, param, value) {
  const others = Object.entries(values).filter(([name]) => name !== param.name);
  const entry = { value, enteredFor: signatureOf(param) };
  return Object.fromEntries(value === undefined ? others : [...others, [param.name, entry]]);
}

/**
 * The template with the values as its defaults. Only a stored template can be sent values, and the
 * page stores nothing on the server.
 * @param {string} text
 * @param {Param[]} params Those of the text.
 * @param {Values} values
 */
export function withDefaults(text, params, values) {
  const entered = params.filter((param) => enteredValue(values, param) !== undefined);
  if (entered.length === 0) return text;
  const declarations = valueOf(parseTree(text), 'params');
  const edits = entered.flatMap((param) => {
    const value = enteredValue(values, param);
    const written = valueOf(declarations, param.name);
    if (!written) return [];
    if (written.kind === 'object') return setMember(text, written, 'default', value);
    return { ...written, text: writeJson({ type: param.type, default: value }) };
  });
  return applyEdits(text, edits);
}
