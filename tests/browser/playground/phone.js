import assert from 'node:assert/strict';
import { boxOf, choose, editor, isInView, render, settled, until, untilText, visit } from './page.js';

const cursorIsInView = (page) =>
  until(page, () => {
    const cursor = document.querySelector('.CodeMirror').CodeMirror.cursorCoords(true, 'window');
    const { top, bottom } = document.getElementById('editor').getBoundingClientRect();
    return cursor.top >= top && cursor.bottom <= Math.min(bottom, innerHeight);
  });

export async function phone(t, open, origin) {
  const page = await open(t, { phone: true });
  // CodeMirror takes its input in another way on a phone, which it knows by this.
  await page.setUserAgent({ userAgent: `${await page.browser().userAgent()} Android Mobile` });
  await visit(page, origin);

  await t.test('has the picture and the text in view together', async () => {
    for (const name of ['Animation', 'Template']) {
      await choose(page, name);
      for (const part of ['#picture', '#save-picture', '#editor', '#help']) {
        assert.ok(await isInView(page, part), `${part} of ${name}`);
      }
      assert.ok((await boxOf(page, '#picture')).height > 120);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  });

  await t.test('reaches the menu and the stats, and goes from those to a drawable', async () => {
    await page.tap('#toggle-menu');
    for (const part of ['#new', '#save-json', '#token', '#copy']) assert.ok(await isInView(page, part), part);
    await page.tap('#toggle-menu');
    await choose(page, 'Hello');
    await page.tap('#toggle-stats');
    for (const part of ['#picture', '#counts']) assert.ok(await isInView(page, part), part);
    await page.tap('#picture');
    await page.waitForSelector('#picks button');
    assert.ok(JSON.parse(await editor(page, 'getSelection')).type);
    await cursorIsInView(page);
  });

  await t.test('keeps the picture and the line in view above the keyboard, through an error', async () => {
    await render(page, `{"width": 300, "height": 200,${'\n'.repeat(40)}"time": 1|}`);
    await page.setViewport({ ...page.viewport(), height: 400 });
    await page.keyboard.type(', "unheardOf": 2');
    await untilText(page, '#problems', 'unknown_key');
    await settled(page);
    assert.match((await page.texts('#problems strong'))[0], /^Line 41: unknown_key/);
    await cursorIsInView(page);
    assert.ok(await isInView(page, '.stage'));
    assert.ok((await boxOf(page, '#picture')).height > 80);
  });
}
