import { once } from 'node:events';
import { createServer, request } from 'node:http';

const PREFIX = '/tools/offstage';

// Serves the origin under a prefix. `paths` has what was asked for. While `onRender` is set, it gets
// each render's response, and a function that passes the request on.
export async function startProxy(t, origin) {
  const proxy = { paths: new Set(), onRender: undefined };
  const server = createServer((incoming, response) => {
    proxy.paths.add(incoming.url.replace(PREFIX, ''));
    const passOn = () => {
      const { method, headers } = incoming;
      const outgoing = request(origin + incoming.url.slice(PREFIX.length), { method, headers, agent: false });
      outgoing.on('response', (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
      incoming.pipe(outgoing.on('error', () => response.destroy()));
      response.on('close', () => outgoing.destroy());
    };
    if (!incoming.url.startsWith(PREFIX)) response.writeHead(404).end();
    else if (proxy.onRender && incoming.method === 'POST') proxy.onRender(response, passOn);
    else passOn();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}${PREFIX}/` });
}
