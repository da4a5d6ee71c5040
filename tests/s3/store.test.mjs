import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { range, seeded } from '../harness/numbers.mjs';
import { runAsync, startServer } from '../harness/offstage.mjs';
import { KEY_ID, SECRET, startS3, withoutS3 } from './minio.mjs';

const RELEASE = inProject('tests/compatibility/1.0.0');
const PREFIX = "a b+c/é%20&='(x)";
const STORE = `s3://bucket/${PREFIX}`;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="7"/></svg>';
const DOCUMENT = '{"width":9,"height":9,"scene":{"type":"image","src":"store:art/dot.svg"}}';

const namesIn = ({ text }) => JSON.parse(text).assets.map(({ name }) => name);

async function answersAsAFolderDoes(onDisk, replicas) {
  const { below } = seeded(15);
  const pick = (items) => items[below(16 * items.length) >> 4];
  const tags = ['"none"', '*'];
  const statuses = new Set();
  for (const step of range(150)) {
    const method = pick(['GET', 'PUT', 'PUT', 'DELETE']);
    const isListing = method === 'GET' && pick([true, false, false]);
    const path = isListing
      ? `/v1/assets?prefix=${pick(['', 'a', 'a/', 'a%2B', '..', 'B', '%00'])}`
      : `/v1/assets/${pick(['a', 'a/b', 'a-b', 'B@2x.png', 'n'.repeat(255), '.a'])}`;
    const body = method === 'PUT' ? pick(['one', 'two!', 'one', '']) : null;
    const headers = pick([{}, { 'If-Match': pick(tags) }, { 'If-None-Match': pick(tags) }]);
    const [expected, actual] = await Promise.all(
      [onDisk, pick(replicas)].map(async (server) => {
        const { status, etag, text } = await server.send(method, path, body, headers);
        return { status, etag, text: text.replace(/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, 'TIME') };
      }),
    );
    assert.deepEqual(actual, expected, `${step}: ${method} ${path} ${JSON.stringify(headers)}`);
    if (expected.etag && !tags.includes(expected.etag)) tags.push(expected.etag);
    statuses.add(expected.status);
  }
  assert.deepEqual([...statuses].sort(), [200, 201, 204, 304, 400, 404, 412]);
}

async function oneOfManyWritersWins(replicas) {
  const path = '/v1/assets/race';
  const race = async (request) => {
    const replies = await Promise.all(range(6).map((i) => replicas[i % 2].send(...request(i))));
    const winners = replies.filter(({ status }) => status < 300);
    assert.equal(winners.length, 1);
    assert.ok(replies.every(({ status }) => status < 300 || status === 412 || status === 404));
    const { etag } = await replicas[0].send('GET', path);
    assert.equal(etag, winners[0].etag);
    return etag;
  };
  for (const round of range(3)) {
    const first = await race((i) => ['PUT', path, `${round} ${i}`, { 'If-None-Match': '*' }]);
    const second = await race((i) => ['PUT', path, `next ${i}`, { 'If-Match': first }]);
    const isDeleter = (i) => (i + round) % 3 === 0;
    await race((i) => [isDeleter(i) ? 'DELETE' : 'PUT', path, `last ${i}`, { 'If-Match': second }]);
    await replicas[1].send('DELETE', path);
  }
}

