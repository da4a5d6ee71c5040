import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer } from '../harness/offstage.mjs';

const bytesOf = (reply) => Buffer.from(reply.text, 'latin1');
const FADING = {
  width: 4,
  height: 4,
  background: 'white',
  frames: { count: 2, fps: 10 },
  scene: {
    type: 'rect',
    width: 4,
    height: 4,
    fill: 'red',
    animate: { opacity: { keys: [[0, 1], [0.1, 0]] } },
  },
};

test('an animated upload', async (t) => {
  const server = await startServer(t);
  const render = (document, output, accept = '*/*') =>
    server.send('POST', '/v1/render', JSON.stringify({ ...document, output }), { accept });
  const webp = bytesOf(await render(FADING, { format: 'webp', lossless: true }));

  await t.test('is a still rather than a format that the client did not name', async () => {
    const scene = { type: 'image', src: `data:;base64,${webp.toString('base64')}` };
    const upload = { width: 4, height: 4, frames: 'source', scene };
    for (const [document, format, accept, chosen, warnings] of [
      [upload, ['webp', 'jpeg'], '*/*', 'jpeg', 1],
      [upload, ['jpeg', 'webp'], 'image/jpeg', 'jpeg', 1],
      [upload, ['jpeg', 'webp'], 'image/jpeg,image/webp', 'webp', 0],
      [upload, ['webp', 'gif'], '*/*', 'gif', 0],
      [FADING, ['webp', 'jpeg'], 'image/jpeg', 'webp', 0],
    ]) {
      const { headers } = await render(document, { format }, accept);
      assert.deepEqual(
        [headers.get('content-type'), Number(headers.get('offstage-warnings'))],
        [`image/${chosen}`, warnings],
        `${format} for ${accept}`,
      );
    }
  });

  await t.test('has alpha if its first frame leaves a part of the canvas bare', async () => {
    const [flags, lastColumn, alphaFlag] = [20, 24, 0x10];
    const alpha = async () =>
      JSON.parse((await server.send('POST', '/v1/inspect', webp)).text).alpha;
    webp[flags] &= ~alphaFlag;
    assert.equal(await alpha(), false);
    webp[lastColumn] += 2;
    assert.equal(await alpha(), true);
  });
});
