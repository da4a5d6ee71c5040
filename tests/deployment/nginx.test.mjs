import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, openSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { projectText, tempFolder } from '../harness/files.mjs';
import { freeAddress } from '../harness/loopback.mjs';
import { runOffstage, startServer } from '../harness/offstage.mjs';

const TOKEN = 'a-token-for-this-test';
const KEY = 'a-signing-key-for-this-test';
const TEMPLATE = '{"params": {"width": "number"}, "width": "{{width}}", "height": 8}';

async function until(what, done) {
  for (const end = Date.now() + 300_000; !done(); await pause(5)) {
    assert.ok(Date.now() < end, `gave up waiting until ${what}`);
  }
}

// The shipped file, with only its three addresses and its log's path changed.
function siteFor(address, replicas, log) {
  let site = projectText('docker/nginx.conf');
  for (const [shipped, local] of [
    ['listen 8080', `listen ${address}`],
    ['replica-1:8080', replicas[0].address],
    ['replica-2:8080', replicas[1].address],
    ['/dev/stdout', log],
  ]) {
    assert.ok(site.includes(shipped), shipped);
    site = site.replace(shipped, local);
  }
  return site;
}

async function startCluster(t) {
  const folder = tempFolder(t);
  // Under root, nginx's workers are another user.
  chmodSync(folder.path(), 0o755);
  const startReplica = async () => {
    const flags = ['--store', folder.path('store'), '--token', TOKEN, '--signing-key', KEY];
    const { origin, child } = await startServer(t, flags);
    return { address: new URL(origin).host, child };
  };
  const replicas = [await startReplica(), await startReplica()];
  const address = await freeAddress();
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const main = folder.write(
    'nginx.conf',
    `daemon off; pid pid; error_log stderr; events {}
     http { access_log off; ${spools.map((name) => `${name}_temp_path ${name};`).join(' ')}
       ${siteFor(address, replicas, folder.path('access'))} }`,
  );
  const nginx = spawn('/usr/sbin/nginx', ['-p', folder.path(), '-c', main, '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', openSync(folder.path('errors'), 'a')],
  });
  t.after(() => nginx.kill());
  await until('nginx starts', () => nginx.exitCode !== null || existsSync(folder.path('pid')));
  assert.equal(nginx.exitCode, null, String(folder.read('errors')));

  const origin = `http://${address}`;
  const send = (method, path, body, headers = { Authorization: `Bearer ${TOKEN}` }) =>
    fetch(origin + path, { method, body, headers });
  assert.equal((await send('PUT', '/v1/templates/bar', TEMPLATE)).status, 201);
  return {
    origin,
    replicas,
    send,
    signedPath: (width) =>
      runOffstage('sign', `/v1/templates/bar/render?width=${width}`, '--signing-key', KEY).stdout,
    logText: () => `${folder.read('access')}${folder.read('errors')}`,
    log: () => String(folder.read('access')).split('\n').slice(0, -1).map(JSON.parse),
  };
}

// Eight clients render the stored template, each time at a new width, until `stop` is called.
function startLoad({ send, signedPath }) {
  const signed = signedPath(7);
  const load = { sent: 0, failures: [], running: true };
  const ask = async (count) => {
    const width = count % 3 === 0 ? 7 : 8 + (count % 1000);
    const response = await (width === 7
      ? send('GET', signed, undefined, {})
      : send('POST', '/v1/templates/bar/render', JSON.stringify({ width })));
    const body = Buffer.from(await response.arrayBuffer());
    assert.equal(response.status, 200, String(body));
    assert.equal(body.readUInt32BE(16), width, "the width in the PNG's header");
  };
  const clients = Array.from({ length: 8 }, async () => {
    while (load.running) await ask(load.sent++).catch((error) => load.failures.push(error));
  });
  load.stop = () => {
    load.running = false;
    return Promise.all(clients);
  };
  return load;
}

for (const signal of ['SIGKILL', 'SIGTERM']) {
  test(`no request fails when a replica gets ${signal} under load`, async (t) => {
    const cluster = await startCluster(t);
    const load = startLoad(cluster);
    t.after(load.stop);
    const servedBy = ({ address }) => cluster.log().filter((line) => line.replicas === address);
    await until('both serve', () => cluster.replicas.every((one) => servedBy(one).length > 50));

    const [victim] = cluster.replicas;
    const ended = once(victim.child, 'exit');
    // Frozen for a moment, it gathers requests, so that it holds several when the signal comes.
    victim.child.kill('SIGSTOP');
    await pause(100);
    victim.child.kill(signal);
    victim.child.kill('SIGCONT');
    await ended;
    const sentBefore = load.sent;
    await until('the other serves alone', () => load.sent > sentBefore + 200);
    await load.stop();

    assert.deepEqual(load.failures, []);
    const retried = cluster.log().filter((line) => line.replicas.startsWith(`${victim.address},`));
    assert.notEqual(retried.length, 0);
    assert.doesNotMatch(cluster.logText(), new RegExp(`sig=|${TOKEN}`));
    t.diagnostic(`${load.sent} requests, ${retried.length} sent again`);
  });
}

test("nginx keeps offstage's guards and limits", async (t) => {
  const { origin, send } = await startCluster(t);
  const codeOf = async (response) => (await (await response).json()).code;
  const document = '{"width": 1, "height": 1}';
  const render = (body, headers) =>
    send('POST', '/v1/render', body, { Authorization: `Bearer ${TOKEN}`, ...headers });

  assert.equal(await codeOf(send('POST', '/v1/render', document, {})), 'unauthorized');
  assert.equal((await send('GET', '/', undefined, {})).status, 200);
  assert.equal((await render(document, { Origin: origin })).status, 200);
  // Both pass nginx's own defaults.
  assert.equal((await render(document.padEnd(2 << 20))).status, 200);
  assert.equal((await render(document, { Padding: 'x'.repeat(30_000) })).status, 200);
  assert.equal(await codeOf(render(document.padEnd((64 << 20) + 1))), 'body_too_large');
});
