// Real engines load our sheets. Each frame must look as its source does when drawn alone.
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { inProject, tempFolder } from '../../harness/files.mjs';
import { runOffstage, runOrFail } from '../../harness/offstage.mjs';
import { openPage } from '../chromium.js';

const CELL = 40;
const ODD_NAMES = ['a b', `"q" 'r'`, 'R&D <\\x>', '日本/кот'];
const WALK = [8, 9, 10, 11].map((number) => `walk_${number}`);
const NAMES = [...ODD_NAMES, ...WALK, ...'abcdefghijkl', 'blank', 'panel'];
const SIZE = { width: CELL * NAMES.length, height: CELL };

// Opaque pixels, each with a colour of its own, inside uneven margins.
function sprite(index) {
  const png = new PNG({ width: 8 + ((index * 7) % 13) * 2, height: 8 + ((index * 5) % 11) * 2 });
  for (let y = index % 4; y < png.height - (index % 3) && NAMES[index] !== 'blank'; y++) {
    for (let x = index % 3; x < png.width - (index % 2); x++) {
      png.data.set([8 * x, 8 * y, 10 * index, 255], 4 * (y * png.width + x));
    }
  }
  return png;
}

function assertShowsSprites(screenshot) {
  const expected = new PNG({ ...SIZE });
  expected.data.fill(255);
  NAMES.forEach((name, index) => {
    const { width, data } = sprite(index);
    for (let at = 0; at < data.length / 4; at++) {
      const to = Math.floor(at / width) * SIZE.width + index * CELL + (at % width);
      if (data[4 * at + 3] > 0) data.copy(expected.data, 4 * to, 4 * at, 4 * at + 4);
    }
  });
  const actual = PNG.sync.read(screenshot).data;
  const wrong = actual.findIndex((byte, at) => byte !== expected.data[at]);
  assert.equal(wrong, -1, `${NAMES[Math.floor(((wrong / 4) % SIZE.width) / CELL)]} is drawn wrong`);
}

// Makes a sheet of several pages, and opens an empty page beside its files.
async function openBesideSheet(t, page, options) {
  const folder = tempFolder(t);
  const sprites = NAMES.map((name, index) => {
    folder.write(`${index}.png`, PNG.sync.write(sprite(index)));
    const extras = name === 'panel' ? { pivot: [0.25, 1], slice: [1, 2, 3, 4] } : {};
    return { name, src: `${index}.png`, ...extras };
  });
  const job = folder.write('job.json', { sprites, maxSize: 72, ...options });
  runOrFail('sheet', job, '-o', folder.path('game'));
  assert.ok(readdirSync(folder.path('.')).some((file) => file.startsWith('game-1')));
  await openBeside(page, folder);
  return folder;
}

async function openBeside(page, folder) {
  folder.write('index.html', '<!doctype html><meta charset="utf-8"><body style="margin: 0">');
  await page.context().unrouteAll();
  await page.context().route('**/*', (route) => {
    const path = folder.path(decodeURIComponent(new URL(route.request().url()).pathname));
    return existsSync(path) ? route.fulfill({ path }) : route.abort();
  });
  await page.goto('http://sheets.test/index.html');
}

const addEngine = (page, file) =>
  page.addScriptTag({ path: inProject(`tests/browser/node_modules/${file}`) });

async function drawWithPixi({ file, names, cell, size }) {
  const { Application, Assets, Sprite } = window.PIXI;
  const app = new Application();
  await app.init({ ...size, background: 'white', preference: 'webgl', autoStart: false });
  document.body.append(app.canvas);
  Assets.setPreferences({ preferWorkers: false });
  const sheet = await Assets.load(file);
  const textures = names.map((name) => Assets.cache.get(name));
  const scale = sheet.resolution;
  textures.forEach((texture, i) => {
    app.stage.addChild(new Sprite({ texture, x: i * cell, anchor: { x: 0, y: 0 }, scale }));
  });
  app.render();
  const { walk } = Object.assign({}, ...[sheet, ...sheet.linkedSheets].map((s) => s.animations));
  return {
    scale,
    rotated: textures.some((texture) => texture.rotate !== 0),
    walk: walk.map((texture) => texture.label),
    anchor: textures.at(-1).defaultAnchor,
    borders: textures.at(-1).defaultBorders,
  };
}

function drawWithPhaser({ names, cell, size }) {
  const { Game, WEBGL } = window.Phaser;
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.multiatlas('game', 'game.phaser.json');
        this.load.animation('anims', 'game.phaser.json');
      },
      create() {
        const images = names.map((name, i) => this.add.image(i * cell, 0, 'game', name));
        const origin = [images.at(-1).originX, images.at(-1).originY];
        images.forEach((image) => image.setOrigin(0));
        const panel = this.add.nineslice(0, 0, 'game', 'panel').setVisible(false);
        const borders = [panel.topHeight, panel.rightWidth, panel.bottomHeight, panel.leftWidth];
        const walk = this.anims.get('walk').frames.map((step) => step.frame.name);
        this.game.events.once('postrender', () => {
          this.game.loop.stop();
          resolve({ origin, borders, walk });
        });
      },
    };
    new Game({ ...size, type: WEBGL, backgroundColor: '#fff', audio: { noAudio: true }, scene });
  });
}

