import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { listen } from '../harness/loopback.mjs';
import { environmentWith, startServer } from '../harness/offstage.mjs';

const RENDERS = 6;
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

test('a burst of renders downloads no more of the store than there is room for', async (t) => {
  // Two fit in 64 MiB.
  const photo = Buffer.alloc(25e6);
  const headers = { etag: '"1"', 'content-length': photo.length };
  const open = new Set();
  const dropped = new EventTarget();
  let drops = 0;
  const endpoint = await listen(t, (request, response) => {
    if (request.url.endsWith('/icon')) return response.writeHead(200, { etag: '"2"' }).end(SVG);
    if (!request.url.endsWith('/photo')) return response.writeHead(404).end();
    if (request.headers['if-none-match']) return response.writeHead(304).end();
    open.add(response.writeHead(200, headers));
    response.write(photo.subarray(0, 100));
    response.on('close', () => {
      open.delete(response);
      if (++drops === RENDERS - 2) dropped.dispatchEvent(new Event('enough'));
    });
  });
  const env = environmentWith({ AWS_ENDPOINT_URL: endpoint });
  const server = await startServer(t, ['--store', 's3://bucket'], env);
  const inspect = (name) => server.send('POST', `/v1/inspect?src=store:${name}`);

  const answers = Array.from({ length: RENDERS }, () => inspect('photo'));
  await once(dropped, 'enough');
  assert.equal((await inspect('icon')).status, 200);
  assert.equal(open.size, 2);
  for (const response of open) response.end(photo.subarray(100));
  // The other renders read the kept copy. This error shows that it arrived, for it is no picture.
  for (const { text } of await Promise.all(answers)) assert.match(text, /unsupported_format/);
});
