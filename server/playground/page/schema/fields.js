// @ts-check
// Follows the JSON Schema to a place in a document.
import { schema as root } from '../data.js';
import { textOf } from '../json/tree.js';

/**
 * @typedef {import('../json/cursor.js').Step} Step
 * @typedef {Record<string, any>} Schema Besides the usual keywords, a property has `manual`.
 */

// In place of an object's type, this keeps the fields of every type.
const ANY_TYPE = Symbol();

/**
 * The schema and all that it includes, less the alternatives for other types of object.
 * @param {Schema} schema
 * @param {string | null | typeof ANY_TYPE} type
 * @returns {Schema[]} Empty if the schema itself is for another type.
 */
function partsOf(schema, type) {
  const own = schema.properties?.type;
  const allowed = own?.const === undefined ? own?.enum : [own.const];
  if (type !== ANY_TYPE && allowed && !allowed.includes(type)) return [];

  /** @type {Schema[][]} Of each group, one must fit. */
  const groups = [
    ...(schema.$ref ? [[resolve(schema.$ref)]] : []),
    ...(schema.allOf ?? []).map((/** @type {Schema} */ part) => [part]),
    ...[schema.anyOf, schema.oneOf].filter(Boolean),
  ];
  const parts = groups.map((group) => group.flatMap((part) => partsOf(part, type)));
  return parts.some((fitting) => fitting.length === 0) ? [] : [schema, ...parts.flat()];
}

/**
 * @param {string} reference
 * @returns {Schema}
 */
function resolve(reference) {
  return reference
    .split('/')
    .slice(1)
    .reduce((schema, name) => schema[name], root);
}

/**
 * @param {Schema[]} schemas
 * @returns {Schema[]} With all that they include, the most particular first.
 */
export function expand(schemas) {
  return schemas.flatMap((schema) => partsOf(schema, ANY_TYPE));
}

/**
 * @param {Schema[]} schemas Of an object.
 * @param {string | undefined} type Its `type`.
 * @returns {Map<string, Schema[]>} The keys that it takes.
 */
export function fieldsOf(schemas, type) {
  // Any type may be chosen in place of the present one. Each is described where it is defined.
  const types = expand(schemas).flatMap(({ properties, description }) =>
    properties?.type ? [{ description, ...properties.type }] : [],
  );
  const fields = new Map(types.length > 0 ? [['type', types]] : []);
  for (const part of schemas.flatMap((schema) => partsOf(schema, type ?? null))) {
    const literals = Object.entries(part.patternProperties ?? {}).flatMap(([pattern, field]) =>
      /^\^\w+\$$/.test(pattern) ? [[pattern.slice(1, -1), field]] : [],
    );
    for (const [name, field] of [...Object.entries(part.properties ?? {}), ...literals]) {
      if (name !== 'type') fields.set(name, [...(fields.get(name) ?? []), field]);
    }
  }
  return fields;
}

/**
 * @param {string} text
 * @param {Schema[]} schemas Of the step's owner.
 * @param {Step} step
 * @returns {Schema[]}
 */
function follow(text, schemas, { owner, name }) {
  if (owner.kind === 'array') {
    return expand(schemas).flatMap((part) => part.prefixItems?.[name] ?? (part.items || []));
  }
  const named = fieldsOf(schemas, textOf(text, owner, 'type')).get(name);
  if (named) return named;
  return expand(schemas).flatMap((part) => {
    const patterns = Object.entries(part.patternProperties ?? {});
    const matched = patterns.find(([pattern]) => new RegExp(pattern).test(name));
    return matched?.[1] ?? (part.additionalProperties || part.unevaluatedProperties || []);
  });
}

/**
 * @param {string} text
 * @param {Step[]} path
 * @returns {Schema[]} Those that the value at the end of the path may follow.
 */
export function schemasAt(text, path) {
  return path.reduce((schemas, step) => follow(text, schemas, step), [root]);
}

/**
 * @param {Schema[]} schemas
 * @param {string} name A definition, such as "source".
 */
export function isA(schemas, name) {
  return expand(schemas).includes(root.$defs[name]);
}
