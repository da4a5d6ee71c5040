// What all tests in JavaScript share: the real binary, and scratch folders.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const binary = process.env.OFFSTAGE_BINARY ?? join(projectRoot, 'build/offstage');

// Everything that takes `t`, the context of a test, is cleaned up when that test ends.

// Returns {status, stdout, stderr}.
export function runOffstage(...args) {
  return spawnSync(binary, args, { encoding: 'utf8' });
}

// Starts `offstage serve` on a free loopback port, and returns its origin.
export async function serve(t, ...flags) {
  return (await startServer(t, tempFolder(t).path('store'), ...flags)).origin;
}

// The same on a given store. Returns {origin, server}, the latter being the process.
export async function startServer(t, store, ...flags) {
  const server = spawn(
    binary,
    ['serve', '--listen', '127.0.0.1:0', '--workers', '1', '--store', store, ...flags],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const ended = once(server, 'exit');
  t.after(() => server.kill() && ended);
  let log = '';
  for await (const line of createInterface(server.stderr)) {
    const origin = line.match(/http:\/\/127\.0\.0\.1:\d+/);
    log += `${line}\n`;
    if (!origin) continue;
    server.stderr.resume();
    return { origin: origin[0], server };
  }
  throw new Error(`the server did not start:\n${log}`);
}

// For a program that cannot pick a port by itself.
export async function freeAddress() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return `127.0.0.1:${port}`;
}

export function tempFolder(t) {
  const root = mkdtempSync(join(tmpdir(), 'offstage-'));
  t.after(() => rmSync(root, { recursive: true }));
  const path = (name = '') => join(root, name);
  return {
    path,
    read: (name) => readFileSync(path(name)),
    // Text and bytes are written as they are, and anything else as JSON. Returns the path.
    write(name, content) {
      const plain = typeof content === 'string' || content instanceof Uint8Array;
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), plain ? content : JSON.stringify(content));
      return path(name);
    },
  };
}
