import assert from 'node:assert/strict';
import { join } from 'node:path';
import { withServer } from './harness/program.mjs';
import { assertLooksTheSame, testEachRelease } from './harness/promises.mjs';
import { read, readJson, write } from './harness/releases.mjs';
import { fetchSigned, sign } from './topics/store.mjs';

testEachRelease('its store opens whole, and takes more', async (t, place) => {
  const { files } = readJson(place.folder, 'stored.json');
  await withServer(place, { flags: ['--store', 'store'] }, async (server) => {
    const listed = [];
    for (const kind of ['assets', 'templates']) {
      const listing = JSON.parse((await server.send({ path: `/v1/${kind}` })).body);
      listed.push(...listing[kind].map(({ name }) => `/v1/${kind}/${name}`));
    }
    assert.deepEqual(listed.sort(), Object.keys(files).sort());
    for (const [path, file] of Object.entries(files)) {
      await t.test(path, async () => {
        const body = read(place.folder, file);
        assert.deepEqual((await server.send({ path })).body, body);
        assert.equal((await server.send({ method: 'PUT', path, body })).status, 200);
      });
    }
  });
});

testEachRelease('its signed URLs are accepted', (t, place) =>
  fetchSigned(place, readJson(place.folder, 'answers/signed.json'), (name, { status, body }) =>
    t.test(name, () => {
      assert.equal(status, 200, body.toString());
      write(join(place.folder, `${name}.png`), body);
      return assertLooksTheSame(place, `answers/signed/${name}.png`, `${name}.png`);
    }),
  ),
);

testEachRelease('sign gives the same URLs', async (t, place) => {
  const signed = readJson(place.folder, 'answers/signed.json');
  for (const [name, { url, expires }] of Object.entries(
    readJson(place.folder, 'stored.json').urls,
  )) {
    await t.test(name, async () => {
      if (!expires) return assert.equal(await sign(place, url), signed[name]);
      assert.equal(await sign(place, signed[name].replace(/&sig=\w+/, '')), signed[name]);
      const before = Math.floor(Date.now() / 1000);
      const fresh = await sign(place, url, '--expires', String(expires));
      const from = Number(fresh.match(/\bexp=(\d+)/)[1]) - expires;
      assert.ok(before <= from && from <= Date.now() / 1000, fresh);
    });
  }
});
