// Finding one's way through the tests, and keeping one's place.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { belowToolbar, cardOf, press, rectOf, scrollToCard, settled, shownNames, toolbarOf } from './looking.js';
import { AWKWARD, SPOTS } from './suite.js';

export async function moving(t, open, { url, failures }) {
  const page = await open(t);
  await page.goto(url);
  const assertAt = async (name, offset = 12) => {
    await settled(page);
    const found = await belowToolbar(await cardOf(page, name));
    assert.ok(Math.abs(found - offset) <= 1, `${name} is ${found} below the toolbar`);
  };

  await t.test('steps through the failures, to the last and back', async () => {
    assert.deepEqual(await page.texts('#index a'), failures);
    for (const [index, name] of failures.entries()) {
      await (index % 2 ? page.keyboard.press('j') : press(page, '#next'));
      await assertAt(name);
      assert.deepEqual(await page.texts('#position, #index .current'), [`${index + 1} of 14`, name]);
    }
    assert.equal(await page.$eval('#next', (one) => one.disabled), true);
    await press(page, '#previous');
    await assertAt(failures.at(-2));
  });

  await t.test('keeps the place when the view or zoom changes, with no scroll anchoring', async () => {
    assert.equal(await page.$eval('html', (one) => getComputedStyle(one).overflowAnchor), 'none');
    await scrollToCard(page, await cardOf(page, 'spot-c'), 70);
    for (const [key, zoom] of [['2', '0'], ['2', '16'], ['1', '16'], ['1', '0'], ['4', '1']]) {
      await page.keyboard.press(key);
      await page.select('#zoom', zoom);
      await assertAt('spot-c', 70);
    }
  });

  await t.test('counts what a filter shows, and starts at its failures', async () => {
    await page.evaluate(() => scrollTo(0, 1e6));
    await press(page, '#filter');
    await page.keyboard.type('SPOT');
    assert.deepEqual(await page.texts('#matches'), ['34 of 44 tests, 4 failed']);
    assert.deepEqual(await page.texts('#index li:not([hidden])'), Object.keys(SPOTS));
    await assertAt('spot-a', 16);
    await page.keyboard.type('z');
    assert.deepEqual(await page.texts('#matches'), ['0 of 44 tests, 0 failed']);
  });

  await t.test('links to a test, even one that passed or has an awkward name', async (inner) => {
    const other = await open(inner);
    for (const name of [AWKWARD, 'same-spot-9']) {
      await other.goto('about:blank');
      await other.goto(await (await cardOf(page, name)).$eval('.link', (one) => one.href));
      const card = await cardOf(other, name);
      assert.ok(Math.abs((await belowToolbar(card)) - 12) <= 1);
      assert.equal(await card.evaluate((one) => one.open), true);
    }
  });

  await t.test('agrees with its toolbar after Back and after a reload', async () => {
    await page.goto('about:blank');
    await page.goto(url);
    await press(page, '[name=view][value=slider]');
    await page.select('#zoom', '2');
    await press(page, '#outlines');
    await page.type('#filter', 'spot-');
    await press(page, (await page.$$('#index li:not([hidden]) a'))[1]);
    const assertSame = async () => {
      await page.waitForSelector('.slider .stage');
      assert.deepEqual(await toolbarOf(page), { view: 'slider', zoom: '2', outlines: false, filter: 'spot-' });
      const card = await cardOf(page, 'spot-b');
      assert.equal((await rectOf(await card.$('.slider .stage'))).width, 2400);
      assert.equal((await rectOf(await card.$('.outline'))).width, 0);
      assert.equal((await shownNames(page)).length, 34);
      await assertAt('spot-b');
    };
    await press(page, (await page.$$('#index li:not([hidden]) a'))[3]);
    await press(page, '[name=view][value=diff]');
    await page.evaluate(() => history.back());
    await assertSame();
    await page.goto('about:blank');
    // Puppeteer's goBack waits for a load, and Firefox keeps the page whole.
    await page.evaluate(() => setTimeout(() => history.back()));
    while (!(await page.evaluate(() => location.protocol === 'file:').catch(() => false))) await sleep(50);
    await assertSame();
    await page.reload();
    await assertSame();
  });
  assert.deepEqual(page.errors, []);
}
