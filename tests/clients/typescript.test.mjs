import assert from 'node:assert/strict';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { listenWithBodies } from '../harness/loopback.mjs';
import { serve } from '../harness/offstage.mjs';
import { checkTypeScript, manualBlock, readJson, RIGHT, succeed, TEMPLATES, tools, typed, version, WRONG } from './checking.mjs';

const cases = readJson('tests/clients/cases.json');
const RED = { width: 90, height: 60, background: 'red' };

// Returns a project that has the package installed.
function packAndInstall(t) {
  const [source, project] = [tempFolder(t), tempFolder(t)];
  for (const name of ['package.json', 'tsconfig.json', 'src']) {
    cpSync(inProject(`clients/typescript/${name}`), source.path(name), { recursive: true });
  }
  symlinkSync(tools, source.path('node_modules'));
  const flags = ['--offline', '--no-audit', '--no-fund', '--no-update-notifier', '--cache', source.path('cache')];
  succeed('npm', ['pack', '--ignore-scripts=false', ...flags], { cwd: source.path() });
  project.write('package.json', { type: 'module' });
  succeed('npm', ['install', source.path(`offstage-client-${version}.tgz`), ...flags], { cwd: project.path() });
  return project;
}

// Answers with each of `answers`, a [status, headers, body] or null for silence, and then the last.
async function mock(t, ...answers) {
  const requests = [];
  const url = await listenWithBodies(t, ({ body }, response) => {
    const answer = answers[requests.push({ body: String(body), at: performance.now() }) - 1] ?? answers.at(-1);
    if (answer) response.writeHead(answer[0], answer[1]).end(answer[2]);
  });
  return { url, requests };
}

