import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve, tempFolder } from '../browser/harness.js';
import { assertOnlyWrongLinesFail, manualBlock, RIGHT, root, succeed, TEMPLATES, version, WRONG } from './checking.mjs';

// The one for which Debian installs pip, setuptools and wheel.
const systemPython = process.env.PYTHON ?? '/usr/bin/python3';

// Returns the Python of a new environment that has the wheel and nothing else.
function packAndInstall(folder) {
  for (const name of ['pyproject.toml', 'offstage']) {
    cpSync(join(root, 'clients/python', name), folder.path(`source/${name}`), { recursive: true });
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

test('the Python package', async (t) => {
  const folder = tempFolder(t);
  const python = packAndInstall(folder);
  const url = await serve(t, '--token', 'token', '--signing-key', 'secret');
  const env = { OFFSTAGE_URL: url, OFFSTAGE_TOKEN: 'token', OFFSTAGE_SIGNING_KEY: 'secret' };
  const options = { cwd: folder.path(), env };

  await t.test('types the examples and the manual, and not wrong documents', () => {
    const calls = (call, values, wrong) => values.map((value) => [`Offstage().${call}${literal(value)})`, wrong]);
    const lines = [
      ...manualBlock('python').split('\n').map((line) => [line]),
      ...calls('render(', RIGHT),
      ...calls('templates.put("name", ', TEMPLATES),
      ...calls('render(', [...WRONG, { width: 1, height: 1, scene: { x: 1, text: 'No type' } }], true),
      ['OffstageError(500, b"").code == "queue_full"'],
      ['OffstageError(500, b"").code == "queue_empty"', true],
      ['Offstage().render_template_frames("name").warnings[0]["code"] == "text_overflow"'],
      ['Offstage().render_template_frames("name").warnings[0]["code"] == "queue_full"', true],
    ];
    folder.write('check.py', lines.map(([source]) => source).join('\n'));
    const args = ['--strict', '--cache-dir', '/dev/null', '--python-executable', python, 'check.py'];
    const run = spawnSync('mypy', args, { cwd: folder.path(), encoding: 'utf8' });
    assertOnlyWrongLinesFail(lines, 'check.py', `${run.error ?? run.stdout + run.stderr}`);
  });

  await t.test("runs the manual's example", () => {
    cpSync(join(root, 'examples/hello.golden.png'), folder.path('upload.jpg'));
    const script = folder.write('manual.py', manualBlock('python').replace('http://127.0.0.1:8080', url));
    assert.match(succeed(python, [script], options), /^https:\/\/img\.example\.com\/v1\/templates\/.*&sig=[0-9a-f]{64}\n$/);
    assert.equal(folder.read('small.webp').toString('latin1', 8, 12), 'WEBP');
  });

  await t.test('calls the server', () => succeed(python, ['-B', join(root, 'tests/clients/python_calls.py')], options));
});
