import assert from 'node:assert/strict';
import { join } from 'node:path';
import { assertKept, assertLooksTheSame, testEachRelease } from './harness/promises.mjs';
import { filesUnder, read, write } from './harness/releases.mjs';
import { describeAtlas, documentOfFrames, makeSheets } from './topics/sheets.mjs';

testEachRelease('sheets', async (t, place) => {
  const { folder } = place;
  for (const [name, { fixedLayout }] of await makeSheets(place, 'observed')) {
    const [then, now] = [join('answers/sheets', name), join('observed', name)];
    const files = filesUnder(join(folder, then));
    await t.test(`${name}: files`, () => assert.deepEqual(filesUnder(join(folder, now)), files));
    for (const file of files.filter((path) => fixedLayout || !path.endsWith('.png'))) {
      await t.test(`${name}: ${file}`, async () => {
        if (file.endsWith('.png'))
          return assertLooksTheSame(place, join(then, file), join(now, file));
        const describe = (sheet) => describeAtlas(file, read(folder, sheet, file), fixedLayout);
        assertKept(describe(then), describe(now));
      });
    }
    await t.test(`${name}: frames`, () => {
      write(join(folder, 'then.json'), JSON.stringify(documentOfFrames(folder, then)));
      write(join(folder, 'now.json'), JSON.stringify(documentOfFrames(folder, now)));
      return assertLooksTheSame(place, 'then.json', 'now.json');
    });
  }
});
