// zbar is the reader.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { runOffstage } from '../../harness/offstage.mjs';

const LINK = 'https://example.com/tickets/8f3a?seat=14C';

function draw(t, code, document = {}) {
  const folder = tempFolder(t);
  const scene = { type: 'qr', text: LINK, ...code };
  const source = folder.write('qr.json', { width: 420, height: 420, background: 'white', scene, ...document });
  const { status, stderr } = runOffstage('render', source, '-o', folder.path('qr.png'));
  if (status !== 0) return { stderr };
  const flags = ['--quiet', '--raw', '--nodbus', '-Sdisable', '-Sqrcode.enable'];
  const read = spawnSync('zbarimg', [...flags, folder.path('qr.png')], { encoding: 'utf8' });
  assert.ifError(read.error);
  return { stderr, text: read.stdout.replace(/\n$/, ''), ...PNG.sync.read(folder.read('qr.png')) };
}

// [left, top, right, bottom]
function darkBounds({ data, width }) {
  let bounds = [Infinity, Infinity, 0, 0];
  for (let i = 0; i < data.length / 4; ++i) {
    if (data[4 * i] > 0) continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    bounds = [Math.min(bounds[0], x), Math.min(bounds[1], y), Math.max(bounds[2], x + 1), Math.max(bounds[3], y + 1)];
  }
  return bounds;
}

test('modules are sharp and readable at any size, place and pixel ratio', (t) => {
  for (const [width, pixelRatio] of [[80, 1], [107, 1], [118, 1], [133.3, 1.5], [61, 2], [400, 0.7]]) {
    const picture = draw(t, { width, x: 3.3, y: 7.5 }, { pixelRatio });
    assert.equal(picture.text, LINK, `${width} at ${pixelRatio}`);
    assert.ok(picture.data.every((level) => level === 0 || level === 255));
  }
});

test('it holds any text at each level', (t) => {
  const texts = { L: '7'.repeat(900), M: 'Grüße, 世界 🎫', Q: 'WIFI:S:a b;T:WPA;P:x\\;y;;', H: 'é\n'.repeat(60) + '.' };
  for (const [level, text] of Object.entries(texts)) {
    assert.equal(draw(t, { text, level, width: 420 }).text, text);
  }
});

test('it reads when turned, and under a gradient', (t) => {
  const fill = 'linear-gradient(45deg, navy, #502)';
  assert.equal(draw(t, { width: 280, x: 120, y: 10, rotation: 20, fill }).text, LINK);
});

test('the quiet zone and the level decide where the modules lie', (t) => {
  const text = 'HELLO WORLD'; // 21 modules, or 25 at level H.
  assert.deepEqual(darkBounds(draw(t, { text })), [16, 16, 100, 100]);
  assert.deepEqual(darkBounds(draw(t, { text, level: 'H', quiet: 1 })), [4, 4, 104, 104]);
  assert.deepEqual(darkBounds(draw(t, { text, quiet: 0, width: 300, height: 100 })), [100, 0, 200, 100]);
});

test('it says when it cannot be read', (t) => {
  assert.match(draw(t, { width: 30 }).stderr, /qr_too_small.*37 modules/s);
  assert.match(draw(t, { text: '' }).stderr, /nothing_to_draw/);
  assert.match(draw(t, { text: 'x'.repeat(2332) }).stderr, /2332 bytes.*level M holds about 2331/);
});