async function movesAStore(t, s3) {
  const copy = (...args) => runAsync(['copy-store', ...args], s3.env);
  const forth = [join(RELEASE, 'store'), 's3://bucket/moved'];
  assert.deepEqual(await copy(...forth), {
    status: 0,
    stdout: '7 copied, 0 already there, 0 different\n',
    stderr: '',
  });
  assert.equal((await copy(...forth)).stdout, '0 copied, 7 already there, 0 different\n');

  const back = tempFolder(t).path('back');
  assert.equal((await copy('s3://bucket/moved', back)).status, 0);
  const moved = await startServer(t, ['--store', 's3://bucket/moved'], s3.env);
  const { files } = JSON.parse(readFileSync(join(RELEASE, 'stored.json')));
  for (const [path, file] of Object.entries(files)) {
    const bytes = readFileSync(join(RELEASE, file), 'latin1');
    assert.equal((await moved.send('GET', path)).text, bytes);
    const [, , collection, ...name] = path.split('/');
    assert.equal(readFileSync(join(back, collection, name.join('+')), 'latin1'), bytes);
  }
  assert.equal((await moved.send('GET', '/v1/templates/social/card/render?title=A')).status, 200);

  await moved.send('PUT', '/v1/assets/ui/page.png', 'newer');
  const again = await copy(...forth);
  assert.equal(again.status, 1);
  assert.match(again.stderr, /assets\/ui\/page.png is there with other bytes/);
  assert.equal((await moved.send('GET', '/v1/assets/ui/page.png')).text, 'newer');
  assert.match((await copy(...forth, '--replace')).stdout, /^1 copied, 6 already there, 0/);
  assert.equal((await copy(`${back}-mistyped`, 's3://bucket/moved')).status, 2);
}

test('a store on a real S3 server', { skip: withoutS3 }, async (t) => {
  const s3 = await startS3(t);
  const folder = tempFolder(t);
  const [onDisk, ...replicas] = await Promise.all([
    startServer(t, ['--store', folder.path('store')], s3.env),
    startServer(t, ['--store', STORE], s3.env),
    startServer(t, ['--store', `${STORE}/`], { ...s3.env, ...(await s3.temporaryKeys()) }),
  ]);

  await t.test('answers as a folder does', () => answersAsAFolderDoes(onDisk, replicas));
  await t.test('lets one of many writers win', () => oneOfManyWritersWins(replicas));
  await t.test('is moved from release 1.0.0, and back', (inner) => movesAStore(inner, s3));

  await t.test('lists nothing that is not its own', async () => {
    for (const key of ['/assets/some+a', '2/assets/some+b', '/assets/some+c d', '/assets/some+e/f']) {
      await s3.put(PREFIX + key, 'x');
    }
    assert.deepEqual(namesIn(await replicas[0].send('GET', '/v1/assets?prefix=some/')), ['some/a']);
  });

  await t.test('gives the same picture to a server and a command, and sees a change', async () => {
    for (const svg of [SVG, SVG.replace('7', '3')]) {
      await onDisk.send('PUT', '/v1/assets/art/dot.svg', svg);
      await replicas[0].send('PUT', '/v1/assets/art/dot.svg', svg);
      const expected = await onDisk.send('POST', '/v1/render', DOCUMENT);
      assert.equal(expected.status, 200);
      assert.equal((await replicas[1].send('POST', '/v1/render', DOCUMENT)).text, expected.text);
      const documents = ['a', 'b', 'c'].map((name) => folder.write(`${name}.json`, DOCUMENT));
      await runAsync(['render', ...documents, '--store', STORE, '-o', folder.path('out')], s3.env);
      assert.equal(folder.read('out/c.png').toString('latin1'), expected.text);
    }
    const flags = ['--store', STORE, '--max-body', String(SVG.length - 1)];
    const { stderr } = await runAsync(['check', folder.path('a.json'), ...flags], s3.env);
    assert.match(stderr, /limit_exceeded.*art\/dot.svg/);
  });

  await t.test('names a wrong key or bucket, and shows no credential', async () => {
    for (const [variables, store, cause] of [
      [{ AWS_SECRET_ACCESS_KEY: `${SECRET}x` }, STORE, /SignatureDoesNotMatch; check AWS_SECRET/],
      [{ AWS_ACCESS_KEY_ID: `${KEY_ID}x` }, STORE, /InvalidAccessKeyId; check AWS_ACCESS/],
      [{}, 's3://other/store', /NoSuchBucket/],
    ]) {
      const flags = ['--listen', '127.0.0.1:0', '--store', store];
      const { status, stderr } = await runAsync(['serve', ...flags], { ...s3.env, ...variables });
      assert.equal(status, 3);
      assert.match(stderr, cause);
      assert.doesNotMatch(stderr, /of.the-tests/);
    }
  });
});
