import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { openPage, serve, tempFolder } from './harness.js';

const RED_SQUARE = '{"width": 4, "height": 4, "background": "#ff0000"}';

const settled = (page) => page.waitForSelector('#result[aria-busy=false]');
const texts = (page, selector) => page.locator(selector).allTextContents();

async function type(page, document) {
  await page.fill('#text', typeof document === 'string' ? document : JSON.stringify(document));
  await settled(page);
}

async function shownPicture(page) {
  const source = await page.getAttribute('#picture', 'src');
  return PNG.sync.read(Buffer.from(source.split(',')[1], 'base64'));
}

const firstPixel = async (page) => [...(await shownPicture(page)).data.subarray(0, 4)];

const selection = (page) =>
  page.$eval('#text', (area) => area.value.slice(area.selectionStart, area.selectionEnd));

async function copyCommand(page) {
  // The button says "Copied" only for a moment, so the page itself watches for that.
  const copied = await page.evaluateHandle(() => {
    const button = document.getElementById('copy');
    const said = new Promise((resolve) => {
      const check = () => button.textContent === 'Copied' && resolve();
      new MutationObserver(check).observe(button, { childList: true });
    });
    return { said };
  });
  await page.click('#copy');
  await copied.evaluate(({ said }) => said);
  return page.evaluate(() => navigator.clipboard.readText());
}

