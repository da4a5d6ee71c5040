// The lint passes on this project, so these show that each of its rules can fail.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';

const script = inProject('scripts/checks/layers.py');

function lint(t, files) {
  const folder = tempFolder(t);
  for (const [name, text] of Object.entries(files)) folder.write(name, text);
  return spawnSync('python3', ['-B', script], { cwd: folder.path(), encoding: 'utf8' });
}

const include = (name) => `#include "${name}"\n`;
const inside = (name, code = 'int f();') => `namespace ${name} {\n${code}\n}\n`;
const inRenderer = (code) => inside('offstage::renderer', code);

test('what keeps the rules passes', (t) => {
  const result = lint(t, {
    'protocol/base/a.hpp': inside('offstage'),
    'renderer/engine.cpp': include('protocol/read/a.hpp') + inRenderer('void f() { --count; }'),
    'renderer/gl/a.cpp': include('glad/gl.h') + include('renderer/queue/a.hpp'),
    'server/a.hpp': inRenderer('class Engine;') + inside('offstage::server', '// --max-side'),
    'tests/a.cpp': 'using namespace offstage;\n',
  });
  assert.equal(result.status, 0, result.stdout + result.stderr);
});

const faults = [
  ['includes nothing else of ours', { 'protocol/a.cpp': include('renderer/a.hpp') }],
  ['does not include server', { 'renderer/a.cpp': include('server/a.hpp') }],
  ['does not include tests', { 'server/a.cpp': include('tests/a.hpp') }],
  ['written from the root', { 'tests/a/b.cpp': include('../a.hpp') }],
  ['only renderer/gl', { 'renderer/queue/a.cpp': include('EGL/egl.h') }],
  ['stay out of our headers', { 'server/a.hpp': include('nlohmann/json.hpp') }],
  ['typed model', { 'renderer/scene/a.cpp': include('protocol/json/json.hpp') }],
  ['belongs in namespace offstage::protocol', { 'protocol/read/a.cpp': inside('offstage') }],
  ['belongs in namespace offstage::server', { 'server/a.cpp': 'int f();\n' }],
  ['is for tests', { 'renderer/a.cpp': inRenderer('  using namespace std;') }],
  ['--max-side: only server', { 'renderer/a.cpp': inRenderer('auto a = "raise --max-side";') }],
  ['cycle', { 'server/a/a.hpp': include('server/b/b.hpp'), 'server/b/c.cpp': include('server/a/a.hpp') }],
];
for (const [message, files] of faults) {
  test(`it reports: ${message}`, (t) => {
    const result = lint(t, files);
    assert.ok(result.stdout.includes(message), result.stdout + result.stderr);
    assert.equal(result.status, 1);
  });
}
