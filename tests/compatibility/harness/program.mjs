// Runs the binary as a user does: as a command, or as a server on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { buffer, text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { environmentWith } from '../../harness/offstage.mjs';

// A `place` is {binary, folder}. The caller's own settings and store must not reach the program.
function start({ binary, folder }, args, env) {
  return spawn(binary, args, { cwd: folder, env: environmentWith({ XDG_DATA_HOME: `${folder}/data`, ...env }) });
}

// Returns {status, stdout, stderr}, with stdout as bytes.
export async function run(place, args, { env, input } = {}) {
  const child = start(place, args, env);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { status, stdout, stderr };
}

// Runs a command that has to succeed, and returns what it printed.
export async function output(place, ...args) {
  const { status, stdout, stderr } = await run(place, args);
  if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}:\n${stdout}${stderr}`);
  return stdout.toString();
}

// Returns {status, headers, body}. Unlike fetch, this can set Host.
async function send(origin, { method = 'GET', path, headers, body }) {
  const [response] = await once(
    request(origin + path, { method, headers, agent: false }).end(body),
    'response',
  );
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

// Calls `use` with a server that is ready, and stops it. Returns its exit status and log lines.
export async function withServer(place, { flags = [], env }, use) {
  const child = start(place, ['serve', ...flags], {
    OFFSTAGE_LISTEN: '127.0.0.1:0',
    OFFSTAGE_WORKERS: '1',
    ...env,
  });
  const ended = once(child, 'close');
  const log = [];
  try {
    const origin = await new Promise((resolve, reject) => {
      ended.then(() => reject(new Error(`the server did not start:\n${log.join('\n')}`)));
      createInterface(child.stderr).on('line', (line) => {
        log.push(line);
        const address = line.match(/http:\/\/127\.0\.0\.1:\d+/);
        if (address) resolve(address[0]);
      });
    });
    while ((await send(origin, { path: '/readyz' })).status === 503) await pause(10);
    await use({ pid: child.pid, send: (message) => send(origin, message) });
  } finally {
    child.kill();
    await ended;
  }
  return { status: child.exitCode, log };
}
