// Lists what a JSON Schema offers and what a value uses of it, in the same words: each field of each
// kind of object, each of its choices, and each form that a value may take. A kind has the fields
// of its `allOf` as its own, so "stroke" on a rect does not stand for "stroke" on a path.
import { isObject } from './describe.mjs';

const nameOf = (ref) => ref.split('/').at(-1);
const choicesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : []);
const COMMENTS = ['$schema', '$comment'];

function hasType(value, type) {
  if (type === 'integer') return Number.isInteger(value);
  if (type === 'array') return Array.isArray(value);
  return type === 'object' ? isObject(value) : typeof value === type;
}

// Only as much validation as tells the forms of an `anyOf` apart.
function fits(root, schema, value) {
  const choices = choicesOf(schema);
  if (choices.length > 0 && !choices.includes(value)) return false;
  if (schema.type && ![schema.type].flat().some((type) => hasType(value, type))) return false;
  if (typeof value === 'string' && !new RegExp(schema.pattern ?? '').test(value)) return false;
  if (Array.isArray(value) && (value.length < schema.minItems || value.length > schema.maxItems)) {
    return false;
  }
  if (isObject(value)) {
    if (schema.required?.some((key) => !(key in value))) return false;
    if (value.type && !fits(root, schema.properties?.type ?? {}, value.type)) return false;
  }
  const parts = [
    ...(schema.allOf ?? []),
    ...(schema.$ref ? [root.$defs[nameOf(schema.$ref)]] : []),
  ];
  return (
    parts.every((part) => fits(root, part, value)) &&
    (schema.anyOf?.some((form) => fits(root, form, value)) ?? true)
  );
}

function fieldsOf({ properties, patternProperties = {} }) {
  const directives = Object.entries(patternProperties).flatMap(([pattern, schema]) =>
    /^\^\w+\$$/.test(pattern) ? [[pattern.slice(1, -1), schema]] : [],
  );
  return [...Object.entries(properties ?? {}), ...directives].filter(
    ([key]) => !COMMENTS.includes(key),
  );
}

// Yields [schema, name, feature, paths] for each schema one step down. `paths(value)` gives the
// paths, from the value, to which that schema applies.
function* stepsFrom(root, schema, name) {
  const itself = () => [[]];
  if (schema.$ref) {
    const target = root.$defs[nameOf(schema.$ref)];
    yield [target, choicesOf(target).length > 0 ? name : nameOf(schema.$ref), undefined, itself];
  }
  for (const part of schema.allOf ?? []) {
    yield [part.$ref ? root.$defs[nameOf(part.$ref)] : part, name, undefined, itself];
  }
  for (const [index, form] of (schema.anyOf ?? []).entries()) {
    const formName = `${name}(${form.properties?.type?.const ?? nameOf(form.$ref ?? String(index))})`;
    yield [form, formName, formName, (value) => (fits(root, form, value) ? [[]] : [])];
  }
  const fields = fieldsOf(schema);
  for (const [key, field] of fields) {
    const paths = (value) => (isObject(value) && key in value ? [[key]] : []);
    yield [field, `${name}.${key}`, `${name}.${key}`, paths];
  }
  for (const [index, item] of (schema.prefixItems ?? []).entries()) {
    yield [
      item,
      `${name}[${index}]`,
      undefined,
      (value) => (Array.isArray(value) ? [[index]] : []),
    ];
  }
  const member =
    schema.items ?? schema.patternProperties?.['^[^$]'] ?? schema.unevaluatedProperties;
  if (isObject(member)) {
    const paths = (value) =>
      typeof value === 'object' ? Object.keys(value).map((key) => [key]) : [];
    yield [member, `${name}[]`, undefined, paths];
  }
}

export function featuresOffered(root) {
  const features = new Set();
  const seen = new Set();
  const visit = (schema, name) => {
    const step = name + JSON.stringify(schema);
    if (seen.has(step)) return;
    seen.add(step);
    for (const choice of choicesOf(schema)) if (choice !== null) features.add(`${name}=${choice}`);
    for (const [next, nextName, feature] of stepsFrom(root, schema, name)) {
      if (feature) features.add(feature);
      visit(next, nextName);
    }
  };
  visit(root, 'root');
  return features;
}

// Yields [feature, path in the value].
export function* featuresUsed(root, value, schema = root, name = 'root', path = []) {
  if (value === null || value === undefined) return;
  if (choicesOf(schema).includes(value)) yield [`${name}=${value}`, path];
  for (const [next, nextName, feature, paths] of stepsFrom(root, schema, name)) {
    for (const step of paths(value)) {
      const inner = step.length > 0 ? value[step[0]] : value;
      if (feature && inner !== null) yield [feature, [...path, ...step]];
      yield* featuresUsed(root, inner, next, nextName, [...path, ...step]);
    }
  }
}
