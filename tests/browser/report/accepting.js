// The commands that accept tests, run as they are copied.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { pathWithBinary, runOffstage } from '../../harness/offstage.mjs';
import { cardOf, textOf } from './looking.js';
import { AWKWARD, MARKUP, writeReport } from './suite.js';

export async function accepting(t, open) {
  const { folder, url, failures } = writeReport(t);
  const page = await open(t);
  await page.goto(url);
  const runCopied = async () => {
    const env = { ...process.env, PATH: pathWithBinary };
    assert.equal(spawnSync('sh', ['-c', await page.clipboard()], { env }).status, 0);
    const { tests } = JSON.parse(runOffstage('test', folder.path('my tests'), '--json').stdout);
    return failures.filter((name) => tests.find((test) => test.name === name).status === 'passed');
  };

  await t.test('a failure shows its paths, and its command accepts it alone', async () => {
    const card = await cardOf(page, 'button');
    const paths = await card.$$eval('.files dd', (all) => all.map((one) => one.textContent));
    assert.deepEqual(paths, [folder.path('my tests/button.test.json'), folder.path('my tests/button.golden.png')]);
    await (await card.$('.copy')).click();
    assert.equal(await textOf(await card.$('.copy')), 'Copied');
    assert.deepEqual(await runCopied(), ['button']);
  });

  await t.test('several are ticked for one command, whatever their names', async () => {
    for (const name of [AWKWARD, 'new', 'ring', 'ring']) await (await cardOf(page, name)).$eval('.tick', (one) => one.click());
    assert.deepEqual(await page.texts('#ticked b'), ['Accept 2 tests']);
    await page.click('#ticked .copy');
    assert.deepEqual(await runCopied(), [AWKWARD, 'button', 'new']);
  });

  await t.test('all that a filter shows can be ticked, and a broken test cannot', async () => {
    await page.click('#ticked p button');
    assert.equal(await page.$eval('#ticked', (one) => one.hidden), true);
    await page.type('#filter', 'spot');
    await page.click('#tick-all');
    assert.deepEqual(await page.texts('#ticked b'), ['Accept 4 tests']);
    assert.equal(await (await cardOf(page, MARKUP)).$('.tick, .command'), null);
  });
  assert.deepEqual(page.errors, []);
}
