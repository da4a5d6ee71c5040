import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { projectText, tempFolder } from '../harness/files.mjs';
import { environmentWith, pathWithBinary, runOffstage } from '../harness/offstage.mjs';

const SHARDS = ['1/3', '2/3', '3/3'];
const TEMPLATE = { params: { slug: 'string', width: 'number' }, width: '{{width}}', height: 1 };
const oneTo = (length) => Array.from({ length }, (_, i) => i + 1);

function filesIn(folder, name) {
  const names = existsSync(folder.path(name)) ? readdirSync(folder.path(name)) : [];
  return names.map((file) => `${file} ${folder.read(`${name}/${file}`).toString('hex')}`).sort();
}

// `argumentsFor(index)` are those of a shard, or of the single run for 0. Counts each shard's files.
function assertShardsMakeOneRun(folder, output, argumentsFor) {
  const [whole, ...shards] = [null, ...SHARDS].map((shard, index) => {
    const out = `${folder.path(`run-${index}`)}/${output}`;
    const flags = shard ? ['--shard', shard] : [];
    const { stderr } = runOffstage('render', ...argumentsFor(index), '-o', out, ...flags);
    const errors = stderr.replaceAll(`run-${index}`, '').split('\n');
    return { files: filesIn(folder, `run-${index}`), errors: errors.filter((e) => /error/.test(e)) };
  });
  assert.deepEqual(shards.flatMap(({ files }) => files).sort(), whole.files);
  assert.notDeepEqual(whole.errors, [], 'the inputs include a mistake');
  assert.deepEqual(shards.flatMap(({ errors }) => errors).sort(), whole.errors.sort());
  return shards.map(({ files }) => files.length);
}

test('shards of rows make the files and the errors of one run', (t) => {
  for (const [output, counts] of [['', [4, 3, 4]], ['{{slug}}.png', [4, 3, 2]]]) {
    const folder = tempFolder(t);
    const rows = ['slug,width', ...oneTo(8).map((i) => `post-${i},${i}`), 'post-1,20', 'post-4,21'];
    const data = folder.write('rows.csv', [...rows, 'bad,x', 'last,9'].join('\n'));
    const args = [folder.write('card.json', TEMPLATE), '--data', data];
    assert.deepEqual(assertShardsMakeOneRun(folder, output, () => args).sort(), counts.sort());
  }
});

test('shards of documents do, in whatever order each is given them', (t) => {
  const folder = tempFolder(t);
  const stills = ['b', 'C', 'd', 'e'].map((name, i) =>
    folder.write(`${name}.json`, { width: i + 1, height: 1 }),
  );
  const clashing = [
    folder.write('a.json', { width: 7, height: 1, frames: { count: 2 } }),
    folder.write('a-0001.json', { width: 8, height: 1 }),
  ];
  const rotated = (by) => [...clashing, ...stills.slice(by), ...stills.slice(0, by)];
  assert.ok(assertShardsMakeOneRun(folder, '', rotated).every((files) => files > 0));
  assert.equal(runOffstage('render', stills[0], '-o', folder.path('x/'), '--shard', '2/2').status, 0);
  assert.deepEqual(filesIn(folder, 'x'), []);
});

test('shards of tests run each once, and name an unused golden once', (t) => {
  const folder = tempFolder(t);
  for (const i of oneTo(4)) folder.write(`${i}.test.json`, { width: i, height: 1 });
  for (const shard of SHARDS) runOffstage('test', folder.path(), '--update', '--shard', shard);
  for (const name of ['gone.golden.png', '2.golden-0007.png']) folder.write(name, 'x');
  const report = (...flags) => {
    const { status, stdout } = runOffstage('test', folder.path(), '--json', ...flags);
    assert.equal(status, 0);
    return JSON.parse(stdout);
  };
  const shards = SHARDS.map((shard) => report('--shard', shard));
  const names = shards.map(({ tests }) => tests.map(({ name }) => name));
  assert.deepEqual(names, [['1', '4'], ['2'], ['3']]);
  const unused = shards.flatMap(({ unusedGoldens }) => unusedGoldens);
  assert.equal(unused.length, 2);
  assert.deepEqual(unused.sort(), report().unusedGoldens);
  assert.deepEqual(report('--shard', '5/5').tests, []);
});

test('a shard is I/N, with I from 1', () => {
  for (const shard of ['0/2', '3/2', '2', '1/0', '1/2/3', '-1/2', 'a/b']) {
    const { status, stderr } = runOffstage('test', '.', `--shard=${shard}`);
    assert.equal(status, 2);
    assert.match(stderr, /I from 1 to N/);
  }
});

test("the Kubernetes Job's script, run for each index, renders every row", (t) => {
  const folder = tempFolder(t);
  const job = projectText('docker/kubernetes-job.yaml');
  const script = job.match(/- \|\n((?: {14}.*\n)+)/)[1].replaceAll(' /', ` ${folder.path()}/`);
  const shards = job.match(/name: SHARDS, value: "(\d+)"/)[1];
  assert.equal(job.match(/completions: (\d+)/)[1], shards);
  folder.write('batch/card.json', TEMPLATE);
  folder.write('batch/rows.csv', ['slug,width', ...oneTo(9).map((i) => `${i},${i}`)].join('\n'));
  folder.write('work/status', '');
  for (const number of oneTo(Number(shards))) {
    const env = environmentWith({
      PATH: pathWithBinary,
      OFFSTAGE_STORE: folder.path('store'),
      JOB_COMPLETION_INDEX: String(number - 1),
      SHARDS: shards,
    });
    assert.equal(spawnSync('sh', ['-c', script], { env, stdio: 'inherit' }).status, 0);
    assert.equal(String(folder.read('work/status')), '0\n');
  }
  assert.equal(filesIn(folder, 'work/pictures').length, 9);
});