// Phaser takes one XML file for each texture.
function drawSparrowWithPhaser({ names, cell, size, stems }) {
  const { Game, WEBGL } = window.Phaser;
  return new Promise((resolve) => {
    const scene = {
      preload() {
        stems.forEach((stem) => this.load.atlasXML(stem, `${stem}.png`, `${stem}.xml`));
      },
      create() {
        names.forEach((name, i) => {
          const stem = stems.find((key) => this.textures.get(key).has(name));
          this.add.image(i * cell, 0, stem, name).setOrigin(0);
        });
        this.game.events.once('postrender', () => {
          this.game.loop.stop();
          resolve();
        });
      },
    };
    new Game({ ...size, type: WEBGL, backgroundColor: '#fff', audio: { noAudio: true }, scene });
  });
}

// Which frame shows every 50 ms, and the size of the normal map.
function playWithPhaser() {
  const { Game, WEBGL } = window.Phaser;
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load.multiatlas('game', 'game.phaser.json');
        this.load.animation('anims', 'game.phaser.json');
      },
      create() {
        this.game.loop.stop();
        const sprite = this.add.sprite(0, 0, 'game').play('old_hop');
        const shown = Array.from({ length: 9 }, (_, step) => {
          sprite.anims.update(0, step === 0 ? 25 : 50);
          return sprite.frame.name;
        });
        const [normals] = this.textures.get('game').dataSource;
        resolve({ shown: shown.join(''), normals: normals.width === sprite.frame.source.width });
      },
    };
    new Game({ width: 8, height: 8, type: WEBGL, audio: { noAudio: true }, scene });
  });
}

function drawWithCss({ names, cell }) {
  for (const [i, name] of names.entries()) {
    const element = document.body.appendChild(document.createElement('i'));
    element.style = `position: absolute; left: ${i * cell}px; top: 0`;
    element.dataset.sprite = name;
  }
  // One frame is drawn by its animation instead, stopped during that frame.
  const element = document.querySelector('[data-sprite=walk_10]');
  delete element.dataset.sprite;
  element.dataset.animation = 'walk';
  const [animation] = element.getAnimations();
  animation.pause();
  animation.currentTime = (2.5 * 1000) / 12;
  const urls = [...document.querySelectorAll('i')].map((i) => getComputedStyle(i).backgroundImage);
  return Promise.all(
    urls.map((url) => Object.assign(new Image(), { src: url.slice(5, -2) }).decode()),
  );
}

test('engines draw our sheets', async (t) => {
  const page = await openPage(t, { viewport: SIZE });
  const row = { names: NAMES, cell: CELL, size: SIZE };

  for (const scale of [1, 2]) {
    await t.test(`PixiJS 8, with rotated frames at scale ${scale}`, async (step) => {
      await openBesideSheet(step, page, { rotate: true, scales: [scale], sourceScale: scale });
      await addEngine(page, 'pixi.js/dist/pixi.min.js');
      const file = scale === 1 ? 'game.json' : 'game@2x.json';
      assert.deepEqual(await page.evaluate(drawWithPixi, { ...row, file }), {
        scale,
        rotated: true,
        walk: WALK,
        anchor: { x: 0.25, y: 1 },
        borders: { top: 1, right: 2, bottom: 3, left: 4 },
      });
      assertShowsSprites(await page.screenshot());
    });
  }

  await t.test('Phaser 3', async (step) => {
    await openBesideSheet(step, page, { formats: ['phaser'], extrude: 1 });
    await addEngine(page, 'phaser/dist/phaser.min.js');
    const loaded = await page.evaluate(drawWithPhaser, row);
    assert.deepEqual(loaded, { origin: [0.25, 1], borders: [1, 2, 3, 4], walk: WALK });
    assertShowsSprites(await page.screenshot());
  });

  await t.test('PixiJS 8, with WebP pages', async (step) => {
    await openBesideSheet(step, page, { output: { format: 'webp', lossless: true } });
    await addEngine(page, 'pixi.js/dist/pixi.min.js');
    await page.evaluate(drawWithPixi, { ...row, file: 'game.json' });
    assertShowsSprites(await page.screenshot());
  });

  await t.test('Phaser 3, with Sparrow XML', async (step) => {
    const folder = await openBesideSheet(step, page, { formats: ['sparrow'] });
    const files = readdirSync(folder.path('.')).filter((file) => file.endsWith('.xml'));
    await addEngine(page, 'phaser/dist/phaser.min.js');
    await page.evaluate(drawSparrowWithPhaser, { ...row, stems: files.map((file) => file.slice(0, -4)) });
    assertShowsSprites(await page.screenshot());
  });

  await t.test('Phaser 3, with the timing of a tag and a normal map', async (step) => {
    const folder = tempFolder(step);
    folder.write('old.png', PNG.sync.write(sprite(0)));
    const timed = (duration, x) => ({ frame: { x, y: 0, w: 2, h: 2 }, duration });
    folder.write('old.json', {
      frames: { a: timed(50, 0), b: timed(150, 2), c: timed(100, 4) },
      meta: { frameTags: [{ name: 'hop', from: 0, to: 2, direction: 'reverse', repeat: '1' }] },
    });
    const sprites = [{ name: 'old', src: 'old.json', frames: 'all' }];
    const job = folder.write('job.json', { sprites, formats: ['phaser'], maps: ['normal'] });
    assert.equal(runOffstage('sheet', job, '-o', folder.path('game')).stderr, '');
    await openBeside(page, folder);
    await addEngine(page, 'phaser/dist/phaser.min.js');
    assert.deepEqual(await page.evaluate(playWithPhaser), { shown: 'ccbbbaaaa', normals: true });
  });

  await t.test('CSS', async (step) => {
    await openBesideSheet(step, page, { formats: ['css'], padding: 0 });
    await page.addStyleTag({ url: 'game.css' });
    await page.evaluate(drawWithCss, row);
    assertShowsSprites(await page.screenshot());
  });

  assert.deepEqual(page.errors, []);
});
