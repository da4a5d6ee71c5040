// The levels here are those that docs/reference/drawables.md states.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { borders, colors, gradients, hints, shadows } from './box_cases.js';
import { compareCells } from './cells.js';
import { sideBySide } from './side_by_side.js';

const GROUPS = [
  ['borders', borders, { largest: 100, mean: 0.3 }],
  ['shadows', shadows, { largest: 80, beyond: 8, mean: 0.6 }],
  ['gradients', gradients, { beyond: 2, mean: 0.2 }],
  ['hints', hints, { largest: 20, mean: 0.4 }],
  ['colours', colors, { largest: 1 }],
];

test('boxes agree with Chromium', async (t) => {
  const sides = await sideBySide(t);
  for (const [name, cases, levels] of GROUPS) {
    await t.test(name, async () => {
      const { results, offstage } = await compareCells(sides, cases);
      assert.doesNotMatch(offstage.stderr, /warning/);
      const passes = (result) => Object.entries(levels).every(([key, most]) => result[key] <= most);
      assert.deepEqual(results.filter((result) => !passes(result)), []);
    });
  }
});
