// Follows the first page, and then the guide to batches, which uses its card.
// With UPDATE_PICTURES=1, the page's pictures are renewed.
import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { runOrFail } from '../harness/offstage.mjs';
import { runBlocks, shellBlocksOf } from './manual.mjs';
import { tolerance } from './pictures.mjs';

test('the steps of the first page', async (t) => {
  const home = tempFolder(t);
  const made = (name) => home.path(`cards/${name}`);
  const assertSame = (...args) => runOrFail('diff', ...args);
  const assertIsTheCard = (name, ...params) => {
    const flags = params.flatMap((param) => ['--param', param]);
    runOrFail('render', made('card.json'), ...flags, '-o', home.path('expected.png'));
    assertSame(home.path('expected.png'), made(name));
  };

  const [build, ...steps] = shellBlocksOf('docs/getting-started.md');
  assert.equal(build.script, 'scripts/run --version\n');
  symlinkSync(inProject('examples'), home.path('examples'));
  await runBlocks([...steps, ...shellBlocksOf('docs/guides/batches.md')], home);

  await t.test('make the pictures that it shows', () => {
    for (const [i, name] of ['hello.png', 'long.png', 'card.png'].entries()) {
      const shown = inProject(`docs/images/first-card-${i + 1}.png`);
      if (process.env.UPDATE_PICTURES) copyFileSync(made(name), shown);
      assertSame(shown, made(name), ...tolerance);
    }
  });

  await t.test('serve the same card', () => assertIsTheCard('served.png', 'title=Made on request'));

  await t.test('lead on to a card for each row', () => {
    const names = ['Faster tests, fewer flakes.png', 'Hello world.png', 'card-0002.png'];
    assert.deepEqual(readdirSync(made('cards')).sort(), names);
    assertIsTheCard('cards/Hello world.png', 'title=Hello world', 'site=example.com/news');
  });
});
