import assert from 'node:assert/strict';
import { tempFolder } from '../../harness/files.mjs';
import {
  choose, chooseFiles, editor, firstPixel, isInView, press, RED, RED_SQUARE, render, settled, textOf, until, untilText, visit,
} from './page.js';

const text = (page) => editor(page, 'getValue');
const untilOpen = (page, name) => until(page, (wanted) => document.getElementById('draft').value === wanted, name);

export async function drafts(t, open, origin) {
  let page = await open(t);
  const folder = tempFolder(t);
  await visit(page, origin);

  await t.test('keeps changes when the tab is closed', async () => {
    await choose(page, 'Draw list');
    await render(page, RED_SQUARE);
    const next = await page.newTab();
    await page.close();
    await visit((page = next), origin);
    assert.equal(await text(page), RED_SQUARE);
    assert.deepEqual(await firstPixel(page), RED);
  });

  await t.test('undoes Reset by key, and by its button even after a reload', async () => {
    await press(page, '#reset');
    assert.match(await text(page), /pushTransform|pushClip/);
    await editor(page, 'focus');
    await page.chord('Control', 'z');
    assert.equal(await text(page), RED_SQUARE);
    await press(page, '#reset');
    await choose(page, 'Hello');
    await visit(page, origin);
    await choose(page, 'Draw list');
    assert.equal(await textOf(page, '#reset'), 'Undo reset');
    await press(page, '#reset');
    assert.equal(await text(page), RED_SQUARE);
  });

  await t.test('opens JSON as editors save it, beside what is there, and saves it again', async () => {
    const clean = '{"width": 4, "height": 4,\n"background": "red", "$comment": "é"}\n';
    const windows = `\uFEFF${clean.replaceAll('\n', '\r\n')}`;
    for (const [name, bytes] of [
      ['My card', Buffer.from(windows)],
      ['My card 2', Buffer.from(windows, 'utf16le')],
    ]) {
      await chooseFiles(page, '#open', folder.write('My card.json', bytes));
      await untilOpen(page, name);
      assert.equal(await text(page), clean);
    }
    const saved = await page.download(() => page.click('#save-json'));
    assert.deepEqual([saved.name, String(saved.bytes)], ['My card 2.json', clean]);
    await chooseFiles(page, '#open', folder.write('old.json', Buffer.from(clean, 'latin1')));
    await untilText(page, '#notice', 'old.json is not text in UTF-8.');
  });

  await t.test('deletes a document, and undoes that', async () => {
    const own = () => page.texts('optgroup[label="Your documents"] option');
    await press(page, '#delete');
    assert.deepEqual(await own(), ['My card']);
    await press(page, '#notice .undo');
    await choose(page, 'My card');
    await press(page, '#delete');
    await visit(page, origin);
    assert.deepEqual(await own(), ['My card 2']);
  });

  await t.test('keeps two tabs in step, so that neither writes over the other', async () => {
    const other = await page.newTab();
    await visit(other, origin);
    await render(other, RED_SQUARE);
    await other.close();
    await page.bringToFront();
    await until(page, (wanted) => document.querySelector('.CodeMirror').CodeMirror.getValue() === wanted, RED_SQUARE);
  });

  await t.test('keeps a draft of 12 MB, and folds its long string', async () => {
    await page.$eval('.CodeMirror', ({ CodeMirror: view }) => {
      view.replaceRange(`"$comment": "${'x'.repeat(12e6)}",\n`, { line: 0, ch: 1 });
    });
    await settled(page);
    await visit(page, origin);
    const length = await page.$eval('.CodeMirror', ({ CodeMirror: view }) => view.getValue().length);
    assert.equal(length, RED_SQUARE.length + 12e6 + 16);
    assert.equal(await textOf(page, '.fold'), '11,999,960 more characters');
    assert.deepEqual(await firstPixel(page), RED);
  });

  await t.test('says when the browser does not keep a change, and keeps it once it can', async () => {
    const warnsOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await choose(page, 'Hello');
    await page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    });
    await render(page, RED_SQUARE);
    assert.match(await textOf(page, '#kept'), /not keeping your changes: its storage is full/);
    assert.ok(await isInView(page, '#kept'));
    assert.ok(await warnsOnLeaving());
    await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
    await choose(page, 'Draw list');
    assert.equal(await textOf(page, '#kept'), '');
    assert.ok(!(await warnsOnLeaving()));
    await visit(page, origin);
    await choose(page, 'Hello');
    assert.equal(await text(page), RED_SQUARE);
  });
}
