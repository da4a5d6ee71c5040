// The report on a phone.
import assert from 'node:assert/strict';
import { belowToolbar, cardOf, rectOf, scrollToCard, settled } from './looking.js';

export async function onAPhone(t, open, { url }) {
  const page = await open(t, { phone: true });
  await page.goto(url);
  const tap = async (element) => {
    const { x, y, width, height } = await rectOf(element);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await settled(page);
  };

  await t.test('keeps a small toolbar in sight, with the list of failures', async () => {
    await scrollToCard(page, await cardOf(page, 'spot-a'));
    const toolbar = await rectOf(await page.$('nav'));
    assert.ok(toolbar.top === 0 && toolbar.height < 110, `${toolbar.height}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
    await tap(await page.$('#position'));
    await tap((await page.$$('#index a'))[3]);
    assert.ok(Math.abs((await belowToolbar(await cardOf(page, 'crowd'))) - 12) <= 1);
    assert.equal((await rectOf(await page.$('#index'))).width, 0);
  });

  await t.test('gives a long name the width of its card', async () => {
    const title = await (await cardOf(page, 'ring')).$('h2');
    await title.evaluate((one) => one.append('.spec.ts-snapshots/Checkout-shows-the-coupon-1-chromium-linux.png'));
    assert.ok((await rectOf(title)).width > 330);
  });

  await t.test('follows a finger across the slider', async () => {
    await tap(await page.$('[name=view][value=slider]'));
    for (const [zoom, from] of [['0', '.port + .port .stage'], ['8', '.divider']]) {
      await page.select('#zoom', zoom);
      const card = await cardOf(page, 'spot-a');
      await scrollToCard(page, card);
      const { x, y, width, height } = await rectOf(await card.$(from));
      const [start, end] = zoom === '0' ? [x + 0.2 * width, 330] : [x + width / 2, 60];
      await page.touchscreen.touchStart(start, y + height / 2);
      for (let step = 1; step <= 8; ++step) await page.touchscreen.touchMove(start + ((end - start) * step) / 8, y + height / 2 + step / 2);
      await page.touchscreen.touchEnd();
      await settled(page);
      const divider = await rectOf(await card.$('.divider'));
      assert.ok(Math.abs(divider.x + divider.width / 2 - end) <= 1, `at zoom ${zoom} it stopped at ${divider.x}`);
    }
  });
  assert.deepEqual(page.errors, []);
}
