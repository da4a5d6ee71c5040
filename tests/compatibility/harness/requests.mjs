// Sends the requests that a release's folder lists.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { setTimeout as pause } from 'node:timers/promises';
import { withServer } from './program.mjs';
import { read, readJson } from './releases.mjs';

const BOUNDARY = 'compatibility-boundary';

// A part is text, JSON, or "@" and the path of a file.
function formOf(folder, parts) {
  const pieces = Object.entries(parts).flatMap(([name, value]) => {
    const isFile = typeof value === 'string' && value.startsWith('@');
    const disposition = `form-data; name="${name}"${isFile ? '; filename="file"' : ''}`;
    const content = typeof value === 'string' ? value : JSON.stringify(value);
    return [
      `--${BOUNDARY}\r\nContent-Disposition: ${disposition}\r\n\r\n`,
      isFile ? read(folder, value.slice(1)) : content,
      '\r\n',
    ];
  });
  return Buffer.concat([...pieces, `--${BOUNDARY}--\r\n`].map((piece) => Buffer.from(piece)));
}

// A listed request is {send: "METHOD PATH", headers}, and one of json, text, file and form.
function messageOf(folder, { send, headers, json, text, file, form }) {
  const [method, path] = send.split(' ');
  if (form) {
    const type = { 'Content-Type': `multipart/form-data; boundary=${BOUNDARY}` };
    return { method, path, headers: { ...type, ...headers }, body: formOf(folder, form) };
  }
  return {
    method,
    path,
    headers,
    body: file ? read(folder, file) : (text ?? JSON.stringify(json)),
  };
}

function* endlessZeros() {
  const zeros = Buffer.alloc(1 << 20);
  for (;;) yield zeros;
}

// Serves the folder for `src` URLs. /hang never answers, and /endless outgrows a worker's memory.
async function startOrigin(folder) {
  const origin = createServer((request, response) => {
    if (request.url === '/hang') return;
    if (request.url === '/gone') response.writeHead(404).end();
    else if (request.url === '/endless') Readable.from(endlessZeros()).pipe(response);
    else response.end(read(folder, request.url));
  });
  await once(origin.listen(0, '127.0.0.1'), 'listening');
  return origin;
}

function workerOf(server) {
  const children = readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, 'utf8');
  return Number(children.match(/\d+/)[0]);
}

const cpuTicksOf = (pid) => Number(readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ')[13]);

// Only in release 1.0.0 does /hang keep a worker busy. This does so in any, for longer than a test.
const LONG_RENDER = JSON.stringify({
  width: 1000,
  height: 1000,
  background: 'white',
  frames: { count: 500, fps: 30 },
  scene: {
    type: 'ellipse',
    width: 900,
    height: 900,
    fill: { type: 'linear', from: [0, 0], to: [900, 500], stops: [[0, 'red'], [1, 'blue']] },
    animate: { rotation: { keys: [[0, 0], [20, 90]] } },
  },
});

// Returns {reply} once the worker is rendering.
async function occupyWorker(server, message) {
  const idle = cpuTicksOf(workerOf(server));
  let answered = false;
  const reply = server.send({ ...message, body: LONG_RENDER }).finally(() => (answered = true));
  while (!answered && cpuTicksOf(workerOf(server)) < idle + 5) await pause(5);
  return { reply };
}

// Sends requests in order, and returns their responses by name. "$ETAG" is the latest ETag. One with
// `meanwhile` keeps the worker busy while those are sent, and then has it killed.
async function sendAll(server, folder, requests) {
  const responses = {};
  let etag;
  for (const [name, listed] of Object.entries(requests)) {
    const message = messageOf(folder, listed);
    if (message.headers?.['If-None-Match'] === '$ETAG') message.headers = { 'If-None-Match': etag };
    const { reply } = listed.meanwhile
      ? await occupyWorker(server, message)
      : { reply: server.send(message) };
    if (listed.meanwhile) {
      Object.assign(responses, await sendAll(server, folder, listed.meanwhile));
      process.kill(workerOf(server), 'SIGKILL');
    }
    responses[name] = { ...(await reply), listed };
    etag = responses[name].headers.etag;
  }
  return responses;
}

// requests.json lists servers, each {flags, env, requests}, where "$ORIGIN" serves the folder.
// Returns {status, log, responses} for each.
export async function runServers(place) {
  const origin = await startOrigin(place.folder);
  const address = `http://127.0.0.1:${origin.address().port}`;
  const listed = JSON.stringify(readJson(place.folder, 'requests.json'));
  const results = {};
  try {
    for (const [name, setup] of Object.entries(JSON.parse(listed.replaceAll('$ORIGIN', address)))) {
      let responses;
      const ending = await withServer(place, setup, async (server) => {
        responses = await sendAll(server, place.folder, setup.requests);
      });
      results[name] = { ...ending, responses };
    }
  } finally {
    origin.closeAllConnections();
    origin.close();
  }
  return results;
}
