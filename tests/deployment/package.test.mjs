import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { inProject, projectText, tempFolder } from '../harness/files.mjs';
import { binary, runOffstage, runOrFail } from '../harness/offstage.mjs';

const build = dirname(binary);

const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
const packagesFor = (role) => run(inProject('scripts/packages'), role).trim().split('\n');

function assertRenders(folder, prefix) {
  const installed = folder.path(`${prefix}/bin/offstage`);
  const examples = folder.path(`${prefix}/share/doc/offstage/examples`);
  const options = { cwd: folder.path(), env: { HOME: folder.path() } };
  execFileSync(installed, ['render', `${examples}/hello.json`, '-o', 'hello.png'], options);
  const golden = inProject('examples/hello.golden.png');
  runOrFail('diff', golden, folder.path('hello.png'), '--tolerance', '5');
}

test('what cmake --install installs renders', (t) => {
  const folder = tempFolder(t);
  run('cmake', '--install', build, '--prefix', folder.path('opt'));
  assertRenders(folder, 'opt');
});

test('the Debian package renders, and depends on all that it links and opens', (t) => {
  const folder = tempFolder(t);
  run('cpack', '--config', join(build, 'CPackConfig.cmake'), '-B', folder.path());
  const file = folder.path(readdirSync(folder.path()).find((name) => name.endsWith('.deb')));
  run('dpkg-deb', '--extract', file, folder.path('root'));
  assertRenders(folder, 'root/usr');

  const depends = run('dpkg-deb', '--field', file, 'Depends').match(/(?<=^|, )[^\s,]+/g);
  const provided = run('dpkg-query', '--listfiles', ...depends);
  // The binary holds the name of each library, whether it is linked or opened at first use.
  const libraries = readFileSync(binary, 'latin1').match(/lib[\w+-]+\.so\.[\d.]*(?=\0)/g);
  assert.ok(libraries.includes('libc.so.6') && libraries.includes('libcurl.so.4'));
  assert.deepEqual(libraries.filter((name) => !provided.includes(`/${name}`)), []);
  assert.deepEqual(packagesFor('runtime').filter((name) => !depends.includes(name)), []);
});

test('the manual gives the licence of every library and font', () => {
  const page = projectText('docs/licences.md');
  const libraries = packagesFor('build').filter((name) => name.endsWith('-dev'));
  const shipped = [...libraries, ...packagesFor('runtime')];
  assert.deepEqual(shipped.filter((name) => !page.includes(`\`${name}\``)), []);
});

// The server would ignore any other in silence.
test('every variable in the container files and their manual is a flag', () => {
  const files = ['Dockerfile', 'compose.yaml', 'kubernetes.yaml', '../docs/guides/deployment.md'];
  const text = files.map((name) => projectText(`docker/${name}`)).join();
  const flags = runOffstage('serve', '--help').stdout.match(/(?<=--)[a-z-]+/g);
  const known = flags.map((flag) => `OFFSTAGE_${flag.toUpperCase().replaceAll('-', '_')}`);
  const used = text.match(/(?<!-D)OFFSTAGE_[A-Z_]+/g);
  assert.deepEqual(used.filter((name) => !known.includes(name)), []);
});

test('a variable with a bad value stops the server, as its flag would', (t) => {
  const folder = tempFolder(t);
  const bad = { DEVICE: 'tpu', ASSETS: folder.path('missing'), STORE: folder.write('file', '') };
  for (const [name, value] of Object.entries(bad)) {
    const env = { HOME: folder.path(), [`OFFSTAGE_${name}`]: value };
    const options = { env, encoding: 'utf8', timeout: 60_000 };
    const result = spawnSync(binary, ['serve', '--listen', '127.0.0.1:0'], options);
    assert.equal(result.status, 2, result.stderr);
    assert.ok(result.stderr.includes(`--${name.toLowerCase()}: `), result.stderr);
  }
});

test("the image's build is given all that the package installs", () => {
  const given = projectText('docker/Dockerfile.dockerignore').match(/(?<=^!).*/gm);
  const installs = projectText('cmake/packaging.cmake').matchAll(/^install\((?:FILES|DIRECTORY)((?: (?:README.md|[a-z]\S*))+)/gm);
  const needed = [...installs].flatMap(([, paths]) => paths.trim().split(' '));
  assert.ok(needed.includes('docs'));
  assert.deepEqual(needed.filter((path) => !given.includes(path.split('/')[0])), []);
});
