import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { copyCommand, isInView, swatch, RED, RED_SQUARE, render, runInShell, shownBytes, untilText, visit, write } from './page.js';

const growing = { type: 'rect', height: 8, width: 8, fill: 'red', animate: { width: { keys: [[0, 8], [1, 16]] } } };
const film = { width: 16, height: 8, frames: { count: 3, fps: 2 }, scene: growing };

export async function saving(t, open, origin) {
  const page = await open(t);
  await visit(page, origin);
  const save = () => page.download(() => page.click('#save-picture'));

  await t.test('saves the picture of the present text, though it is not yet shown', async () => {
    await write(page, RED_SQUARE);
    const { name, bytes } = await save();
    assert.equal(name, 'hello.png');
    assert.deepEqual(PNG.sync.read(bytes).data, PNG.sync.read(swatch(RED, 4)).data);
  });

  await t.test('leaves the right-click to the picture, also under outlines', async () => {
    await render(page, { width: 80, height: 80, scene: { type: 'ellipse', width: 80, height: 80, fill: 'red' } });
    await page.click('#show-calls');
    assert.notEqual(await page.$('#overlay rect'), null);
    assert.ok(await isInView(page, '#picture'));
  });

  await t.test('says that there is nothing to save after an error', async () => {
    await render(page, '{');
    await page.click('#save-picture');
    await untilText(page, '#notice', 'There is no picture to save.');
  });

  for (const [title, document, extension, mark] of [
    ['a JPEG', { ...film, frames: null, output: { format: 'jpeg' } }, 'jpg', 'JFIF'],
    ['an animation', film, 'png', 'acTL'],
    ['a GIF', { ...film, output: { format: 'gif' } }, 'gif', 'GIF89a'],
    ['a JPEG animation', { ...film, output: { format: 'jpeg' } }, 'zip', 'frame-0002.jp'],
    ['an animation that changes its size', { ...film, width: 'auto' }, 'zip', 'frame-0002.png'],
    ['an "auto" animation that does not', { ...film, height: 'auto' }, 'png', 'acTL'],
    ['several widths', { ...film, frames: null, output: { widths: [8, 16] } }, 'zip', 'image-16w.png'],
  ]) {
    await t.test(`saves ${title}, and copies a command that gives it too`, async (test) => {
      const folder = tempFolder(test);
      await render(page, document);
      const { name, bytes } = await save();
      assert.equal(name, `hello.${extension}`);
      assert.ok(bytes.includes(mark));
      assert.equal(await runInShell(await copyCommand(page), folder), 0);
      const fetched = folder.read(`picture.${extension}`);
      assert.ok(extension === 'zip' ? fetched.includes(mark) : fetched.equals(bytes)); // A zip holds times.
    });
  }

  await t.test('keeps the document from the shell', async (test) => {
    const folder = tempFolder(test);
    await render(page, { width: 300, height: 30, draw: [{ type: 'text', text: "$HOME `id` it's \\ JSON" }] });
    assert.equal(await runInShell(await copyCommand(page), folder), 0);
    assert.ok(folder.read('picture.png').equals(await shownBytes(page)));
    await render(page, '{\nJSON\ntouch made\n');
    await runInShell(await copyCommand(page), folder);
    assert.throws(() => folder.read('made'), /ENOENT/);
  });

  await t.test('shows the command where there is no clipboard', async () => {
    await page.evaluate(() => void Object.defineProperty(navigator, 'clipboard', { value: undefined }));
    await page.click('#copy');
    await page.waitForSelector('#copy-dialog[open]');
    assert.match(await page.$eval('#command', (area) => area.value), /^curl /);
  });
}
