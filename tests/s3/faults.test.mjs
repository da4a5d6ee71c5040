import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runAsync, startServer } from '../harness/offstage.mjs';
import { failure, mockS3 } from './mock_s3.mjs';

const KEYS = {
  AWS_ACCESS_KEY_ID: 'hidden-id',
  AWS_SECRET_ACCESS_KEY: 'hidden-secret',
  AWS_SESSION_TOKEN: 'hidden-token',
};
const cut = (request, response) => response.destroy();

async function start(t, variables) {
  const s3 = await mockS3(t);
  const env = s3.envWith({ ...KEYS, ...variables });
  return { s3, server: await startServer(t, ['--store', 's3://bucket/store'], env) };
}

test('passing faults', async (t) => {
  const { s3, server } = await start(t);

  await t.test('are tried again, with longer and longer pauses', async () => {
    s3.next(/^PUT .*\/a$/, failure(500, 'InternalError'), failure(503, 'SlowDown'), failure(429));
    assert.equal((await server.send('PUT', '/v1/assets/a', 'one')).status, 201);
    const puts = s3.requests.filter(({ method, url }) => method === 'PUT' && url.endsWith('/a'));
    assert.equal(puts.length, 4);
    [45, 95, 195].forEach((least, i) => assert.ok(puts[i + 1].at - puts[i].at >= least));
  });

  await t.test('a body that is cut short is never taken for the file', async () => {
    s3.next(/^GET .*\/a$/, cut, (request, response) => {
      response.writeHead(200, { 'content-length': 3, etag: '"x"' });
      response.write('o', () => response.destroy());
    });
    assert.equal((await server.send('GET', '/v1/assets/a')).text, 'one');
    assert.deepEqual(s3.faults, []);
  });

  await t.test('a conditional write whose answer is lost still succeeds', async () => {
    const applyAndCut = (request, response) => s3.apply(request) && response.destroy();
    s3.next(/^PUT .*\/b$/, applyAndCut);
    const first = await server.send('PUT', '/v1/assets/b', 'one', { 'If-None-Match': '*' });
    assert.equal(first.status, 201);
    s3.next(/^PUT .*\/b$/, failure(409, 'ConditionalRequestConflict'), applyAndCut);
    const second = await server.send('PUT', '/v1/assets/b', 'two', { 'If-Match': first.etag });
    assert.equal(second.status, 200);
    s3.next(/^PUT .*\/b$/, applyAndCut);
    const third = await server.send('DELETE', '/v1/assets/b', null, { 'If-Match': second.etag });
    assert.equal(third.status, 204);
    assert.deepEqual(s3.faults, []);
  });

  await t.test('a write between the check and the change wins', async () => {
    for (const method of ['PUT', 'DELETE']) {
      const { etag } = await server.send('PUT', '/v1/assets/c', 'one');
      s3.next(/^PUT .*\/c$/, (request, response) => {
        s3.apply({ ...request, headers: {}, body: Buffer.from('theirs') });
        s3.answer(request, response);
      });
      const body = method === 'PUT' ? 'ours' : null;
      const late = await server.send(method, '/v1/assets/c', body, { 'If-Match': etag });
      assert.equal(late.status, 412);
      assert.equal((await server.send('GET', '/v1/assets/c')).text, 'theirs');
    }
  });

  await t.test('a listing goes on after a fault in a later page', async () => {
    for (const name of ['d/1', 'd/2', 'd/3']) await server.send('PUT', `/v1/assets/${name}`, 'x');
    s3.next(/continuation-token/, failure(503, 'SlowDown'));
    const { assets } = JSON.parse((await server.send('GET', '/v1/assets')).text);
    assert.deepEqual(assets.map(({ name }) => name), ['a', 'c', 'd/1', 'd/2', 'd/3']);
    assert.deepEqual(assets[0], { name: 'a', size: 3, modified: '2030-01-02T03:04:05Z' });
  });

  await t.test('an unchanged file is not downloaded again', async () => {
    assert.equal((await server.send('GET', '/v1/assets/a')).text, 'one');
    assert.equal(s3.requests.at(-1).status, 304);
  });

  await t.test("the bucket's region is taken from its refusal", async () => {
    s3.next(/./, failure(301, 'PermanentRedirect', { 'x-amz-bucket-region': 'eu-north-1' }));
    assert.equal((await server.send('GET', '/v1/assets/a')).status, 200);
    assert.match(s3.requests.at(-1).headers.authorization, /\/eu-north-1\/s3\//);
  });
});

test('lasting faults', async (t) => {
  const { s3, server } = await start(t, { AWS_MAX_ATTEMPTS: '2' });
  const page = (xml) => (request, response) =>
    request.url.includes('list-type') ? response.end(xml) : s3.answer(request, response);
  const endless = '<ListBucketResult><IsTruncated>true</IsTruncated></ListBucketResult>';

  for (const [fault, path, cause] of [
    [failure(503, 'SlowDown'), '/a', /S3 answered 503 SlowDown, after 2 attempts/],
    [cut, '/a', /S3 did not answer/],
    [failure(403, 'AccessDenied'), '/a', /403 AccessDenied; without s3:ListBucket/],
    [failure(400, 'ExpiredToken'), '/a', /400 ExpiredToken; AWS_SESSION_TOKEN/],
    [failure(404, 'NoSuchBucket'), '/a', /404 NoSuchBucket/],
    [failure(307, 'TemporaryRedirect', { location: `${s3.endpoint}/other` }), '/a', /307/],
    [page('<html>Sign in</html>'), '', /no listing/],
    [page(endless), '', /named no next page/],
  ]) {
    await t.test(`${cause} is io_failed, and shows no credential`, async () => {
      s3.always = fault;
      const { status, text } = await server.send('GET', `/v1/assets${path}`);
      assert.deepEqual([status, JSON.parse(text).code], [500, 'io_failed']);
      assert.match(text, cause);
      assert.doesNotMatch(text + server.log(), /hidden|Signature=/);
    });
  }
  assert.ok(!s3.requests.some(({ url }) => url === '/other'));

  const ignoring = (request, response) => s3.answer({ ...request, headers: {} }, response);
  const refusing = (request, response) => {
    const { method, headers } = request;
    const hasCondition = method === 'PUT' && (headers['if-match'] ?? headers['if-none-match']);
    (hasCondition ? failure(501, 'NotImplemented') : s3.answer)(request, response);
  };
  for (const [name, fault] of Object.entries({ ignoring, refusing })) {
    await t.test(`a server ${name} conditions takes only plain writes`, async () => {
      s3.always = fault;
      const { status, etag } = await server.send('PUT', `/v1/assets/${name}`, 'one');
      assert.equal(status, 201);
      const { text } = await server.send('PUT', `/v1/assets/${name}`, 'two', { 'If-Match': etag });
      assert.match(text, /io_failed.*does not follow If-Match/s);
      assert.equal((await server.send('GET', `/v1/assets/${name}`)).text, 'one');
    });
  }

  await t.test('a newer format stops writes, and the next start', async () => {
    s3.always = null;
    const url = '/bucket/store/offstage-store-format';
    s3.apply({ method: 'PUT', url, headers: {}, body: Buffer.from('2\n') });
    assert.match((await server.send('PUT', '/v1/assets/a', 'x')).text, /has format 2/);
    const flags = ['--listen', '127.0.0.1:0', '--store', 's3://bucket/store'];
    const { status, stderr } = await runAsync(['serve', ...flags], s3.envWith(KEYS));
    assert.equal(status, 3);
    assert.match(stderr, /has format 2/);
  });
});
