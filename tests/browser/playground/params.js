import assert from 'node:assert/strict';
import { tempFolder } from '../../harness/files.mjs';
import { runOrFail } from '../../harness/offstage.mjs';
import {
  BLUE, choose, chooseFiles, copyCommand, editor, firstPixel, swatch, press, RED, render, retype, runInShell, shownBytes, untilText, visit,
} from './page.js';

const TEMPLATE = {
  params: {
    title: 'string',
    size: { type: 'number', default: 12, max: 40 },
    paper: { type: 'color', default: 'red' },
    ruled: { type: 'boolean', default: false },
    weight: { type: 'number', enum: [400, 700], default: 400 },
    photo: { type: 'asset', optional: true },
    tags: { type: 'list', default: [] },
    bars: { type: 'list', items: { height: 'number' }, optional: true },
  },
  width: 300,
  height: 60,
  background: '{{paper}}',
  scene: {
    layout: { padding: 4 },
    children: [
      { type: 'text', text: '{{title}}', size: '{{size}}', weight: '{{weight}}' },
      { if: 'ruled', type: 'rect', width: 2, height: 40, fill: 'black' },
      { if: 'photo', type: 'image', src: '{{photo}}' },
      { each: 'tags', type: 'text', text: '#{{item}}' },
      { each: 'bars', type: 'rect', width: 4, height: '{{item.height}}', fill: 'gold' },
    ],
  },
};

const input = (name) => `#params [name=${name}]`;
const valueOf = (page, name) => page.$eval(input(name), (control) => control.value);
const invalid = (page) => page.$$eval('#params [aria-invalid=true]', (all) => all.map(({ name }) => name));

export async function params(t, open, origin) {
  const page = await open(t);
  const folder = tempFolder(t);
  await visit(page, origin);
  await render(page, TEMPLATE);

  await t.test('points at the input that lacks a value, or has a wrong one', async () => {
    assert.deepEqual(await invalid(page), ['title']);
    await retype(page, input('title'), 'a');
    assert.deepEqual(await firstPixel(page), RED);
    await retype(page, input('size'), '41');
    assert.deepEqual(await invalid(page), ['size']);
  });

  await t.test('gives the picture of --param for every type, and leaves the text alone', async () => {
    const title = '"é" {{size}} $&';
    await retype(page, input('title'), title);
    await retype(page, input('size'), '14.5');
    await retype(page, input('paper'), 'blue');
    await page.click(input('ruled'));
    await page.select(input('weight'), '700');
    await chooseFiles(page, `${input('photo')} + button`, folder.write('me.png', swatch(RED)));
    await untilText(page, '#files', 'me.png');
    await retype(page, input('tags'), 'a\n7\n');
    await retype(page, input('bars'), '{"height": 30}');
    assert.deepEqual(await page.texts('#problems li'), []);
    assert.equal(await page.$eval('#params [type=color]', (picker) => picker.value), '#0000ff');
    assert.equal(await editor(page, 'getValue'), JSON.stringify(TEMPLATE));

    const pairs = [`title=${title}`, 'size=14.5', 'paper=blue', 'ruled=true', 'weight=700', 'photo=me.png'];
    const flags = [...pairs, 'tags=a', 'tags=7', 'bars={"height": 30}'].flatMap((pair) => ['--param', pair]);
    runOrFail('render', folder.write('card.json', TEMPLATE), ...flags, '-o', folder.path('card.png'));
    assert.ok(folder.read('card.png').equals(await shownBytes(page)));
    assert.equal(await runInShell(await copyCommand(page), folder), 0);
    assert.ok(folder.read('picture.png').equals(folder.read('card.png')));
  });

  await t.test('keeps the values through a reload, another example and a typing mistake', async () => {
    await choose(page, 'Template');
    assert.deepEqual(await page.texts('#params code'), ['title', 'accent', 'tags']);
    await choose(page, 'Hello');
    await visit(page, origin);
    await render(page, `${JSON.stringify(TEMPLATE)},`);
    assert.equal(await valueOf(page, 'paper'), 'blue');
    await render(page, TEMPLATE);
    assert.deepEqual(await firstPixel(page), BLUE);
  });

  await t.test('follows a default that is edited, and goes back to the defaults', async () => {
    await render(page, JSON.stringify(TEMPLATE).replace('"red"', '"lime"'));
    assert.equal(await valueOf(page, 'paper'), 'lime');
    assert.deepEqual(await firstPixel(page), [0, 255, 0, 255]);
    await press(page, '#use-defaults');
    assert.equal(await valueOf(page, 'size'), '12');
    assert.deepEqual(await invalid(page), ['title']);
  });
}
