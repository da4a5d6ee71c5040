// Web servers in the test's own process, each on a free loopback port until the test `t` ends.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

async function addressOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

// `handle` gets Node's own request and response. Returns the origin.
export async function listen(t, handle) {
  const server = createServer(handle);
  t.after(() => server.close().closeAllConnections());
  return `http://${await addressOf(server)}`;
}

// The same, but `handle` gets a whole request, as {method, url, headers, body}.
export function listenWithBodies(t, handle) {
  return listen(t, async (request, response) => {
    const { method, url, headers } = request;
    handle({ method, url, headers, body: await buffer(request) }, response);
  });
}

// For a program that cannot pick a port by itself.
export async function freeAddress() {
  const probe = createServer();
  const address = await addressOf(probe);
  await once(probe.close(), 'close');
  return address;
}
