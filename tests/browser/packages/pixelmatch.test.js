// `offstage diff --pixelmatch` against the npm package, as a black box.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { seeded } from '../../harness/numbers.mjs';
import { runOffstage } from '../../harness/offstage.mjs';
import { rendered } from '../pictures.js';

// Runs of a few colours, so that flat areas, slopes and ties all occur.
function streaks(below, colors, base) {
  const png = new PNG({ width: 97, height: 61 });
  for (let at = 0, color = colors[0]; at < png.data.length; at += 4) {
    if (below(3) === 0) color = colors[below(colors.length)];
    png.data.set(base && below(5) ? base.data.subarray(at, at + 4) : color, at);
  }
  return png;
}

function assertSameCounts(folder, images, thresholds) {
  const paths = images.map((png, i) => folder.write(`${i}.png`, PNG.sync.write(png)));
  const [{ width, height, data }, other] = images;
  return thresholds.map((threshold) => {
    const count = pixelmatch(data, other.data, null, width, height, { threshold });
    const { stdout } = runOffstage('diff', ...paths, '--json', '--pixelmatch', `${threshold}`);
    assert.equal(JSON.parse(stdout).differentPixels, count, `at ${threshold}`);
    return count;
  });
}

test('random pictures, opaque and translucent', (t) => {
  const folder = tempFolder(t);
  for (let seed = 1; seed <= Number(process.env.SEEDS ?? 8); ++seed) {
    const { below } = seeded(seed * 7919);
    const alpha = () => (seed % 2 ? 255 : [0, 255, below(256), below(256)][below(4)]);
    const color = () => [below(256), below(256), below(256), alpha()];
    const colors = Array.from({ length: 3 + below(9) }, color);
    const first = streaks(below, colors);
    const counts = assertSameCounts(folder, [first, streaks(below, colors, first)], [0, 0.1, 0.3]);
    assert.ok(counts[0] > 0, `seed ${seed}`);
  }
});

test('anti-aliased shapes and text that moved by part of a pixel', (t) => {
  const folder = tempFolder(t);
  for (const background of ['white', 'transparent']) {
    const images = [0, 0.6].map((x) => {
      const draw = [
        { type: 'ellipse', x, y: x, width: 90, height: 70, fill: '#4338cacc', stroke: 'orange' },
        { type: 'text', x: 60 + x, y: 20, text: 'Golden', size: 28, rotation: 9 },
      ];
      return rendered(folder, { width: 170, height: 80, background, draw });
    });
    const [strict, loose] = assertSameCounts(folder, images, [0.05, 0.2]);
    assert.ok(strict > loose && loose > 0);
  }
});
