// The lint passes on this project, so this shows that precompiling hides no missing include from it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';

const COMPILER = 'clang++-19';

test('the check of headers names each one that lacks an include, and no other', (t) => {
  const folder = tempFolder(t);
  const write = (name, text) => folder.write(`server/${name}.hpp`, `#pragma once\n${text}\n`);
  write('base', '#include <cstdint>\nstruct Base { std::int8_t size; };');
  // These are enough for what they share to be precompiled.
  for (let i = 0; i < 8; i++) write(`good${i}`, `#include "server/base.hpp"\nBase good${i}();`);
  write('lacks_ours', '#include <cstdint>\nBase bad();');
  write('lacks_library', 'std::int8_t bad();');
  write('lacks_neighbour', '#include "server/base.hpp"\ndecltype(good0()) bad();');
  const database = folder.write('commands.json', [{ command: 'c++ -I. -c a.cpp' }]);

  const script = inProject('scripts/checks/headers.py');
  const result = spawnSync('python3', ['-B', script, database, COMPILER], { cwd: folder.path(), encoding: 'utf8' });
  assert.equal(result.status, 1);
  const blamed = new Set(result.stderr.match(/\w+(?=\.hpp:\d+:\d+: error)/g));
  assert.deepEqual([...blamed].sort(), ['lacks_library', 'lacks_neighbour', 'lacks_ours']);
});
