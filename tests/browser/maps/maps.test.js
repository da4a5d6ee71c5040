// Tile maps against tmxrasterizer, Tiled's own renderer, and from every place that assets come from.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { listen } from '../../harness/loopback.mjs';
import { runOffstage, runOrFail, serve } from '../../harness/offstage.mjs';
import { premultiplied } from '../pictures.js';
import { ENCODINGS, GRIDS, MARGIN, RandomMap } from './random_maps.js';
import { filesOf } from './tiled_files.js';

function save(folder, prefix, files) {
  for (const [name, content] of Object.entries(files)) folder.write(prefix + name, content);
}

function rasterize(folder, src, milliseconds) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', XDG_RUNTIME_DIR: folder.path() };
  const args = ['--advance-animations', `${milliseconds}`, folder.path(src), folder.path('tiled.png')];
  const { status, stderr, error } = spawnSync('tmxrasterizer', args, { env, encoding: 'utf8' });
  assert.equal(status, 0, error?.message ?? stderr);
  return PNG.sync.read(folder.read('tiled.png'));
}

// For each pixel at least `inset` from the edge, the largest difference in a premultiplied channel.
function differences(a, b, inset) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const found = [];
  for (let y = inset; y < a.height - inset; y++) {
    for (let x = inset; x < a.width - inset; x++) {
      const at = 4 * (y * a.width + x);
      let largest = 0;
      for (let i = 0; i < 4; i++) largest = Math.max(largest, Math.abs(premultiplied(a.data, at, i) - premultiplied(b.data, at, i)));
      found.push(largest);
    }
  }
  return found;
}

// Draws each map both ways. The document takes its size from the map, so that is checked too.
function compare(t, cases) {
  const folder = tempFolder(t);
  const made = cases.map((random, i) => {
    const { src, forTiled, files } = filesOf(random);
    save(folder, `${i}/`, files);
    const milliseconds = 50 + 100 * i;
    const scene = { layout: { padding: MARGIN }, children: [{ type: 'tilemap', src: `${i}/${src}` }] };
    const document = folder.write(`${i}.json`, { width: 'auto', height: 'auto', time: milliseconds / 1000, strict: true, scene });
    return { document, expected: rasterize(folder, `${i}/${forTiled}`, milliseconds) };
  });
  runOrFail('render', ...made.map(({ document }) => document), '-o', folder.path('out/'));
  // Tiled repeats an image layer all over its picture, and we over the map's box.
  return made.map(({ expected }, i) =>
    differences(expected, PNG.sync.read(folder.read(`out/${i}.png`)), cases[i].repeats ? MARGIN : 0),
  );
}

test('every grid and encoding is within 4 levels of tmxrasterizer at every pixel', (t) => {
  const cases = [false, true].flatMap((infinite) => GRIDS.map((grid) => ({ grid, infinite }))).map((options, i) => {
    const syntax = Math.floor(i / ENCODINGS.length) % 2 === 0 ? 'xml' : 'json';
    return new RandomMap(i, { ...options, syntax, encoding: ENCODINGS[i % ENCODINGS.length] });
  });
  const worst = compare(t, cases).map((found) => found.reduce((a, b) => Math.max(a, b)));
  t.diagnostic(`the largest difference is ${Math.max(...worst).toFixed(1)}`);
  assert.ok(worst.every((levels) => levels <= 4), worst.map(Math.round).join(' '));
});

// Qt and we may give a pixel on a slanting edge to different sides.
test('scaled and turned tiles are within 6 levels of tmxrasterizer at 99.8% of pixels', (t) => {
  const grids = [GRIDS[0], GRIDS[4], GRIDS[5], GRIDS[9], GRIDS[12]];
  const cases = grids.map((grid, i) => new RandomMap(100 + i, { grid, encoding: 'csv', filtered: true }));
  const shares = compare(t, cases).map((found) => found.filter((levels) => levels > 6).length / found.length);
  t.diagnostic(`at most ${(100 * Math.max(...shares)).toFixed(2)}% of pixels differ more`);
  assert.ok(shares.every((share) => share < 0.002), shares.join(' '));
});

test('a map finds its files in uploads, the store, a source and on a host', async (t) => {
  const folder = tempFolder(t);
  const { src, files } = filesOf(new RandomMap(1, { grid: GRIDS[0], encoding: 'zlib' }));
  for (const name of Object.keys(files).filter((name) => !name.endsWith('.png'))) {
    files[name] = files[name].replace(/"\.\.\/[^"]*"/g, (path) => path.replaceAll('/', '\\'));
  }
  save(folder, 'game/', files);
  const remote = await listen(t, ({ url }, response) => {
    const file = files[url.slice('/game/'.length)];
    response.writeHead(file ? 200 : 404).end(file);
  });
  const sources = `disk=${folder.path('game')},cdn=${remote}/game,maps=${folder.path('game/maps')}`;
  const origin = await serve(t, '--assets', folder.path(), '--source', sources, '--fetch-origin', remote);

  const documentOf = (map) => JSON.stringify({ width: 'auto', height: 'auto', scene: { type: 'tilemap', src: map } });
  const post = (body) => fetch(`${origin}/v1/render`, { method: 'POST', body });
  const picture = async (body) => {
    const response = await post(body);
    const bytes = Buffer.from(await response.arrayBuffer());
    assert.equal(response.status, 200, `${bytes}`);
    return bytes;
  };
  const form = new FormData();
  form.set('document', documentOf(`up/${src}`));
  for (const [name, body] of Object.entries(files)) {
    form.set(`up/${name}`, new Blob([body]));
    assert.ok((await fetch(`${origin}/v1/assets/${name}`, { method: 'PUT', body })).ok);
  }
  const expected = await picture(documentOf(`game/${src}`));
  assert.ok(expected.equals(await picture(form)));
  for (const prefix of ['store:', 'disk:', 'cdn:', `${remote}/game/`]) {
    assert.ok(expected.equals(await picture(documentOf(prefix + src))), prefix);
  }
  assert.equal((await (await post(documentOf('maps:level.tmx'))).json()).code, 'asset_forbidden');
});

test('offstage check opens the map of a template, with its layers and its files', (t) => {
  const folder = tempFolder(t);
  const { src, files } = filesOf(new RandomMap(1, { grid: GRIDS[0], encoding: 'csv', syntax: 'json' }));
  const check = (fields) => {
    const scene = { type: 'tilemap', src, id: '{{name}}', ...fields };
    return runOffstage('check', folder.write('card.json', { params: { name: { type: 'string' } }, width: 9, height: 9, scene }));
  };
  save(folder, '', files);
  assert.equal(check({}).status, 0);
  assert.match(check({ layers: ['roofs', '{{name}}'] }).stderr, /no layer "roofs"/);
  folder.write('art/1.png', 'not an image');
  assert.match(check({}).stderr, /art\/1\.png/);
});
