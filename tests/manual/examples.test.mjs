// The pictures in the manual. To accept a change: build/offstage test examples/{,gallery/}*.json --update
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { examplePaths, inProject, tempFolder } from '../harness/files.mjs';
import { binary, runOffstage, runOrFail } from '../harness/offstage.mjs';
import { levels, tolerance } from './pictures.mjs';

const example = (name) => inProject(`examples/${name}`);

test(`the examples match their goldens, with a tolerance of ${levels}`, () => {
  const documents = examplePaths()
    .filter((path) => path !== 'examples/languages.json')
    .map(inProject);
  const report = join(dirname(binary), 'examples-report');
  runOrFail('test', ...documents, '--exact', ...tolerance, '--report', report);
});

test('the simd device draws them within 2 levels of EGL, and alike with scalar instructions', (t) => {
  const folder = tempFolder(t);
  const documents = examplePaths().map(inProject);
  const [egl, widest, scalar] = ['cpu', 'simd', 'simd:scalar'].map((device, i) => {
    runOrFail('render', ...documents, '--device', device, '-o', `${folder.path(`${i}`)}/`);
    return folder.path(`${i}`);
  });
  const report = ['--report', folder.path('report')];
  runOrFail('test', '--expected', egl, '--actual', widest, '--tolerance', '2', ...report);
  runOrFail('test', '--expected', scalar, '--actual', widest, ...report);
});

test('each template of the gallery takes any title with no warning, and keeps its margins', (t) => {
  const folder = tempFolder(t);
  const titles = ['', 'A title with Donaudampfschifffahrtskapitänsmütze in it, '.repeat(12), 'لماذا يعلو صوت البحر؟'];
  const rows = folder.write('rows.jsonl', titles.map((title) => JSON.stringify({ title })).join('\n'));
  const templates = examplePaths().filter((path) => path.includes('/gallery/')).map(inProject);
  assert.equal(templates.length, 6);
  for (const template of templates) {
    const made = runOrFail('render', template, '--data', rows, '-o', folder.path('%d.png'));
    assert.doesNotMatch(made.stderr, /warning/i, template);
    const golden = template.replace(/\.json$/, '.golden.png');
    for (const row of [1, 2, 3]) {
      runOrFail('diff', golden, folder.path(`${row}.png`), ...tolerance, '--ignore', '44,44,1112,542');
    }
  }
});

// It stands in for a driver that shares none of llvmpipe's shortcuts. It draws no 3D.
test('softpipe draws the examples of effects within 3 levels', (t) => {
  const options = { env: { ...process.env, GALLIUM_DRIVER: 'softpipe' }, encoding: 'utf8' };
  if (!spawnSync(binary, ['info'], options).stdout.includes('softpipe')) return t.skip('no softpipe');
  const documents = ['backdrop-blur', 'clips', 'filters', 'layers'].map((name) => example(`${name}.json`));
  const flags = ['--exact', '--tolerance', `${levels + 3}`, '--report', tempFolder(t).path()];
  const { status, stdout, stderr } = spawnSync(binary, ['test', ...documents, ...flags], options);
  assert.equal(status, 0, stdout + stderr);
});

test('the example of a sheet makes its picture', (t) => {
  const prefix = tempFolder(t).path('game');
  runOrFail('sheet', example('sheet/game.job.json'), '--assets', example(''), '-o', prefix);
  runOrFail('diff', example('sheet/game.png'), `${prefix}.png`, ...tolerance);
});

test('the example of a walk cycle makes its pictures', (t) => {
  const prefix = tempFolder(t).path('walk');
  runOrFail('sheet', example('sheet/walk.job.json'), '--assets', example(''), '-o', prefix);
  for (const ending of ['.png', '.normal.png']) {
    runOrFail('diff', example(`sheet/walk${ending}`), prefix + ending, ...tolerance);
  }
});

// The one example that shows emoji. Their artwork belongs to the installed font, and Noto Color
// Emoji redraws some in most versions.
test('the languages example matches its golden, but for artwork of another emoji font', () => {
  const whole = runOffstage('test', example('languages.json'), '--exact', ...tolerance, '--json');
  if (whole.status === 0) return;

  const { causes } = JSON.parse(whole.stdout).tests[0].frames[0].diff;
  assert.ok(causes.some(({ name }) => name === 'Noto Color Emoji Regular'), whole.stdout);
  // The hands, the two people and the flags. The text between them must stay where it is.
  const redrawn = ['378,604,92,34', '526,604,62,34', '652,604,92,34'];
  const pictures = [example('languages.golden.png'), example('languages.json')];
  runOrFail('diff', ...pictures, ...tolerance, ...redrawn.flatMap((box) => ['--ignore', box]));
});
