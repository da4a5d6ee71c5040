// @ts-check
import { writeJson } from '../json/edits.js';
import { textOf } from '../json/tree.js';
import { expand, schemasAt } from './fields.js';

/**
 * @typedef {import('../json/cursor.js').Step} Step
 * @typedef {import('./fields.js').Schema} Schema
 * @typedef {{name: string, description: string, manual?: string}} Explanation
 */

const MAX_LISTED_CHOICES = 8;

/**
 * @param {Schema[]} parts
 * @returns {unknown[]} The values that they name.
 */
export function choicesOf(parts) {
  const choices = parts.flatMap((part) => part.enum ?? part.const ?? []);
  return [...new Set(choices)].filter((choice) => choice !== null);
}

/**
 * @param {string} name
 * @param {Schema[]} schemas
 * @returns {Explanation}
 */
export function explain(name, schemas) {
  const parts = expand(schemas);
  /** @param {string} keyword */
  const first = (keyword) => parts.find((part) => part[keyword] !== undefined)?.[keyword];
  if (name === 'type' && schemas.length > 1) {
    const description = `One of ${choicesOf(parts).join(', ')}.`;
    return { name, description, manual: first('manual') };
  }
  const choices = choicesOf(parts).map(writeJson);
  const sentences = [
    first('description'),
    choices.length > 1 &&
      choices.length <= MAX_LISTED_CHOICES &&
      `It can be ${choices.join(', ')}.`,
    first('default') !== undefined && `The default is ${writeJson(first('default'))}.`,
  ];
  return { name, description: sentences.filter(Boolean).join(' '), manual: first('manual') };
}

/**
 * Explains the innermost field on the path that the schema says something about.
 * @param {string} text
 * @param {Step[]} path
 * @returns {Explanation | undefined}
 */
export function explainPath(text, path) {
  /** @type {Explanation | undefined} */
  let found;
  for (let length = path.length; length > 0 && !found?.manual; --length) {
    const { owner, name } = path[length - 1];
    if (owner.kind === 'array') continue;
    const schemas = schemasAt(text, path.slice(0, length));
    const type = name === 'type' && textOf(text, owner, name);
    const chosen = schemas.filter((schema) => schema.const === type);
    const next =
      type && chosen.length > 0 ? explain(type, chosen.slice(0, 1)) : explain(name, schemas);
    if (found) found.manual = next.manual;
    else if (next.description || next.manual) found = next;
  }
  return found;
}
