import assert from 'node:assert/strict';
import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { tempFolder } from '../harness/files.mjs';
import { environmentWith, runAsync, startServer } from '../harness/offstage.mjs';

const env = environmentWith({});
const template = (width) => JSON.stringify({ width, height: 1 });

const serveTemplates = (t, folder, path) =>
  startServer(t, ['--templates', folder.path(path)], env);

async function widthOf(server, name) {
  const { status, text } = await server.send('GET', `/v1/templates/${name}/render`);
  assert.equal(status, 200, text);
  return Buffer.from(text, 'latin1').readUInt32BE(16);
}

async function listed(server, query = '') {
  const { templates } = JSON.parse((await server.send('GET', `/v1/templates${query}`)).text);
  return templates.map(({ name, size }) => `${name} ${size}`);
}

// In one step, as git-sync and the kubelet do.
function turnLink(folder, link, target) {
  symlinkSync(target, folder.path(`${link}.new`));
  renameSync(folder.path(`${link}.new`), folder.path(link));
}

test("a folder's templates are read-only, and ahead of the store's", async (t) => {
  const folder = tempFolder(t);
  folder.write('git/social/card.json', template(2));
  for (const name of ['README.md', '.hidden.json', 'a b.json']) folder.write(`git/${name}`, '{}');
  symlinkSync(folder.write('outside.json', template(9)), folder.path('git/outside.json'));
  symlinkSync('..', folder.path('git/social/up'));
  const server = await serveTemplates(t, folder, 'git');

  for (const name of ['badge', 'stored']) {
    assert.equal((await server.send('PUT', `/v1/templates/${name}`, template(30))).status, 201);
  }
  folder.write('git/badge.json', template(4));
  assert.deepEqual(await listed(server), ['badge 22', 'social/card 22', 'stored 23']);
  assert.deepEqual(await listed(server, '?prefix=so'), ['social/card 22']);
  for (const [name, width] of Object.entries({ badge: 4, 'social/card': 2, stored: 30 })) {
    assert.equal(await widthOf(server, name), width);
  }
  for (const path of ['templates/outside', 'templates/outside/render', 'assets/badge']) {
    assert.equal((await server.send('GET', `/v1/${path}`)).status, 404);
  }

  for (const method of ['PUT', 'DELETE']) {
    const { status, headers, text } = await server.send(method, '/v1/templates/badge', template(5));
    assert.deepEqual([status, headers.get('allow')], [405, 'GET, HEAD']);
    assert.match(text, /read-only/);
  }
  assert.equal((await server.send('GET', '/v1/templates/badge')).text, template(4));
  rmSync(folder.path('git/badge.json'));
  assert.equal(await widthOf(server, 'badge'), 30);

  // The store's older template must not stand in when the whole folder is lost.
  rmSync(folder.path('git'), { recursive: true });
  assert.match((await server.send('GET', '/v1/templates/badge/render')).text, /io_failed/);
});

for (const [mount, link, files] of [
  ['git-sync', 'mount', '..v'],
  ['a ConfigMap', 'mount/..data', 'mount/..v'],
]) {
  test(`no request fails while ${mount} deploys`, async (t) => {
    const folder = tempFolder(t);
    const deploy = (version) => {
      folder.write(`${files}${version}/social/card.json`, template(version));
      turnLink(folder, link, `..v${version}`);
      rmSync(folder.path(`${files}${version - 1}`), { recursive: true, force: true });
    };
    deploy(1);
    if (link !== 'mount') symlinkSync('..data/social', folder.path('mount/social'));
    const server = await serveTemplates(t, folder, 'mount');
    assert.deepEqual(await listed(server), ['social/card 22']);

    let version = 1;
    const readers = [1, 2, 3].map(async () => {
      while (version < 40) {
        const oldest = version;
        assert.ok((await widthOf(server, 'social/card')) >= oldest);
      }
    });
    for (; version < 40; await pause(2)) deploy(++version);
    await Promise.all(readers);
  });
}

test('a folder that is not there stops the start', async (t) => {
  const flags = ['--listen', '127.0.0.1:0', '--templates', tempFolder(t).path('absent')];
  const { status, stderr } = await runAsync(['serve', ...flags], env);
  assert.equal(status, 2);
  assert.match(stderr, /--templates/);
});
