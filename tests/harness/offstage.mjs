// Runs the real binary, as a command or as a server.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { dirname, resolve } from 'node:path';
import { inProject, tempFolder } from './files.mjs';

export const binary = resolve(process.env.OFFSTAGE_BINARY ?? inProject('build/offstage'));

// A PATH under which `offstage` is that binary.
export const pathWithBinary = `${dirname(binary)}:${process.env.PATH}`;

// Our environment without the developer's own settings and credentials, and with `variables`.
export function environmentWith(variables) {
  const ours = Object.entries(process.env).filter(([name]) => !/^(AWS|MINIO|OFFSTAGE)_/.test(name));
  return { ...Object.fromEntries(ours), ...variables };
}

// Returns {status, stdout, stderr}.
export function runOffstage(...args) {
  return spawnSync(binary, args, { encoding: 'utf8' });
}

// The same, for a command that has to succeed.
export function runOrFail(...args) {
  const result = runOffstage(...args);
  assert.equal(result.status, 0, `${result.error ?? result.stdout + result.stderr}`);
  return result;
}

function start(args, env) {
  const child = spawn(binary, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].on('data', (text) => (output[name] += text));
  return { child, output, ended: once(child, 'close') };
}

// It does not block, so a mock in this process can answer it. Gives {status, stdout, stderr}.
export async function runAsync(args, env) {
  const { output, ended } = start(args, env);
  const [status] = await ended;
  return { status, ...output };
}

// `offstage serve` with one worker on a free loopback port, until the test `t` ends. It has a new
// store unless `flags` name one. `send` gives {status, etag, text, headers}.
export async function startServer(t, flags = [], env = process.env) {
  const store = flags.includes('--store') ? [] : ['--store', tempFolder(t).path('store')];
  const args = ['serve', '--listen', '127.0.0.1:0', '--workers', '1', ...store, ...flags];
  const { child, output, ended } = start(args, env);
  t.after(() => child.kill() && ended);
  while (!output.stderr.includes('ready, with')) {
    const event = await Promise.race([once(child.stderr, 'data'), ended.then(() => 'ended')]);
    if (event === 'ended') throw new Error(`the server did not start:\n${output.stderr}`);
  }
  const [origin] = output.stderr.match(/http:\/\/127\.0\.0\.1:\d+/);
  return {
    origin,
    child,
    log: () => output.stderr,
    async send(method, path, body, headers) {
      const response = await fetch(origin + path, { method, body, headers });
      const text = Buffer.from(await response.arrayBuffer()).toString('latin1');
      const { status } = response;
      return { status, etag: response.headers.get('etag'), text, headers: response.headers };
    },
  };
}

// Starts such a server, and returns only its origin.
export const serve = async (t, ...flags) => (await startServer(t, flags)).origin;
