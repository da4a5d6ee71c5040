// The GitHub Actions workflow of docs/guides/golden-ci.md.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { inProject, projectText, tempFolder } from '../harness/files.mjs';
import { binary, runOrFail } from '../harness/offstage.mjs';

const workflow = projectText('docs/guides/golden-ci.md').match(/^```yaml\n(.*?)^```/ms)[1];
const actionlint = process.env.ACTIONLINT ?? inProject('build/actionlint/bin/actionlint');
const skip =
  !existsSync(actionlint) && 'no actionlint: run scripts/install-actionlint, or set ACTIONLINT';

test('actionlint finds nothing in it', { skip }, (t) => {
  const folder = tempFolder(t);
  const lint = (text) => spawnSync(actionlint, [folder.write('a.yml', text)], { encoding: 'utf8' });
  const { status, stdout, stderr } = lint(workflow);
  assert.deepEqual([status, stdout, stderr], [0, '', '']);
  assert.match(lint(workflow.replace('matrix.shard', 'matrix.share')).stdout, /"share" is not defined/);
});

test('its scripts run the shards, and the summary has a failure and a missing shard', (t) => {
  const folder = tempFolder(t);
  const scripts = [...workflow.matchAll(/run: \|\n((?: {10}.*\n)+)/g)].map((match) => match[1]);
  const docker = `#!/bin/sh\nwhile [ "$1" != "$IMAGE" ]; do shift; done\nshift\nexec "${binary}" "$@"\n`;
  chmodSync(folder.write('bin/docker', docker), 0o755);
  const step = (script, SHARD = '') => {
    const PATH = `${folder.path('bin')}:${process.env.PATH}`;
    const env = { ...process.env, PATH, SHARD, IMAGE: 'image', GITHUB_STEP_SUMMARY: 'summary' };
    return spawnSync('bash', ['-e', '-c', script], { cwd: folder.path(), env }).status;
  };
  const write = (name, background) =>
    folder.write(`pictures/${name}.test.json`, { width: 4, height: 4, background });
  for (const name of 'abc') write(name, 'red');
  runOrFail('test', folder.path('pictures'), '--update');
  write('b', 'blue');

  mkdirSync(folder.path('shards'));
  for (const shard of [1, 2, 3]) {
    assert.equal(step(scripts[0], `${shard}/3`), shard === 2 ? 1 : 0);
    renameSync(folder.path('shard'), folder.path(`shards/shard-${shard}`));
  }
  assert.equal(step(scripts[1]), 1);
  assert.match(`${folder.read('summary')}`, /^### 1 of 3 golden tests failed\n.*--update --only=b\n/s);
  rmSync(folder.path('shards/shard-2'), { recursive: true });
  assert.equal(step(scripts[1]), 1);
  assert.match(`${folder.read('summary')}`, /shard 2\/3 is missing/);
});
