// The origin answers for fallbacks only when all have been asked for, so a server that
// fetched them one after another would time out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { listen } from '../harness/loopback.mjs';
import { startServer } from '../harness/offstage.mjs';

const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
const MISSING = ['a', 'b', 'c'];

test('the fallbacks that a render needs are fetched together, and no others', async (t) => {
  let spares = [];
  const asked = new Set();
  const origin = await listen(t, ({ url }, response) => {
    asked.add(url);
    if (url === '/own/present') return response.end(SVG);
    if (url.startsWith('/own/')) return response.writeHead(404).end();
    if (spares.push(response) < MISSING.length) return;
    for (const waiting of spares) waiting.end(SVG);
    spares = [];
  });
  const template = JSON.stringify({
    width: 1,
    height: 1,
    draw: ['present', ...MISSING].map((name) => ({
      type: 'image',
      src: `photos:${name}`,
      fallback: `${origin}/spare/${name}`,
    })),
  });
  const flags = ['--source', `photos=${origin}/own`, '--fetch-origin', origin];
  const server = await startServer(t, flags);
  await server.send('PUT', '/v1/templates/team', template);

  const first = await server.send('GET', '/v1/templates/team/render');
  assert.equal(first.status, 200, first.text);
  assert.equal(first.headers.get('offstage-warnings'), '3');
  const headers = { 'If-None-Match': first.etag };
  const again = await server.send('GET', '/v1/templates/team/render', undefined, headers);
  assert.equal(again.status, 304, again.text);
  assert.ok(!asked.has('/spare/present'));
});
