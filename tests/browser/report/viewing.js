// The pictures of a test, and what is said of them.
import assert from 'node:assert/strict';
import { BLUE, cardOf, colorsAt, press, rectOf, RED, screenOf, scrollToCard, settled, showsItsRegion, textOf, WHITE } from './looking.js';
import { ID, SPOTS } from './suite.js';

export async function viewing(t, open, { url, failures }) {
  const page = await open(t);
  await page.goto(url);
  const show = async (name, view, zoom = 0) => {
    await press(page, `[name=view][value=${view}]`);
    await page.select('#zoom', `${zoom}`);
    const card = await cardOf(page, name);
    await scrollToCard(page, card);
    return card;
  };

  await t.test('puts failures first, and keeps names as text', async () => {
    assert.equal(await page.title(), '14 of 44 tests failed');
    assert.deepEqual((await page.texts('.test h2')).slice(0, 15), [...failures, 'same-spot-0']);
    assert.match((await page.texts('.unused'))[0], /stale\.golden\.png/);
    const card = await cardOf(page, 'button');
    assert.match(await textOf(card), /the document changed[^]*drawCalls\s+1\b/);
    assert.equal(await textOf(await card.$('.diff .label')), ID);
    assert.match(await textOf(await (await cardOf(page, 'moved')).$('.drawables')), /chip\s*moved\s+30×30 at 20,30 → 30×30 at 120,30/);
  });

  await t.test('shows both side by side, with the region outlined', async () => {
    const card = await show('button', 'side');
    const stages = await card.$$('.stage');
    assert.deepEqual([...(await colorsAt(page, stages[0], [50, 20])), ...(await colorsAt(page, stages[1], [50, 20]))], [BLUE, RED]);
    const [inner, outer] = [await rectOf(await card.$('.actual .outline')), await rectOf(stages[1])];
    const place = [inner.x - outer.x, inner.y - outer.y, inner.width, inner.height];
    assert.deepEqual(place.map((length) => Math.round((100 * length) / outer.width)), [10, 10, 80, 20]);
    await press(page, '#outlines');
    assert.equal((await rectOf(await card.$('.actual .outline'))).width, 0);
    await press(page, '#outlines');
  });

  await t.test('slides from one to the other, by a drag or by keys', async () => {
    const card = await show('button', 'slider');
    const stage = await card.$('.stage');
    assert.deepEqual(await colorsAt(page, stage, [40, 20], [60, 20]), [BLUE, RED]);
    const { x, y, width } = await rectOf(stage);
    await page.mouse.move(x + 0.3 * width, y + 0.2 * width);
    await page.mouse.down();
    await page.mouse.move(x + 0.8 * width, y + 0.2 * width, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual(await colorsAt(page, stage, [75, 20], [85, 20]), [BLUE, RED]);
    await (await card.$('.divider')).press('Home');
    assert.deepEqual(await colorsAt(page, stage, [15, 20]), [RED]);
  });

  await t.test('blinks between them', async () => {
    const card = await show('button', 'blink');
    for (const [time, color] of [[100, BLUE], [700, RED]]) {
      await page.evaluate((ms) => {
        for (const animation of document.getAnimations()) {
          animation.pause();
          animation.currentTime = ms;
        }
      }, time);
      assert.deepEqual(await colorsAt(page, await card.$('.stage'), [50, 20]), [color]);
    }
  });

  await t.test('zooms into the diff with sharp pixels', async () => {
    const stage = await (await show('button', 'diff', 8)).$('.stage');
    assert.equal((await rectOf(stage)).width, 800);
    assert.deepEqual(await colorsAt(page, stage, [9.25, 20], [10.1, 20]), [WHITE, RED]);
  });

  await t.test('keeps each viewer on its own region, in every view and zoom', async () => {
    for (const [view, zoom] of [['side', 8], ['slider', 16], ['diff', 0], ['blink', 2], ['side', 4]]) {
      await show('spot-a', view, zoom);
      for (const name of Object.keys(SPOTS)) assert.ok(await showsItsRegion(await cardOf(page, name)), `${name} ${view} ${zoom}`);
    }
  });

  await t.test('shows a changed pixel of a region whose middle has none', async () => {
    const card = await show('ring', 'diff', 8);
    const port = await card.$('.port');
    await page.waitForFunction((one) => Math.abs(one.scrollTop - one.scrollHeight / 2) > 1000, {}, port);
    const { x, y, width, height } = await port.evaluate((one) => {
      const { x, y } = one.getBoundingClientRect();
      return { x, y, width: one.clientWidth, height: one.clientHeight };
    });
    assert.equal((await screenOf(page))(x + width / 2, y + height / 2), RED);
  });

  await t.test('zooms only its own test when an outline or a region is clicked', async () => {
    for (const [view, target] of [['side', '.actual .outline'], ['slider', '.port + .port .outline'], ['side', '.regions button']]) {
      const [card, other] = [await show('spot-b', view), await cardOf(page, 'spot-c')];
      const widths = async () => [(await rectOf(await card.$('.stage'))).width, (await rectOf(await other.$('.stage'))).width];
      const before = await widths();
      await press(page, await card.$(target));
      assert.ok((await widths())[0] >= 8 * 1200, target);
      assert.equal((await widths())[1], before[1]);
      assert.ok(await showsItsRegion(card));
      await press(page, await card.$('.reset'));
      assert.deepEqual(await widths(), before);
    }
  });

  await t.test('scrolls the panes together, and keeps that point and the divider in sight', async () => {
    const card = await show('spot-a', 'side', 4);
    const middles = () =>
      card.$$eval('.port', (ports) =>
        ports.map((port) => {
          const stage = port.querySelector('.stage');
          return Math.round(((port.scrollLeft + port.clientWidth / 2 - stage.offsetLeft) * 1200) / stage.offsetWidth);
        }),
      );
    await card.$eval('.port', (port) => port.scrollTo(3600 + 10 - port.clientWidth / 2, 900));
    await settled(page);
    assert.deepEqual(await middles(), [900, 900, 900]);
    await show('spot-a', 'slider', 16);
    assert.deepEqual(await middles(), [900, 900]);
    const [divider, port] = [await rectOf(await card.$('.divider')), await rectOf(await card.$('.port'))];
    assert.ok(divider.left > port.left && divider.right < port.right);
  });

  await t.test('lets no label cover another', async () => {
    for (const [view, zoom] of [['diff', 0], ['diff', 1], ['diff', 8]]) {
      const card = await show('crowd', view, zoom);
      const labels = await Promise.all((await card.$$('.label')).map(rectOf));
      const covers = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      assert.ok(labels.length >= (zoom === 8 ? 6 : 2), `${labels.length} labels at ${zoom}`);
      assert.ok(!labels.some((a) => labels.some((b) => covers(a, b))));
    }
  });

  await t.test('says first that an animation lost frames, and opens the rest of its problems', async () => {
    const card = await show('film', 'side');
    const lines = async () => (await textOf(await card.$('.problems'))).split('\n').filter(Boolean);
    assert.match((await lines())[0], /14 frames.*16|16.*14 frames/);
    assert.equal((await lines()).at(-1), 'and 11 more like these');
    await press(page, await card.$('.more summary'));
    assert.match((await lines()).at(-1), /^frame 13\b/);
  });

  await t.test('gives the SSIM of a test that asks for one', async () => {
    assert.equal((await page.texts('.ssim')).length, 1);
    assert.match(await textOf(await (await cardOf(page, 'moved')).$('.ssim')), /^0\.[0-8]\d{3}$/);
  });

  await t.test('describes a failed frame that has no pictures', async () => {
    const card = await cardOf(page, 'film');
    assert.equal((await card.$$('.frames .changed')).length, 14);
    await card.$eval('.frames :last-child', (one) => one.click());
    assert.match(await textOf(await card.$('.facts')), /\d differ\. The report has no pictures/);
  });
  assert.deepEqual(page.errors, []);
}
