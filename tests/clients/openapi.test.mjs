import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { serve } from '../harness/offstage.mjs';
import { checkTypeScript, readJson, RIGHT, succeed, TEMPLATES, tools, typed, WRONG } from './checking.mjs';

const api = readJson('protocol/openapi.json');

test("the OpenAPI file and the clients' types are what the schemas give", () => {
  succeed('python3', ['-B', inProject('scripts/types/write_types.py'), '--check']);
});

test('every reference leads to a part of the file itself', () => {
  const references = [...JSON.stringify(api).matchAll(/"\$ref":"([^"]*)"/g)].map((match) => match[1]);
  assert.ok(references.includes('#/components/schemas/Node'));
  const resolve = (reference) => reference.split('/').reduce((value, key) => value?.[key], { '#': api });
  assert.deepEqual(references.filter((reference) => !resolve(reference)), []);
});

test('the types have every field of the schemas', () => {
  const fieldsIn = (schema) =>
    schema instanceof Object ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(fieldsIn)] : [];
  const described = new Set(fieldsIn(api.components.schemas));
  const fields = fieldsIn(['protocol/schema.json', 'protocol/sheet/sheet_job.schema.json'].map(readJson));
  assert.ok(fields.includes('pixelRatio'));
  assert.deepEqual(fields.filter((name) => !described.has(name)), []);
});

test('the server serves that file, and refuses the wrong documents', async (t) => {
  const origin = await serve(t);
  assert.deepEqual(await (await fetch(`${origin}/v1/openapi.json`)).json(), api);
  for (const body of WRONG.map((document) => JSON.stringify(document))) {
    const { status, code } = await (await fetch(`${origin}/v1/render`, { method: 'POST', body })).json();
    assert.equal(status, 422, body);
    assert.match(code, /^(unknown_key|missing_key|wrong_type|invalid_value)$/, body);
  }
});

test('with openapi-typescript, the examples compile and wrong documents do not', (t) => {
  const folder = tempFolder(t);
  const args = [folder.write('saved.json', api), '--output', folder.path('api.d.mts')];
  succeed(join(tools, '.bin/openapi-typescript'), args, { cwd: folder.path() });
  const [json, form] = ['application/json', 'multipart/form-data'];
  const body = (operation, type) => `NonNullable<operations["${operation}"]["requestBody"]>["content"]["${type}"]`;
  checkTypeScript(folder, [
    ['import type { components, operations } from "./api.mjs";'],
    ...typed(body('render', json), RIGHT),
    ...typed(body('render', json), WRONG, true),
    [`const form: ${body('render', form)} = { document: { width: 1, height: 1 }, photo: new Blob([]) };`],
    ...typed(body('putTemplate', json), TEMPLATES),
    ...typed(body('renderTemplate', json), [{ title: 'Hello', tags: ['a'] }]),
    ...typed(body('makeSheets', json), [readJson('examples/sheet/game.job.json')]),
    ...typed(body('makeSheets', json), [{ sprites: [{ name: 'a', source: 'a.png' }] }], true),
    ...typed('components["schemas"]["Problem"]["code"]', ['queue_full']),
    ...typed('components["schemas"]["Problem"]["code"]', ['queue_empty'], true),
  ]);
});
