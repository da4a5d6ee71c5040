import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { pathWithBinary } from '../harness/offstage.mjs';

test("the image's entrypoint renders with the shaders that were compiled into it", (t) => {
  const folder = tempFolder(t);
  const env = { PATH: pathWithBinary, XDG_CACHE_HOME: folder.path('tmp') };
  const filesIn = (name) => readdirSync(folder.path(name), { recursive: true }).sort();
  const hello = inProject('examples/hello.json');
  mkdirSync(folder.path('tmp'));
  execFileSync(inProject('docker/compile-shaders'), [folder.path('shaders'), hello], { env });
  copyFileSync(inProject('docker/entrypoint'), folder.path('entrypoint'));

  execFileSync(folder.path('entrypoint'), ['render', hello, '-o', folder.path('a.png')], { env });
  assert.equal(folder.read('a.png').toString('latin1', 1, 4), 'PNG');
  assert.ok(filesIn('shaders').length > 20);
  // A shader that had to be compiled would have added a file.
  assert.deepEqual(filesIn('tmp'), filesIn('shaders'));
});
