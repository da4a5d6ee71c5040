import assert from 'node:assert/strict';
import { BLUE, boxOf, editor, firstPixel, render, textOf, until, visit } from './page.js';

const square = { type: 'rect', y: 10, width: 20, height: 20, fill: 'red' };
const selectedId = async (page) => JSON.parse(await editor(page, 'getSelection')).id;

export async function inspecting(t, open, origin) {
  const page = await open(t);
  await visit(page, origin);

  await t.test('colours drawables by draw call', async () => {
    const draw = [10, 40, 70].map((x) => ({ ...square, x, blend: x === 70 ? 'add' : 'normal' }));
    await render(page, { width: 100, height: 40, draw });
    assert.deepEqual(await page.texts('#counts div:first-child > *'), ['draw calls', '2']);
    assert.deepEqual(await page.texts('#calls li'), ['#1 2 commands', '#2 1 command']);
    const outlines = () =>
      page.$$eval('#overlay rect', (rects) =>
        rects.map((rect) => {
          const { x, width } = rect.getBoundingClientRect();
          const centre = x + width / 2 - document.getElementById('picture').getBoundingClientRect().x;
          return { centre: Math.round(centre), colour: getComputedStyle(rect).fill };
        }),
      );
    await page.hover('#calls li:last-child');
    assert.deepEqual((await outlines()).map(({ centre }) => centre), [80]);
    await page.click('#show-calls');
    const all = await outlines();
    assert.deepEqual(all.map(({ centre }) => centre), [20, 50, 80]);
    assert.equal(all[0].colour, all[1].colour);
    assert.notEqual(all[1].colour, all[2].colour);
  });

  await t.test('ties each batch break to its drawables', async () => {
    const draw = ['floor', 'glow', 'roof'].map((id, i) => ({ ...square, id, x: 5 * i, fill: '#f008' }));
    draw[1].blend = 'add';
    await render(page, { width: 100, height: 40, draw });
    assert.deepEqual(await page.texts('#breaks strong'), ['2 × blend']);
    assert.deepEqual(await page.texts('#breaks div'), ['#2 at glow after floor', '#3 at roof after glow']);
    await page.click('#breaks button');
    assert.equal(await selectedId(page), 'glow');
    assert.equal((await page.$$('#overlay rect')).length, 1);
  });

  await t.test('picks each of the drawables that overlap, in a picture that is shrunk', async () => {
    const box = { type: 'rect', x: 1000, y: 500, width: 400, height: 300, fill: '#00f8' };
    const draw = [{ ...box, id: 'under' }, { ...box, id: 'aside', x: 0 }, { ...box, id: 'over' }];
    await render(page, { width: 1600, height: 900, background: 'white', draw });
    const { x, y, width } = await boxOf(page, '#picture');
    const picked = [];
    for (let i = 0; i < 3; ++i) {
      await page.mouse.click(x + (1200 * width) / 1600, y + (600 * width) / 1600);
      picked.push(await selectedId(page));
    }
    assert.deepEqual(picked, ['over', 'under', 'over']);
    assert.deepEqual(await page.texts('#picks button'), ['over', 'under']);
    await page.click('#picks button:last-child');
    assert.equal(await selectedId(page), 'under');
  });

  await t.test('shows each frame’s own stats during play', async () => {
    const appearing = (id, time) => ({ ...square, id, animate: { visible: { keys: [[0, false], [time, true]] } } });
    const children = [{ ...square, id: 'a' }, { ...appearing('b', 0.1), x: 30 }, { ...appearing('c', 0.2), x: 60 }];
    await render(page, { width: 100, height: 40, frames: { count: 3, fps: 10 }, scene: { children } });
    await until(page, () => {
      const shown = ['#frame-name', '#counts div:nth-child(2) dd', '#calls'].map((one) => document.querySelector(one).textContent);
      (window.seen ??= new Set()).add(shown.join(' / '));
      return window.seen.size >= 3;
    });
    assert.deepEqual(await page.evaluate(() => [...window.seen].sort()), [
      'frame 0 / 1 / #1 1 command: a',
      'frame 1 / 2 / #1 2 commands: a, b',
      'frame 2 / 3 / #1 3 commands: a, b, c',
    ]);
  });

  await t.test('steps through frames', async () => {
    const animate = { fill: { keys: [[0, '#ff0000'], [1, '#0000ff']] } };
    await render(page, { width: 2, height: 2, frames: { count: 2, fps: 1 }, scene: { ...square, y: 0, animate } });
    await page.click('#play');
    await page.focus('#frame');
    await page.keyboard.press('End');
    assert.deepEqual(await firstPixel(page), BLUE);
    assert.equal(await textOf(page, '#play'), 'Play');
    await page.click('#play');
    await until(page, () => document.getElementById('frame').value === '0');
  });
}