test('the playground', async (t) => {
  const origin = await serve(t);
  const page = await openPage(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  const requests = new Set();
  page.on('request', (request) => requests.add(request.url()));
  const response = await page.goto(origin);

  await t.test('renders every example with no asset folder, and loads nothing else', async () => {
    const sources = new Set();
    const names = await texts(page, '#example option');
    for (const name of names) {
      await page.selectOption('#example', name);
      await settled(page);
      assert.deepEqual(await texts(page, '#problems button'), [], name);
      sources.add(await page.getAttribute('#picture', 'src'));
    }
    assert.ok(names.length > 10);
    assert.equal(sources.size, names.length);
    assert.deepEqual([...requests], [`${origin}/`, `${origin}/v1/render?response=json&trace=true`]);
    assert.deepEqual(page.errors, []);
  });

  await t.test('shows the picture of what is typed', async () => {
    await type(page, RED_SQUARE);
    assert.deepEqual(await firstPixel(page), [255, 0, 0, 255]);
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('80"}');
    await settled(page);
    assert.deepEqual(await firstPixel(page), [255, 0, 0, 128]);
    assert.match(await page.textContent('#summary'), /^4 × 4 PNG/);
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
      await type(page, start + rest);
      assert.deepEqual(await texts(page, '#problems strong'), [title], rest);
      assert.deepEqual(await texts(page, '#lines span:is(.error, .warning)'), [marked], rest);
    }
    await type(page, '\uFEFF{"width": 9,x}\r\n');
    assert.deepEqual(await texts(page, '#lines span.error'), ['x']);
  });

  await t.test('keeps the last picture through an error, and goes to the error', async () => {
    await type(page, RED_SQUARE);
    await type(page, RED_SQUARE.replace('#ff0000', 'reed'));
    assert.deepEqual(await firstPixel(page), [255, 0, 0, 255]);
    assert.equal(await page.locator('#result.stale').count(), 1);
    await page.click('#problems button');
    assert.equal(await selection(page), '"reed"');
  });

  await t.test('colours drawables by draw call, and says why batches broke', async () => {
    const square = { type: 'rect', y: 10, width: 20, height: 20, fill: 'red' };
    const draw = [10, 40, 70].map((x) => ({ ...square, x, blend: x === 70 ? 'add' : 'normal' }));
    await type(page, { width: 100, height: 40, draw });
    assert.deepEqual(await texts(page, '#counts div:first-child > *'), ['draw calls', '2']);
    assert.deepEqual(await texts(page, '#breaks strong'), ['1 × blend']);
    assert.deepEqual(await texts(page, '#calls li'), ['#1 2 commands', '#2 1 command']);

    await page.hover('#calls li:last-child');
    assert.deepEqual(await texts(page, '#overlay rect'), ['Call 2: /draw/2']);

    await page.check('#show-calls');
    const boxes = await page.$$eval('#overlay rect', (rects) =>
      rects.map((rect) => {
        const left = rect.getBoundingClientRect().x + rect.getBoundingClientRect().width / 2;
        const centre = left - document.getElementById('picture').getBoundingClientRect().x;
        return { centre: Math.round(centre), colour: getComputedStyle(rect).fill };
      }),
    );
    assert.deepEqual(boxes.map(({ centre }) => centre), [20, 50, 80]);
    assert.equal(boxes[0].colour, boxes[1].colour);
    assert.notEqual(boxes[1].colour, boxes[2].colour);

    await page.click('#overlay rect:last-child');
    const at = await page.$eval('#text', (area) => area.selectionStart);
    assert.equal(at, (await page.inputValue('#text')).lastIndexOf('{'));
  });

  await t.test('steps through frames', async () => {
    const animate = { fill: { keys: [[0, '#ff0000'], [1, '#0000ff']] } };
    const scene = { type: 'rect', width: 2, height: 2, fill: 'red', animate };
    await type(page, { width: 2, height: 2, frames: { count: 2, fps: 1 }, scene });
    await page.fill('#frame', '1');
    assert.deepEqual(await firstPixel(page), [0, 0, 255, 255]);
    await page.click('#play');
    await page.waitForFunction(() => document.getElementById('frame').value === '0');
  });

  await t.test('keeps markup as text', async () => {
    const markup = '</textarea><b id=made>&amp;';
    const draw = [{ type: 'rect', id: markup, width: 2, height: 2, fill: 'red' }];
    await type(page, { width: 2, height: 2, draw });
    assert.deepEqual(await texts(page, '#calls li'), [`#1 1 command: ${markup}`]);
    assert.deepEqual(await texts(page, '#overlay rect'), [`Call 1: ${markup}`]);
    await type(page, { width: 2, height: 2, background: markup });
    assert.ok((await page.textContent('#problems')).includes(markup));
    assert.equal(await page.textContent('#lines'), await page.inputValue('#text'));
    assert.equal(await page.locator('#made').count(), 0);
  });

  await t.test('lets no other script or style in', async () => {
    assert.match(response.headers()['content-security-policy'], /^default-src 'none'; /);
    assert.doesNotMatch(response.headers()['content-security-policy'], /unsafe|\*/);
    await assert.rejects(page.addScriptTag({ content: 'window.ran = true' }));
    await assert.rejects(page.addStyleTag({ content: 'body { display: none }' }));
  });

  await t.test('copies a command that a shell runs to the same picture', async () => {
    const text = "$HOME `id` it's \\ JSON";
    await type(page, { width: 300, height: 30, draw: [{ type: 'text', text }] });
    const folder = tempFolder(t);
    const run = spawnSync('sh', { input: await copyCommand(page), cwd: folder.path() });
    assert.equal(run.status, 0, String(run.stderr));
    assert.ok(PNG.sync.read(folder.read('picture.png')).data.equals((await shownPicture(page)).data));

    await type(page, '{\nJSON\ntouch made\n');
    spawnSync('sh', { input: await copyCommand(page), cwd: folder.path() });
    assert.throws(() => folder.read('made'), /ENOENT/);
  });

  await t.test('keeps changes through a reload and another example, until Reset', async () => {
    await page.selectOption('#example', 'Shapes');
    const original = await page.inputValue('#text');
    await type(page, RED_SQUARE);
    await page.selectOption('#example', 'Hello');
    await page.selectOption('#example', 'Shapes');
    await page.reload();
    assert.equal(await page.inputValue('#text'), RED_SQUARE);
    await page.click('#reset');
    assert.equal(await page.inputValue('#text'), original);
  });

  await t.test('asks for the token, and leaves it out of the command', async () => {
    const token = 'a-token-for-this-test';
    await page.goto(await serve(t, '--token', token));
    await type(page, RED_SQUARE);
    assert.deepEqual(await texts(page, '#problems strong'), ['unauthorized']);
    assert.equal(await page.getAttribute('#token', 'aria-invalid'), 'true');
    await page.fill('#token', `wrong€${token}`);
    await settled(page);
    assert.match(await page.textContent('#problems'), /is not this server’s/);
    await page.fill('#token', `${token}\u200B `);
    await settled(page);
    assert.deepEqual(await firstPixel(page), [255, 0, 0, 255]);

    const input = await copyCommand(page);
    assert.ok(!input.includes(token));
    const env = { ...process.env, OFFSTAGE_TOKEN: token };
    assert.equal(spawnSync('sh', { input, env, cwd: tempFolder(t).path() }).status, 0);
  });
});
