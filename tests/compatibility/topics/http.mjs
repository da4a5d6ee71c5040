// The routes: statuses, headers, bodies, error codes, metrics and log lines.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { describeFile, describeImage, describeJson, mapValues, shapeOf } from '../harness/describe.mjs';
import { write } from '../harness/releases.mjs';
import { runServers } from '../harness/requests.mjs';

const TRANSPORT_HEADERS = ['date', 'connection', 'content-length', 'transfer-encoding'];
const UNSTABLE_HEADERS = [
  'etag',
  'x-request-id',
  'server',
  'content-security-policy',
  'retry-after',
];
const unique = (items) => ({ atLeastThese: [...new Set(items)].sort() });

function describeHeader(value, name, sent) {
  if (name === 'x-request-id' && sent['X-Request-Id']) return value;
  if (UNSTABLE_HEADERS.includes(name)) return 'present';
  if (name === 'offstage-stats') return describeJson(JSON.parse(value));
  if (name === 'server-timing') return unique(value.match(/\w+(?=;dur=)/g));
  if (name === 'allow') return unique(value.split(/, */));
  return value;
}

// Each metric's type, and each label with its values, but for the bounds of buckets.
function describeMetrics(text) {
  const types = [...text.matchAll(/^# TYPE (\S+) (\S+)$/gm)].map(([, name, type]) => [name, type]);
  const labels = {};
  for (const [, name, pairs = ''] of text.matchAll(/^(\w+)(?:\{(.*)\})? \S+$/gm)) {
    // Whether /readyz was asked too early is chance.
    if (pairs.includes('code="503"')) continue;
    labels[name] ??= [];
    labels[name].push(
      ...(pairs.match(/\w+="[^"]*"/g) ?? []).map((pair) => pair.replace(/^le=.*/, 'le')),
    );
  }
  return { types: Object.fromEntries(types), labels: mapValues(labels, unique) };
}

function describeOpenApi({ paths }) {
  const statuses = (operation) => unique(Object.keys(operation.responses ?? {}));
  return mapValues(paths, (methods) => mapValues(methods, statuses));
}

// The names of a JSON Schema's fields and choices, however it is arranged.
function namesIn(schema) {
  if (typeof schema !== 'object' || schema === null) return [];
  const choices = Array.isArray(schema.enum) ? schema.enum : []; // A field may be named "enum".
  const own = [...Object.keys(schema.properties ?? {}), ...choices, schema.const];
  return [
    ...own.filter((name) => typeof name === 'string'),
    ...Object.values(schema).flatMap(namesIn),
  ];
}

// A listed request's `body` says how to read the answer, where its content does not.
const READERS = {
  metrics: (bytes) => describeMetrics(bytes.toString()),
  openapi: (bytes) => describeOpenApi(JSON.parse(bytes)),
  schema: (bytes) => unique(namesIn(JSON.parse(bytes))),
  bytes: (bytes) => ({ sha256: createHash('sha256').update(bytes).digest('hex') }),
};

function describeResponse({ status, headers, body, listed }) {
  const kept = Object.entries(headers).filter(([name]) => !TRANSPORT_HEADERS.includes(name));
  return {
    status,
    headers: mapValues(Object.fromEntries(kept), (value, name) =>
      describeHeader(value, name, listed.headers ?? {}),
    ),
    body: (READERS[listed.body] ?? describeFile)(body),
  };
}

// The keys of the lines about requests, with their types.
function describeLog(lines) {
  const records = lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  return Object.assign({}, ...records.filter(({ message }) => message === 'request').map(shapeOf));
}

export async function observeHttp(place, filesFolder) {
  const answers = {};
  for (const [server, { status, log, responses }] of Object.entries(await runServers(place))) {
    for (const [name, response] of Object.entries(responses)) {
      answers[`${server}: ${name}`] = describeResponse(response);
      if (response.listed.body !== 'picture') continue;
      const file = `${name.replaceAll(' ', '-')}.${describeImage(response.body)?.format}`;
      write(join(filesFolder, server, file), response.body);
    }
    answers[`${server}: after SIGTERM`] = { status, log: describeLog(log) };
  }
  return answers;
}
