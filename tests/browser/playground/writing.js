import assert from 'node:assert/strict';
import { projectText } from '../../harness/files.mjs';
import { boxOf, choose, editor, firstPixel, press, RED, render, settled, textOf, until, untilText, visit, write } from './page.js';

const schema = JSON.parse(projectText('protocol/schema.json'));
const inScene = (node) => `{"width": 9, "height": 9, "scene": ${node}}`;

async function suggestionsAt(page, text) {
  await write(page, text);
  await page.chord('Control', ' ');
  const names = await page.texts('.CodeMirror-hint b');
  await page.keyboard.press('Escape');
  return names;
}

// Types until the name heads the list, and takes it.
async function complete(page, typed, name) {
  await page.keyboard.type(typed);
  await until(page, (wanted) => document.querySelector('.CodeMirror-hint-active b')?.textContent === wanted, name);
  await page.keyboard.press('Enter');
}

export async function writing(t, open, origin) {
  const page = await open(t);
  await visit(page, origin);

  await t.test('writes a document from a blank start by completion', async () => {
    await press(page, '#new');
    assert.deepEqual(await page.texts('#problems li'), []);
    await write(page, (await editor(page, 'getValue')).replace('[]', '[|]'));
    await page.keyboard.type('{');
    await complete(page, '"', 'type');
    await complete(page, '', 'rect');
    await complete(page, ', "wi', 'width');
    await complete(page, '20, hei', 'height');
    await page.keyboard.type('20,');
    await page.keyboard.press('Enter');
    await complete(page, '"fil', 'fill');
    await page.keyboard.type('"red"');
    await settled(page);
    const { draw } = JSON.parse(await editor(page, 'getValue'));
    assert.deepEqual(draw, [{ type: 'rect', width: 20, height: 20, fill: 'red' }]);
    assert.deepEqual(await firstPixel(page), RED);
  });

  await t.test('leaves alone what is typed in full', async () => {
    const text = '{"width": 9,\n"strict": true\n,"yAxis": "up",\n"height": 3\n}';
    await write(page, '');
    await page.keyboard.type(text);
    assert.deepEqual(JSON.parse((await editor(page, 'getValue')).replace(/\}\s*\}$/, '}')), JSON.parse(text));
  });

  await t.test('suggests what fits the place and the type', async () => {
    const template = '"params": {"title": "string"}, "fonts": [{"family": "Mine"}]';
    for (const [text, wanted, unwanted] of [
      ['{"width": 9, |}', ['height', 'scene', 'output'], ['width', 'radius']],
      [inScene('{"type": "rect", |}'), ['radius', 'children', 'if', 'opacity'], ['type', 'text', 'src']],
      [inScene('{|, "type": "text"}'), ['text', 'font'], ['radius']],
      [inScene('{"children": [{}, {"layout": {|}}]}'), ['direction', 'gap'], ['children']],
      [inScene('{"layout": {"direction": |}}'), ['row', 'column'], ['center']],
      [inScene('{"layout": {"wrap": |\n"gap": 2}}'), ['true', 'false'], ['gap']],
      [inScene('{"type": "rect", "fill": {"type": "radial", |}}'), ['center', 'stops'], ['from']],
      [inScene('{"type": "rect", "animate": {|}}'), ['rotation', 'fill'], ['children', 'keys']],
      [inScene('{"animate": {"x": {|}}}'), ['keys', 'ease'], ['x']],
      [inScene('{"type": "|"}'), ['rect', 'mesh'], ['pushClip']],
      ['{"draw": [{"type": "push|"}]}', ['pushClip', 'pushLayer'], ['rect']],
      ['{"draw": [{"type": "rect", |', ['radius'], ['children']],
      ['{"textures": {"a": {|}}}', ['width', 'scene'], ['output']],
      ['{"params": {"a": {"type": |}}}', ['color', 'asset'], ['rect']],
      [`{${template}, "scene": {"type": "text", "text": "|"}}`, ['{{title}}'], ['Mine']],
      [`{${template}, "scene": {"type": "text", "font": |}}`, ['Mine'], ['name']],
    ]) {
      const names = await suggestionsAt(page, text);
      assert.deepEqual(wanted.filter((name) => !names.includes(name)), [], text);
      assert.deepEqual(unwanted.filter((name) => names.includes(name)), [], text);
    }
    const atTheTop = await suggestionsAt(page, '{|}');
    assert.deepEqual(Object.keys(schema.properties).filter((name) => !atTheTop.includes(name)), []);
  });

  await t.test('adds the comma that a new field needs, and renames one without another colon', async () => {
    await write(page, '{|\n"height": 9}');
    await complete(page, '"wid', 'width');
    await page.keyboard.type('9');
    assert.equal(await editor(page, 'getValue'), '{"width": 9,\n"height": 9}');
    await write(page, '{"ba|kground": "red"}');
    await complete(page, 'c', 'background');
    assert.equal(await editor(page, 'getValue'), '{"background": "red"}');
  });

  await t.test('takes a suggestion on an Enter that comes before the next frame', async () => {
    await write(page, '{|}');
    await page.keyboard.type('"');
    await page.$eval('.CodeMirror', async ({ CodeMirror: view }) => {
      await view.replaceSelection('y', 'end', '+input');
      view.triggerOnKeyDown({ type: 'keydown', keyCode: 13, preventDefault() {}, stopPropagation() {} });
    });
    assert.equal(await editor(page, 'getValue'), '{"yAxis": }');
  });

  await t.test('explains the field at the cursor, and links to its part of the manual', async () => {
    for (const [node, words, section] of [
      ['{"opa|city": 1}', 'opacityMultiplies its alpha. The default is 1.', 'drawables#common-fields'],
      ['{"type": "q|r"}', 'qrA QR code', 'drawables#qr-codes'],
      ['{"layout": {"direction": "r|ow"}}', '"row", "column"', 'layout#fields'],
    ]) {
      await write(page, inScene(node));
      await untilText(page, '#help', words);
      assert.equal(await page.$eval('#help a', (link) => link.href), `${origin}/manual/${section}`);
    }
    const manual = await page.newTab();
    await manual.goto(`${origin}/manual/layout#fields`);
    assert.equal(await textOf(manual, ':target'), 'Fields');
    await manual.goto(`${origin}/manual/animation`);
    assert.ok(await manual.$eval('main img', (image) => image.naturalWidth > 0));
    assert.equal(await manual.$eval('body', (body) => getComputedStyle(body).display), 'grid');
    assert.deepEqual(manual.errors, []);
    await manual.close();
    await page.bringToFront();
  });

  await t.test('marks each problem at its place', async () => {
    const start = '{"width": 9, "height": 9,\n';
    const rect = '"type": "rect", "width": 2, "height": 2';
    for (const [rest, title, marked] of [
      ['"$comment": "😀😀", oops\n}', 'Line 2: invalid_json', 'oops'],
      ['"time": 12\n\n', 'Line 2: invalid_json', '12'],
      [`"draw": [{${rect}},\n{${rect}, "opacity": 50}]}`, 'Line 3: invalid_value', '50'],
      ['"$comment": "\\"[{:",\n"a/~\\u0062": 1}', 'Line 3: unknown_key', '"a/~\\u0062"'],
      ['"width": 9}', 'Line 2: duplicate_key', '"width"'],
      ['"scene":\n{"type": "image"}}', 'Line 2: missing_key', '"scene"'],
      [`"draw": [\n{${rect}}]}`, 'Line 3: nothing_to_draw', '{'],
    ]) {
      await render(page, start + rest);
      assert.deepEqual(await page.texts('#problems strong'), [title], rest);
      assert.equal(await textOf(page, '.marked'), marked, rest);
    }
    await render(page, '\uFEFF{"width": 9,x}\r\n');
    assert.equal(await textOf(page, '.marked'), 'x');
  });

  await t.test('keeps the line being typed clear of the problems', async () => {
    await render(page, `{"width": 9, "height": 9,${'\n'.repeat(90)}"time": 1|}`);
    const before = await boxOf(page, '#editor');
    await page.keyboard.type(', "unheardOf": 2');
    await settled(page);
    assert.ok((await boxOf(page, '#editor')).bottom < before.bottom - 40);
    await until(page, () => {
      const cursor = document.querySelector('.CodeMirror').CodeMirror.cursorCoords(true, 'window');
      return cursor.top > 0 && cursor.bottom <= document.getElementById('problems').getBoundingClientRect().top;
    });
  });

  await t.test('finds text that is out of view', async () => {
    await render(page, `{|"width": 9,${'\n'.repeat(300)}"height": 9}`);
    page.errors.length = 0;
    await page.chord('Control', 'f');
    await page.keyboard.type('height\n');
    assert.equal(await editor(page, 'getSelection'), 'height');
    await page.keyboard.press('Escape');
    assert.deepEqual(page.errors, []);
  });

  await t.test('keeps markup as text', async () => {
    const markup = '</script><b id=made>&amp;';
    await choose(page, 'Hello');
    await render(page, { width: 2, height: 2, draw: [{ type: 'rect', id: markup, width: 2, height: 2, fill: 'red' }] });
    assert.deepEqual(await page.texts('#calls li'), [`#1 1 command: ${markup}`]);
    await render(page, { width: 2, height: 2, background: markup });
    assert.ok((await textOf(page, '#problems')).includes(markup));
    assert.equal(await page.$('#made'), null);
  });
}
