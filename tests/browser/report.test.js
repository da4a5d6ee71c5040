// The HTML report of `offstage test`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PNG } from 'pngjs';
import { openPage, runOffstage, tempFolder } from './harness.js';

const MARKUP = '<img src=x onerror=alert(1)><!--';
const ID = '</script><b>box';
const [RED, BLUE, WHITE] = ['255,0,0', '0,0,255', '255,255,255'];

const box = (fill, more) => ({
  width: 100,
  height: 40,
  background: 'white',
  draw: [{ type: 'rect', id: ID, x: 10, y: 10, width: 80, height: 20, fill }],
  ...more,
});

function writeReport(folder) {
  const frames = { frames: { count: 14 } };
  folder.write('a-same.test.json', box('lime'));
  folder.write('changed.test.json', box('blue'));
  folder.write('film.test.json', box('blue', frames));
  runOffstage('test', folder.path(), '--update');
  folder.write('changed.test.json', box('red'));
  for (let frame = 1; frame < 14; ++frame) {
    folder.write(`film.golden-${`${frame}`.padStart(4, '0')}.png`, folder.read('a-same.golden.png'));
  }
  folder.write(`${MARKUP}.test.json`, '{');
  folder.write('stale.golden.png', '');
  assert.equal(runOffstage('test', folder.path(), '--report', folder.path('out')).status, 1);
  return pathToFileURL(folder.path('out/index.html')).href;
}

// What the screen shows at a point of the picture, in the picture's own pixels.
async function screenOf(stage) {
  const png = PNG.sync.read(await stage.screenshot());
  const scale = Math.round(png.width / 100);
  return (x, y) => {
    const at = 4 * (Math.floor(y * scale) * png.width + Math.floor(x * scale));
    return png.data.subarray(at, at + 3).join();
  };
}

test('the report', async (t) => {
  const page = await openPage(t);
  const url = writeReport(tempFolder(t));
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  const card = (name) => page.locator('.test', { has: page.getByText(name, { exact: true }) });
  const changed = card('changed');
  const stages = changed.locator('.stage');
  const choose = (name) => page.getByRole('radio', { name, exact: true }).check();

  await t.test('puts failures first, and keeps names as text', async () => {
    assert.equal(await page.title(), '3 of 4 tests failed');
    const names = await page.locator('.test h2').allTextContents();
    assert.deepEqual(names, ['changed', 'film', MARKUP, 'a-same']);
    assert.match(await page.locator('.unused').innerText(), /stale\.golden\.png/);
    assert.match(await changed.innerText(), /the document changed/i);
    assert.match(await changed.locator('.stats').innerText(), /drawCalls\s+1\b/);
  });

  await t.test('outlines the region with its id', async () => {
    const outline = changed.locator('.actual .outline');
    assert.equal(await outline.innerText(), ID);
    const [inner, outer] = [await outline.boundingBox(), await stages.nth(1).boundingBox()];
    const place = [inner.x - outer.x, inner.y - outer.y, inner.width, inner.height];
    assert.deepEqual(place.map((length) => Math.round((100 * length) / outer.width)), [10, 10, 80, 20]);
    await page.getByLabel('Outline regions').uncheck();
    assert.equal(await outline.isVisible(), false);
  });

  await t.test('shows both side by side', async () => {
    assert.equal((await screenOf(stages.nth(0)))(50, 20), BLUE);
    assert.equal((await screenOf(stages.nth(1)))(50, 20), RED);
  });

  await t.test('slides from one to the other', async () => {
    await choose('Slider');
    let screen = await screenOf(stages);
    assert.deepEqual([screen(40, 20), screen(60, 20)], [BLUE, RED]);
    await stages.click({ position: { x: 0.8 * (await stages.boundingBox()).width, y: 9 } });
    screen = await screenOf(stages);
    assert.deepEqual([screen(70, 20), screen(85, 20)], [BLUE, RED]);
  });

  await t.test('blinks between them', async () => {
    await page.keyboard.press('3');
    for (const [time, color] of [[100, BLUE], [700, RED]]) {
      await page.evaluate((ms) => {
        for (const animation of document.getAnimations()) {
          animation.pause();
          animation.currentTime = ms;
        }
      }, time);
      assert.equal((await screenOf(stages))(50, 20), color);
    }
  });

  await t.test('zooms into the diff with sharp pixels', async () => {
    await choose('Diff');
    await choose('8×');
    assert.equal((await stages.boundingBox()).width, 800);
    const screen = await screenOf(stages);
    assert.deepEqual([screen(9.75, 20), screen(10.25, 20)], [WHITE, RED]);
  });

  await t.test('scrolls the panes together', async () => {
    await choose('Side by side');
    await changed.locator('.port').first().evaluate((port) => port.scrollTo(37, 0));
    await page.waitForFunction(() => document.querySelector('.diff .port').scrollLeft === 37);
  });

  await t.test('opens an animation at the frame that failed', async () => {
    assert.equal(await card('film').locator('[aria-pressed=true]').innerText(), '1');
    await card('film').getByRole('button', { name: '0', exact: true }).click();
    assert.equal(await card('film').locator('.stage').count(), 0);
  });

  await t.test('marks and describes a failed frame that has no pictures', async () => {
    assert.equal(await card('film').locator('.frames .changed').count(), 13);
    await card('film').getByRole('button', { name: '13', exact: true }).click();
    assert.match(await card('film').locator('.facts').innerText(), /\d differ\. The report has no pictures/);
    assert.equal(await card('film').locator('.regions li').count(), 1);
  });

  await t.test('filters by name', async () => {
    await page.getByLabel('Filter by name').fill('SAME');
    assert.deepEqual(await page.locator('.test:visible h2').allTextContents(), ['a-same']);
  });

  assert.deepEqual(requests.filter((request) => !request.startsWith('data:')), [url]);
  assert.deepEqual(page.errors, []);
});
