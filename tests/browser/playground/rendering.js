import assert from 'node:assert/strict';
import { tempFolder } from '../../harness/files.mjs';
import { serve } from '../../harness/offstage.mjs';
import {
  BLUE, choose, copyCommand, editor, firstPixel, isInView, press, RED, RED_SQUARE, render, retype, runInShell, settled,
  shownBytes, textOf, untilText, visit, write,
} from './page.js';
import { startProxy } from './proxy.js';

const opacityOf = (page) => page.$eval('#canvas', (canvas) => Number(getComputedStyle(canvas).opacity));

export async function rendering(t, open, origin) {
  const proxy = await startProxy(t, origin);
  const page = await open(t);
  const response = await visit(page, proxy.url);

  await t.test('renders every example with no asset folder, and loads nothing else', async () => {
    const pictures = new Set();
    const names = await page.texts('#draft option');
    for (const name of names) {
      await choose(page, name);
      assert.deepEqual(await page.texts('#problems li'), [], name);
      pictures.add((await shownBytes(page)).toString('base64'));
    }
    assert.ok(names.length > 10);
    assert.equal(pictures.size, names.length);
    assert.deepEqual([...proxy.paths], ['/', '/v1/render?response=json&trace=true']);
    assert.deepEqual(page.errors, []);
  });

  await t.test('shows the picture of what is typed', async () => {
    await render(page, RED_SQUARE.replace('ff0000', 'ff0000|'));
    assert.deepEqual(await firstPixel(page), RED);
    await page.keyboard.type('80');
    await settled(page);
    assert.deepEqual(await firstPixel(page), [255, 0, 0, 128]);
    assert.match(await textOf(page, '#summary'), /^4 × 4 PNG/);
  });

  await t.test('keeps the last picture through an error, dimmed, and goes to the error', async () => {
    await render(page, RED_SQUARE);
    await render(page, RED_SQUARE.replace('#ff0000', 'reed'));
    assert.deepEqual(await firstPixel(page), RED);
    assert.ok((await opacityOf(page)) < 0.5);
    await page.click('#problems button');
    assert.equal(await editor(page, 'getSelection'), '"reed"');
  });

  await t.test('says during a slow render that the picture is an earlier one', async () => {
    await render(page, RED_SQUARE);
    const held = new Promise((resolve) => (proxy.onRender = (_, passOn) => resolve(passOn)));
    await write(page, RED_SQUARE.replace('ff0000', '0000ff'));
    await untilText(page, '#status', 'Rendering… This is an earlier picture.');
    assert.ok(await isInView(page, '#status'));
    assert.ok((await opacityOf(page)) < 0.5);
    (await held)();
    await settled(page);
    assert.deepEqual(await firstPixel(page), BLUE);
    assert.equal(await opacityOf(page), 1);
    assert.ok(!(await isInView(page, '#status')));
  });

  await t.test('never shows a picture under another name, and retries a render that hangs', async () => {
    const asked = new Promise((resolve) => (proxy.onRender = resolve));
    await page.select('#draft', 'Hello');
    assert.ok(!(await isInView(page, '#picture')));
    assert.deepEqual(await page.texts('#counts dd, #calls li'), []);
    await Promise.all([asked, untilText(page, '#status', 'Rendering…')]);
    proxy.onRender = undefined;
    await press(page, '#retry');
    assert.match(await textOf(page, '#summary'), /^480 × 160/);
  });

  await t.test('explains whatever a proxy answers, and retries', async () => {
    const thrown = [];
    page.on('pageerror', (error) => thrown.push(error.message));
    const answer = (status, type, body) => (reply) => reply.writeHead(status, { 'Content-Type': type }).end(body);
    const cutShort = (reply) => reply.writeHead(200, { 'Content-Length': 99 }).write('{"fra', () => reply.destroy());
    for (const [onRender, expected] of [
      [answer(502, 'text/html', '<h1>No <b>upstream</b></h1>'), /^502 Bad Gateway.*proxy.*No upstream/],
      [answer(504, 'application/json', '{"message": "Timed out"}'), /^504.*Timed out/],
      [answer(429, 'application/problem+json', '{"code": 8, "detail": "Slow down"}'), /^429.*Slow down/],
      [answer(503, 'application/json', 'null'), /^503/],
      [answer(200, 'text/html', '<title>Sign in</title>'), /^200.*Sign in/],
      [answer(200, 'application/json', '{"frames": []}'), /^200.*proxy/],
      [cutShort, /^no answer/],
    ]) {
      proxy.onRender = onRender;
      await page.focus('.CodeMirror textarea');
      await page.chord('Control', 'Enter');
      await settled(page);
      assert.match(await textOf(page, '#problems'), expected);
    }
    proxy.onRender = undefined;
    await press(page, '#retry');
    assert.deepEqual(await page.texts('#problems li'), []);
    assert.equal(await opacityOf(page), 1);
    assert.deepEqual(thrown, []);
  });

  await t.test('lets no other script or style in', async () => {
    assert.match(response.headers()['content-security-policy'], /^default-src 'none'; /);
    assert.doesNotMatch(response.headers()['content-security-policy'], /unsafe|\*|http/);
    const effects = await page.evaluate(() => {
      const style = document.head.appendChild(document.createElement('style'));
      style.append('body { display: none }');
      document.head.appendChild(document.createElement('script')).append('window.ran = true');
      return [getComputedStyle(document.body).display, 'ran' in window];
    });
    assert.deepEqual(effects, ['flex', false]);
  });

  await t.test('asks for the token, and leaves it out of the command', async (test) => {
    const token = 'a-token-for-this-test';
    await visit(page, await serve(test, '--token', token));
    await render(page, RED_SQUARE);
    assert.deepEqual(await page.texts('#problems strong'), ['unauthorized']);
    assert.equal(await page.$eval('#token', (field) => field.ariaInvalid), 'true');
    await retype(page, '#token', `wrong€${token}`);
    assert.match(await textOf(page, '#problems'), /is not this server’s/);
    await retype(page, '#token', `${token}\u200B `);
    assert.deepEqual(await firstPixel(page), RED);

    const command = await copyCommand(page);
    assert.ok(!command.includes(token));
    assert.equal(await runInShell(command, tempFolder(test), { OFFSTAGE_TOKEN: token }), 0);
  });
}
