// `offstage diff --ssim` against the npm package ssim.js, as a black box.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import ssimJs from 'ssim.js';
import { tempFolder } from '../../harness/files.mjs';
import { range, seeded } from '../../harness/numbers.mjs';
import { runOffstage } from '../../harness/offstage.mjs';
import { rendered } from '../pictures.js';

function screen(folder, width, height, label) {
  const background = 'linear-gradient(100deg, #fafafa, #7dd3fc)';
  const draw = [
    { type: 'ellipse', x: 4, y: 6, width: 70, height: 50, fill: '#4338ca', stroke: 'orange' },
    { type: 'text', x: width - 62, y: height - 24, text: label, size: 13 },
  ];
  return rendered(folder, { width, height, background, draw });
}

function withNoise({ width, height, data }, most) {
  const { below } = seeded(most * 7919);
  const noisy = (value) => Math.min(255, Math.max(0, value + below(2 * most + 1) - most));
  return { width, height, data: data.map((value, i) => (i % 4 === 3 ? value : noisy(value))) };
}

function diff(folder, images, ...flags) {
  const paths = images.map((png, i) => folder.write(`${i}.png`, PNG.sync.write(png)));
  return JSON.parse(runOffstage('diff', ...paths, '--json', ...flags).stdout);
}

// The map has a value for each window of 11 pixels, at its top left corner.
function worstBlockOf([first, second]) {
  const map = ssimJs.ssim(first, second, { downsample: false }).ssim_map;
  const blocksAlong = (side) =>
    range(Math.ceil(side / 64)).map((block) => {
      const start = Math.max(0, Math.min(64 * block, side - 64));
      return range(side - 10).filter((corner) => corner + 5 >= start && corner + 5 < start + 64);
    });
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const means = blocksAlong(first.height).flatMap((rows) =>
    blocksAlong(first.width).map((columns) =>
      mean(rows.flatMap((y) => columns.map((x) => map.data[y * map.width + x]))),
    ),
  );
  return Math.min(...means);
}

test('the worst block has the mean of the map of ssim.js', (t) => {
  const folder = tempFolder(t);
  for (const [width, height] of [[64, 64], [70, 30], [193, 129], [256, 128]]) {
    const before = screen(folder, width, height, 'Total 10');
    const others = [1, 4, 40].map((most) => withNoise(before, most));
    others.push(screen(folder, width, height, 'Total 17'), screen(folder, width, height, ''));
    for (const after of others) {
      const { ssim } = diff(folder, [before, after], '--ssim', '1');
      const reference = worstBlockOf([before, after]);
      assert.ok(reference < 0.9999);
      assert.ok(Math.abs(ssim - reference) < 2e-5, `${width}x${height}: ${ssim}, ${reference}`);
    }
  }
});

test('noise everywhere passes where one lost label fails, unless that is ignored', (t) => {
  const folder = tempFolder(t);
  const before = screen(folder, 640, 360, 'Total 10');
  const lost = [before, withNoise(screen(folder, 640, 360, ''), 2)];
  assert.ok(ssimJs.ssim(...lost, { downsample: false }).mssim > 0.97, 'the mean hides it');
  assert.equal(diff(folder, [before, withNoise(before, 2)], '--ssim', '0.97').match, true);
  assert.equal(diff(folder, lost, '--ssim', '0.97').match, false);
  assert.equal(diff(folder, lost, '--ssim', '0.97', '--ignore', '570,330,70,30').match, true);
  assert.equal(diff(folder, lost).ssim, undefined);
});
