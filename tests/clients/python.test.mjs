import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { serve } from '../harness/offstage.mjs';
import { assertOnlyWrongLinesFail, manualBlock, RIGHT, succeed, TEMPLATES, tools, version, WRONG } from './checking.mjs';

// The one for which Debian installs pip, setuptools and wheel.
const systemPython = process.env.PYTHON ?? '/usr/bin/python3';
const mypy = process.env.MYPY ?? 'mypy';

// Returns the Python of a new environment that has the wheel and nothing else.
function packAndInstall(folder) {
  for (const name of ['pyproject.toml', 'offstage']) {
    cpSync(inProject(`clients/python/${name}`), folder.path(`source/${name}`), { recursive: true });
  }
  const pip = (...args) =>
    succeed(systemPython, ['-m', 'pip', ...args, '--no-index', '--no-cache-dir', '--disable-pip-version-check'], { cwd: folder.path() });
  const python = folder.path('env/bin/python');
  pip('wheel', '--no-build-isolation', './source');
  succeed(systemPython, ['-m', 'venv', '--without-pip', folder.path('env')]);
  pip('--python', python, 'install', `offstage_client-${version}-py3-none-any.whl`);
  return python;
}

const literal = (value) =>
  JSON.stringify(value).replace(/"(?:[^"\\]|\\.)*"|true|false/g, (word) => ({ true: 'True', false: 'False' })[word] ?? word);

const calls = (call, values, wrong) => values.map((value) => [`Offstage().${call}${literal(value)})`, wrong]);

const LINES = [
  ...manualBlock('python').split('\n').map((line) => [line]),
  ...calls('render(', RIGHT),
  ...calls('templates.put("name", ', TEMPLATES),
  ...calls('render(', [...WRONG, { width: 1, height: 1, scene: { x: 1, text: 'No type' } }], true),
  ['if OffstageError(500, b"").code == "queue_full": pass'],
  ['if OffstageError(500, b"").code == "queue_empty": pass', true],
  ['if Offstage().render_template_frames("name").warnings[0]["code"] == "text_overflow": pass'],
  ['if Offstage().render_template_frames("name").warnings[0]["code"] == "queue_full": pass', true],
];

// mypy 1.0 and 1.15, which Debian has, run for minutes on recursive TypedDicts.
function mypyIsRecent() {
  const [major, minor] = (spawnSync(mypy, ['--version'], { encoding: 'utf8' }).stdout?.match(/\d+/g) ?? []).map(Number);
  return major > 1 || (major === 1 && minor >= 20);
}

test('the Python package', async (t) => {
  const folder = tempFolder(t);
  const python = packAndInstall(folder);
  const url = await serve(t, '--token', 'token', '--signing-key', 'secret');
  const env = { OFFSTAGE_URL: url, OFFSTAGE_TOKEN: 'token', OFFSTAGE_SIGNING_KEY: 'secret' };
  const options = { cwd: folder.path(), env };

  folder.write('check.py', LINES.map(([source]) => source).join('\n'));
  const check = (program, ...args) => {
    const run = spawnSync(program, [...args, 'check.py'], { cwd: folder.path(), encoding: 'utf8', timeout: 300_000 });
    assertOnlyWrongLinesFail(LINES, 'check.py', `${run.error ?? run.stdout + run.stderr}`);
  };

  await t.test('for Pyright, types the examples and the manual, and not wrong documents', () => {
    folder.write('pyrightconfig.json', { reportUnnecessaryComparison: 'error' });
    check(join(tools, '.bin/pyright'), '--pythonpath', python);
  });

  await t.test('does so for mypy', { skip: !mypyIsRecent() && 'it needs mypy 1.20 or later, which MYPY may name' }, () =>
    check(mypy, '--strict', '--cache-dir', '/dev/null', '--python-executable', python));

  await t.test("runs the manual's example", () => {
    cpSync(inProject('examples/hello.golden.png'), folder.path('upload.jpg'));
    const script = folder.write('manual.py', manualBlock('python').replace('http://127.0.0.1:8080', url));
    assert.match(succeed(python, [script], options), /^https:\/\/img\.example\.com\/v1\/templates\/.*&sig=[0-9a-f]{64}\n$/);
    assert.equal(folder.read('small.webp').toString('latin1', 8, 12), 'WEBP');
  });

  await t.test('calls the server', () => succeed(python, ['-B', inProject('tests/clients/python_calls.py')], options));
});