test('the TypeScript package', async (t) => {
  const project = packAndInstall(t);
  const { Offstage, OffstageError, signUrl } = await import(project.write('main.js', 'export * from "offstage-client";'));
  const url = await serve(t, '--token', 'token', '--signing-key', 'secret');
  const client = new Offstage({ url: `${url}/`, token: 'token' });

  await t.test('is built with the tools that it names', () => {
    const [own, ours] = ['clients/typescript', 'scripts/js'].map((folder) => readJson(`${folder}/package.json`).devDependencies);
    assert.deepEqual({ ...ours, ...own }, ours);
  });

  await t.test('types the examples and the manual, and not wrong documents', () => {
    const error = 'new OffstageError(500, {})';
    checkTypeScript(project, [
      ...manualBlock('ts').split('\n').map((line) => [line]),
      ['import type { Document, Template, WarningCode } from "offstage-client";'],
      ...typed('Document', RIGHT),
      ...typed('Template', [...RIGHT, ...TEMPLATES, cases.card, cases.thumbnail]),
      ...typed('Document', [...WRONG, cases.thumbnail], true),
      ...typed('Template', WRONG, true),
      ...typed('Document', [{ width: '50px' }, { anchor: [0] }, { x: 1, text: 'No type' }].map((scene) => ({ ...RED, scene })), true),
      ...typed('WarningCode', ['text_overflow']),
      ...typed('WarningCode', ['queue_full'], true),
      [`${error}.code === "queue_full";`],
      [`${error}.code === "queue_empty";`, true],
    ]);
  });

  await t.test("runs the manual's example", () => {
    cpSync(inProject('examples/hello.golden.png'), project.path('upload.jpg'));
    const script = project.write('manual.js', manualBlock('ts').replace('http://127.0.0.1:8080', url));
    const env = { OFFSTAGE_TOKEN: 'token', OFFSTAGE_SIGNING_KEY: 'secret' };
    const printed = succeed(process.execPath, [script], { cwd: project.path(), env });
    assert.match(printed, /^https:\/\/img\.example\.com\/v1\/templates\/.*&sig=[0-9a-f]{64}\n$/);
    assert.equal(readFileSync(project.path('small.webp')).toString('latin1', 8, 12), 'WEBP');
  });

  // Only now, because a connection could grow stale while the tests above block this process.
  const photo = (await client.render(RED)).bytes;

  await t.test('renders, with stats, warnings, frames and widths', async () => {
    const document = { ...RED, draw: [{ type: 'rect', width: 1, height: 1 }] };
    const { width, height, mediaType, warningCount, stats } = await client.render(document);
    assert.deepEqual([width, height, mediaType, warningCount, stats.nodes], [90, 60, 'image/png', 1, 1]);
    const { frames, warnings } = await client.renderFrames({ ...document, frames: { count: 2, fps: 4 } });
    assert.deepEqual(frames.map((frame) => [frame.time, frame.width]), [[0, 90], [0.25, 90]]);
    assert.deepEqual(warnings.map(({ code, pointer }) => [code, pointer]), [['nothing_to_draw', '/draw/0']]);
    const [small] = (await client.renderFrames({ ...RED, output: { widths: [30, 90] } })).frames;
    assert.deepEqual([small.width, small.height, (await client.inspect(small.bytes)).width], [30, 20, 30]);
  });

  await t.test('uploads any kind of bytes, under any name', async () => {
    const view = Buffer.concat([Buffer.from('before'), photo]).subarray(6);
    for (const src of cases.uploadNames) {
      for (const bytes of [view, new Blob([photo]), Uint8Array.from(photo).buffer]) {
        const document = { width: 'auto', height: 'auto', scene: { type: 'image', src } };
        const picture = await client.render(document, { files: { [src]: bytes } });
        const { width, color } = await client.inspect(picture.bytes, { colors: true });
        assert.deepEqual([width, color], [90, '#ff0000']);
      }
    }
  });

  await t.test('keeps assets, on conditions', async () => {
    const name = 'brand/logo@2x.png';
    const { etag } = await client.assets.put(name, photo, { ifNoneMatch: '*' });
    await client.assets.put('other', new Uint8Array(1));
    assert.deepEqual(await client.assets.get(name), { content: photo, etag });
    assert.deepEqual((await client.assets.list('brand/')).map((entry) => [entry.name, entry.size]), [[name, photo.length]]);
    assert.equal((await client.inspect(`store:${name}`)).height, 60);
    await assert.rejects(client.assets.put(name, photo, { ifNoneMatch: '*' }), { code: 'precondition_failed' });
    await assert.rejects(client.assets.delete(name, { ifMatch: '"old"' }), { code: 'precondition_failed' });
    await client.assets.delete(name, { ifMatch: etag });
    await assert.rejects(client.assets.get(name), { code: 'not_found', status: 404 });
    for (const bad of cases.badNames) await assert.rejects(client.assets.delete(bad), RangeError);
  });

  await t.test('keeps and renders templates', async () => {
    await client.templates.put('t/thumbnail', cases.thumbnail);
    assert.deepEqual((await client.templates.get('t/thumbnail')).content, cases.thumbnail);
    assert.deepEqual((await client.templates.list('t/')).map(({ name }) => name), ['t/thumbnail']);
    const picture = await client.renderTemplate('t/thumbnail', { size: 30 }, { files: { photo }, accept: 'image/webp' });
    assert.deepEqual([picture.mediaType, picture.width, picture.height], ['image/webp', 30, 20]);
    const { mediaType, frames } = await client.renderTemplateFrames('t/thumbnail', { size: undefined }, { files: { photo } });
    assert.deepEqual([mediaType, frames[0].width], ['image/jpeg', 40]);
  });

  await t.test('throws errors with their codes', async () => {
    const error = await client.render({ ...RED, scene: { opacity: 50 } }).catch((thrown) => thrown);
    assert.ok(error instanceof OffstageError);
    assert.deepEqual([error.status, error.code, error.pointer], [422, 'invalid_value', '/scene/opacity']);
    assert.match(error.message, /^invalid_value at \/scene\/opacity: .*50/);
    await assert.rejects(new Offstage({ url }).render(RED), { code: 'unauthorized' });
    await assert.rejects(client.render({ ...RED, scene: { x: NaN } }), RangeError);
    const origin = await mock(t, [418]);
    const fetching = new Offstage({ url: await serve(t, '--source', `photos=${origin.url}/`) });
    await assert.rejects(fetching.inspect('photos:a.png'), { code: 'fetch_failed', originStatus: 418 });
  });

  await t.test('signs URLs that give the picture of their params', async () => {
    assert.equal(signUrl('card', cases.vector.params, { key: 'secret' }), cases.vector.url);
    await client.templates.put('social/card@2', cases.card);
    const get = (params, options) => fetch(signUrl('social/card@2', params, { url: `${url}/`, key: 'secret', ...options }));
    for (const params of cases.signed) {
      const { bytes } = await client.renderTemplate('social/card@2', params);
      for (const expires of [undefined, new Date(Date.now() + 3_600_500)]) {
        assert.deepEqual(new Uint8Array(await (await get(params, { expires })).arrayBuffer()), bytes);
      }
    }
    assert.equal((await (await get({}, { expires: new Date(Date.now() - 5000) })).json()).code, 'url_expired');
    assert.equal((await (await get({}, { key: 'other' })).json()).code, 'bad_signature');
    assert.throws(() => get({}, { key: '' }), RangeError);
    assert.throws(() => get({ exp: 1 }), RangeError);
    assert.throws(() => get({}, { expires: new Date('never') }), RangeError);
  });

  const busy = (after) => [503, after && { 'Retry-After': after }, '{"code": "queue_full", "detail": "", "pointer": ""}'];

  await t.test('waits as a 503 asks, and sends the same body again', async () => {
    const { url, requests } = await mock(t, busy('1'), busy(new Date(0).toUTCString()), [200, {}, '{"width": 7}']);
    assert.equal((await new Offstage({ url }).inspect(Buffer.from('file'))).width, 7);
    assert.deepEqual(requests.map(({ body }) => body), ['file', 'file', 'file']);
    assert.ok(requests[1].at - requests[0].at > 990);
  });

  await t.test('bounds its retries, and retries nothing else', async () => {
    for (const [answer, options, tries, expected] of [
      [busy('0'), {}, 4, { code: 'queue_full' }],
      [busy('0'), { retries: 0 }, 1, { code: 'queue_full' }],
      [busy('3600'), {}, 1, { code: 'queue_full' }],
      [busy(new Date(Date.now() + 3_600_000).toUTCString()), {}, 1, { code: 'queue_full' }],
      [[503, {}, '<h1>Down</h1>'], { retries: 2, maxWaitSeconds: 0.01 }, 3, { code: undefined, detail: '<h1>Down</h1>' }],
      [[500, { 'Retry-After': '0' }, 'null'], {}, 1, { status: 500 }],
      [[302, { Location: '/elsewhere' }], {}, 1, { status: 302 }],
    ]) {
      const { url, requests } = await mock(t, answer);
      await assert.rejects(new Offstage({ url, ...options }).render(RED, { files: { photo } }), expected);
      assert.deepEqual(requests.map(({ body }) => body.includes('"red"')), Array(tries).fill(true));
    }
  });

  await t.test('stops at a timeout or a signal', async () => {
    const [silent, slow] = [await mock(t, null), await mock(t, busy('3600'))];
    await assert.rejects(new Offstage({ url: silent.url, timeoutSeconds: 0.05 }).render(RED), /Timeout|Abort/);
    for (const { url } of [silent, slow]) {
      const patient = new Offstage({ url, maxWaitSeconds: 3600, timeoutSeconds: Infinity });
      await assert.rejects(patient.render(RED, { signal: AbortSignal.timeout(100) }), /Timeout|Abort/);
    }
  });
});
