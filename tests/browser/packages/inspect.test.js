// /v1/inspect and `offstage inspect`, with the BlurHash held to npm's encoder.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { decode, encode } from 'blurhash';
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { binary, runOffstage, serve } from '../../harness/offstage.mjs';
import { pngOf } from '../pictures.js';

function picture(width, height, colorAt) {
  const file = pngOf(width, height, colorAt);
  return { file, hash: () => encode(PNG.sync.read(file).data, width, height, 4, 3) };
}

const waves = (seed, scale) => (x, y) =>
  [1, 2, 3].map((c) => 128 + 120 * Math.sin(seed * c + (x * c + y * (seed - c)) / scale));

// npm's encoder scales a hash by its largest positive wave, where the format has the largest of
// either sign. So the two agree on a picture whose strongest wave is positive: bright on the left.
const brightOnLeft = (width, colorAt) => (x, y) =>
  colorAt(x, y).map((level) => level / 3 + 170 * (1 - x / width));

// An EXIF segment that says to turn the picture a quarter.
const QUARTER_TURN = Buffer.from(
  'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000',
  'hex',
);

test('inspect', async (t) => {
  const folder = tempFolder(t);
  const origin = await serve(t, '--assets', folder.path(), '--max-source-pixels', '1000000');
  const post = (path, body) => fetch(origin + path, { method: 'POST', body });
  const inspect = async (body, query = '') => (await post(`/v1/inspect${query}`, body)).json();
  const colors = (body) => inspect(body, '?colors=true');
  const made = async (format, more) => {
    const document = { width: 30, height: 20, background: '#336699', output: { format }, ...more };
    return Buffer.from(await (await post('/v1/render', JSON.stringify(document))).arrayBuffer());
  };

  await t.test('tells each format, upright, with its frames and alpha', async () => {
    const turning = { type: 'rect', width: 9, height: 9, fill: 'red', animate: { x: { keys: [[0, 0], [1, 20]] } } };
    const animated = { frames: { count: 3, fps: 2 }, scene: turning, background: null };
    const jpeg = await made('jpeg');
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2" width="30" height="20"/>';
    for (const [file, facts] of [
      [jpeg, { format: 'jpeg' }],
      [Buffer.concat([jpeg.subarray(0, 2), QUARTER_TURN, jpeg.subarray(2)]), { format: 'jpeg', width: 20, height: 30 }],
      [await made('png'), { format: 'png' }],
      [await made('webp'), { format: 'webp' }],
      [await made('png', animated), { format: 'png', frames: 3, alpha: true }],
      [await made('gif', animated), { format: 'gif', frames: 3, alpha: true }],
      [Buffer.from(svg), { format: 'svg', alpha: true }],
    ]) {
      const usual = { width: 30, height: 20, frames: 1, alpha: false, bytes: file.length };
      assert.deepEqual(await inspect(file), { ...usual, ...facts });
    }
  });

  await t.test('gives the very BlurHash of the reference, up to 128 pixels a side', async () => {
    for (const [seed, [width, height]] of [[1, 1], [5, 3], [32, 32], [128, 77], [40, 128]].entries()) {
      const { file, hash } = picture(width, height, brightOnLeft(width, waves(seed + 1, 25)));
      assert.equal((await colors(file)).blurhash, hash(), `${width}x${height}`);
    }
  });

  await t.test('gives a larger picture a BlurHash that looks the same', async () => {
    const { file, hash } = picture(400, 160, brightOnLeft(400, waves(2, 90)));
    const [ours, theirs] = [(await colors(file)).blurhash, hash()].map((h) => decode(h, 16, 16));
    const mean = ours.reduce((sum, level, i) => sum + Math.abs(level - theirs[i]), 0) / 768;
    assert.ok(mean < 3, `${mean} levels apart`);
  });

  await t.test('keeps the contrast of a picture that is bright on the right', async () => {
    const { blurhash } = await colors(picture(64, 8, (x) => Array(3).fill(60 + 2 * x)).file);
    const row = decode(blurhash, 8, 2).subarray(32);
    assert.ok(Math.abs(row[4] - 76) < 25 && Math.abs(row[28] - 172) < 25, `${row}`);
  });

  await t.test('finds the colour that covers the most, and not the mean', async () => {
    const colorOf = async (colorAt) => (await colors(picture(300, 200, colorAt).file)).color;
    assert.equal(await colorOf((x) => (x < 170 ? [200, 30, 40] : [0, 0, 255])), '#c81e28');
    assert.equal(await colorOf((x) => (x < 250 ? [255, 0, 0, 0] : [0, 128, 0])), '#008000');
    assert.equal(await colorOf(() => [9, 9, 9, 0]), '#ffffff');
    // A shaded blue, in three bins, against a flat red that has more pixels than any one of them.
    assert.match(await colorOf((x, y) => (x < 200 ? [0, 0, 176 + y / 4.2] : [255, 0, 0])), /^#0000/);
  });

  await t.test('reads only the header unless colours are asked for', async () => {
    const cut = picture(64, 64, waves(1, 2)).file.subarray(0, 400);
    assert.equal((await inspect(cut)).width, 64);
    assert.equal((await colors(cut)).code, 'invalid_asset');
    const large = await made('png', { width: 1200, height: 900 });
    assert.equal((await inspect(large)).width, 1200);
    assert.equal((await colors(large)).code, 'limit_exceeded');
  });

  await t.test('answers the same for a body, a src, a file and standard input', async () => {
    const { file } = picture(20, 10, waves(3, 9));
    const path = folder.write('a b.png', file);
    const expected = await colors(file);
    assert.deepEqual(await inspect(undefined, '?src=a%20b.png&colors=true'), expected);
    assert.deepEqual(JSON.parse(runOffstage('inspect', path, '--colors').stdout), expected);
    const piped = spawnSync(binary, ['inspect', '-', '--colors'], { input: file });
    assert.deepEqual(JSON.parse(piped.stdout), expected);
  });

  await t.test('names what is wrong', async () => {
    const form = new FormData();
    form.append('file', new Blob(['x']));
    for (const [body, query, code] of [
      ['words', '', 'unsupported_format'],
      [undefined, '?src=absent.png', 'asset_not_found'],
      [undefined, '', 'bad_request'],
      ['x', '?src=a.png', 'bad_request'],
      ['x', '?colors=1', 'bad_request'],
      ['x', '?colours=true', 'bad_request'],
      [form, '', 'bad_request'],
    ]) {
      assert.equal((await inspect(body, query)).code, code, query);
    }
    for (const path of [folder.write('empty', ''), folder.path('absent'), folder.path()]) {
      const { status, stdout } = runOffstage('inspect', path);
      assert.deepEqual([status, stdout], [2, '']);
    }
  });
});
