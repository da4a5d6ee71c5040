import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { tempFolder } from '../../harness/files.mjs';
import {
  BLUE, chooseFiles, copyCommand, drop, editor, firstPixel, swatch, press, RED, render, runInShell, settled, shownBytes,
  textOf, until, untilText, visit, write,
} from './page.js';

const names = (page) => page.texts('#files .name');

async function untilListed(page, name) {
  await untilText(page, '#notice', name);
  await settled(page);
}

async function pasteImage(page, png) {
  // The clipboard of a headless Firefox holds no pictures, so it gets the event that a paste makes.
  if (/firefox/i.test(await page.browser().version())) {
    return page.evaluate((bytes) => {
      const value = new DataTransfer();
      value.items.add(new File([new Uint8Array(bytes)], 'image.png'));
      const event = new Event('paste', { bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(Object.defineProperty(event, 'clipboardData', { value }));
    }, [...png]);
  }
  await page.clipboard(); // Chromium is given its permission here.
  await page.evaluate((bytes) => {
    const image = new Blob([new Uint8Array(bytes)], { type: 'image/png' });
    return navigator.clipboard.write([new ClipboardItem({ 'image/png': image })]);
  }, [...png]);
  await page.chord('Control', 'v');
}

// Only Chromium's driver can drag from the desktop. Firefox gets the entries that such a drop has.
async function dropFolder(page, path) {
  if (!/firefox/i.test(await page.browser().version())) {
    const session = await page.createCDPSession();
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, x: 900, y: 300, data });
    return;
  }
  const read = (at) =>
    statSync(at).isFile() ? [...readFileSync(at)] : Object.fromEntries(readdirSync(at).map((name) => [name, read(join(at, name))]));
  await page.evaluate((top, tree) => {
    const entryOf = (name, fullPath, content) => ({
      name,
      fullPath,
      isDirectory: !Array.isArray(content),
      file: (give) => give(new File([new Uint8Array(content)], name)),
      createReader() {
        const left = Object.entries(content).map(([inner, value]) => entryOf(inner, `${fullPath}/${inner}`, value));
        return { readEntries: (give) => give(left.splice(0, 100)) };
      },
    });
    const dataTransfer = { types: ['Files'], files: [], items: [{ webkitGetAsEntry: () => entryOf(top, `/${top}`, tree) }] };
    dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
  }, basename(path), read(path));
}

export async function files(t, open, origin) {
  const page = await open(t);
  const folder = tempFolder(t);
  await visit(page, origin);

  await t.test('draws a dropped photo, whatever its name, and so does the copied command', async () => {
    const name = `-it's "a;b,c=d" $HOME {{x}} café.png`;
    await press(page, '#new');
    await drop(page, '.CodeMirror-line', { [name]: swatch(RED) });
    await untilListed(page, 'café.png');
    assert.deepEqual(await firstPixel(page), RED);
    folder.write(name, swatch(RED));
    assert.equal(await runInShell(await copyCommand(page), folder), 0);
    assert.ok(folder.read('picture.png').equals(await shownBytes(page)));
    assert.ok((await textOf(page, '#notice')).includes(name));
  });

  await t.test('numbers pasted pictures, which can be saved for the command', async () => {
    await press(page, '#new');
    await editor(page, 'focus');
    await pasteImage(page, swatch(RED));
    await untilListed(page, 'image.png');
    await pasteImage(page, swatch(BLUE));
    await untilListed(page, 'image-2.png');
    assert.deepEqual(await firstPixel(page), BLUE);
    for (const nth of [1, 2]) {
      const { name, bytes } = await page.download(() => page.click(`#files li:nth-child(${nth}) .name`));
      folder.write(name, bytes);
    }
    assert.equal(await runInShell(await copyCommand(page), folder), 0);
    assert.ok(folder.read('picture.png').equals(await shownBytes(page)));
  });

  await t.test('declares a chosen font, and sets text in it', async () => {
    const path = execFileSync('fc-match', ['--format=%{file}', 'Noto Serif'], { encoding: 'utf8' });
    const text = (font) => ({ width: 90, height: 30, draw: [{ type: 'text', text: 'Hello', font }] });
    await press(page, '#new');
    await render(page, text('Noto Serif'));
    const installed = await shownBytes(page);
    await render(page, text('Brand'));
    assert.match(await textOf(page, '#problems'), /unknown_font/);
    await chooseFiles(page, '#add-files', folder.write('Brand.ttf', readFileSync(path)));
    await untilListed(page, 'Brand.ttf');
    assert.deepEqual(await page.texts('#problems li'), []);
    assert.ok(installed.equals(await shownBytes(page)));
  });

  const document = '{"width": 8, "height": 8, "scene": {"type": "image", "src": "art/logo.png"}}';

  await t.test('opens a document with its files, and replaces a file that comes again', async () => {
    await drop(page, '.stage', { 'logo.png': swatch(RED), 'card.json': document, 'atlas.json': '{"frames": {}}' });
    await untilListed(page, 'art/logo.png');
    assert.deepEqual(await names(page), ['art/logo.png', 'atlas.json']);
    assert.deepEqual(await firstPixel(page), RED);
    await page.click('#notice button');
    await drop(page, 'header', { 'logo.png': swatch(BLUE) });
    await untilListed(page, 'art/logo.png');
    assert.deepEqual(await firstPixel(page), BLUE);
    assert.equal(await editor(page, 'getValue'), document);
  });

  await t.test('keeps files through a reload, and a removal can be undone', async () => {
    await visit(page, origin);
    assert.deepEqual(await firstPixel(page), BLUE);
    await press(page, '#files .remove');
    assert.match(await textOf(page, '#problems'), /asset_not_found/);
    await press(page, '#notice .undo');
    assert.deepEqual(await page.texts('#problems li'), []);
  });

  await t.test('puts an atlas’s page beside it', async () => {
    const atlas = { frames: { dot: { frame: { x: 0, y: 0, w: 8, h: 8 } } }, meta: { image: 'page.png' } };
    await render(page, { width: 8, height: 8, scene: { type: 'image', src: 'ui/dots.json', frame: 'dot' } });
    await drop(page, '.stage', { 'page.png': swatch(RED), 'dots.json': JSON.stringify(atlas) });
    await untilListed(page, 'ui/page.png');
    assert.deepEqual(await page.texts('#problems li'), []);
    assert.deepEqual(await firstPixel(page), RED);
  });

  await t.test('offers the files for a src', async () => {
    await write(page, '{"scene": {"type": "image", "src": |}}');
    await page.keyboard.type('"lo');
    await until(page, () => document.querySelector('.CodeMirror-hints')?.textContent === 'art/logo.png');
  });

  await t.test('opens a dropped folder with its paths, and the copied command runs in it', async () => {
    const project = tempFolder(t);
    project.write('poster.json', document);
    project.write('art/logo.png', swatch(BLUE));
    project.write('.git/config', 'hidden');
    for (let i = 0; i < 101; ++i) project.write(`spare/${i}.png`, swatch(RED));
    await dropFolder(page, project.path());
    await untilListed(page, 'and 97 more');
    assert.equal(await page.$eval('#draft', (list) => list.value), 'poster');
    assert.deepEqual(await firstPixel(page), BLUE);
    assert.equal(await runInShell(await copyCommand(page), project), 0);
    assert.ok(project.read('picture.png').equals(await shownBytes(page)));

    await press(page, '#new');
    await render(page, document);
    await dropFolder(page, project.path('art'));
    await untilListed(page, 'art/logo.png');
    assert.deepEqual(await firstPixel(page), BLUE);
  });
}
