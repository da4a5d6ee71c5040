import { request } from 'node:http';
import { listen } from '../../harness/loopback.mjs';

const PREFIX = '/tools/offstage';

// Serves the origin under a prefix. `paths` has what was asked for. While `onRender` is set, it gets
// each render's response, and a function that passes the request on.
export async function startProxy(t, origin) {
  const proxy = { paths: new Set(), onRender: undefined };
  const own = await listen(t, (incoming, response) => {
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
  return Object.assign(proxy, { url: `${own}${PREFIX}/` });
}
