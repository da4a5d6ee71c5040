// Runs offstage without blocking, so that a mock in this process can answer it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { binary } from '../harness/offstage.mjs';

function start(args, env) {
  const child = spawn(binary, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].on('data', (text) => (output[name] += text));
  return { child, output, ended: once(child, 'close') };
}

// Gives {status, stdout, stderr}.
export async function run(env, ...args) {
  const { output, ended } = start(args, env);
  const [status] = await ended;
  return { status, ...output };
}

// A server with one worker, until the test `t` ends. `send` gives {status, etag, text, headers}.
export async function serve(t, env, ...flags) {
  const args = ['serve', '--listen', '127.0.0.1:0', '--workers', '1', ...flags];
  const { child, output, ended } = start(args, env);
  t.after(() => child.kill() && ended);
  while (!output.stderr.includes('ready')) {
    const event = await Promise.race([once(child.stderr, 'data'), ended.then(() => 'ended')]);
    if (event === 'ended') throw new Error(`the server did not start:\n${output.stderr}`);
  }
  const [origin] = output.stderr.match(/http:\/\/127\.0\.0\.1:\d+/);
  return {
    pid: child.pid,
    log: () => output.stderr,
    async send(method, path, body, headers) {
      const response = await fetch(origin + path, { method, body, headers });
      const text = Buffer.from(await response.arrayBuffer()).toString('latin1');
      const { status } = response;
      return { status, etag: response.headers.get('etag'), text, headers: response.headers };
    },
  };
}
