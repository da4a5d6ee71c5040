import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { receiptOf } from './harness/describe.mjs';
import { run } from './harness/program.mjs';
import { testEachRelease, testTopic } from './harness/promises.mjs';
import { filesUnder, read } from './harness/releases.mjs';
import { documentNames, observeDocuments } from './topics/documents.mjs';

const SUITE = ['test', 'documents', '--store', 'store'];

// The receipts of the folder's goldens, by file.
function receipts({ folder }) {
  const goldens = filesUnder(join(folder, 'documents')).filter((file) => file.includes('.golden'));
  return new Map(goldens.map((file) => [file, receiptOf(read(folder, 'documents', file))]));
}

testEachRelease('goldens', async (t, place) => {
  const report = JSON.parse((await run(place, [...SUITE, '--json'])).stdout);
  assert.deepEqual(report.tests.map(({ name }) => name).sort(), documentNames(place.folder).sort());
  assert.deepEqual(report.unusedGoldens, []);

  const then = receipts(place);
  for (const file of then.keys()) rmSync(join(place.folder, 'documents', file));
  await run(place, [...SUITE, '--update']);
  const now = receipts(place);

  // Only documents named installed-* use the system's fonts, which differ between its versions.
  const hasOtherFonts = (name) =>
    name.startsWith('installed-') &&
    !isDeepStrictEqual(then.get(`${name}.golden.png`).fonts, now.get(`${name}.golden.png`)?.fonts);

  for (const { name, status, problems } of report.tests) {
    const skip =
      status === 'failed' && hasOtherFonts(name) && 'other versions of its fonts are installed';
    await t.test(name, { skip }, () => assert.equal(status, 'passed', JSON.stringify(problems)));
  }

  // If a hash changed its meaning, no old golden would be known for the same document again.
  await t.test('receipts', () => {
    for (const [file, { document, assets, fonts }] of then) {
      const renewed = now.get(file);
      assert.deepEqual([file, renewed?.document, renewed?.assets], [file, document, assets]);
      if (file.startsWith('installed-'))
        assert.deepEqual(Object.keys(renewed.fonts), Object.keys(fonts));
      else assert.deepEqual([file, renewed.fonts], [file, fonts]);
    }
  });
});

testTopic('documents', observeDocuments);
