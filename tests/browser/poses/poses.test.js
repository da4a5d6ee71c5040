// Holds posed vertices to those of three.js. MODELS may name more files, with colons between them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { inProject, tempFolder } from '../../harness/files.mjs';
import { binary } from '../../harness/offstage.mjs';
import { openThree } from '../three.js';
import { randomRig } from './random_rig.js';

const PARTS = [0, 0.137, 0.52, 0.93, 1.31];
// Of the diagonal of the pose's bounds. Rotations in 16 bits need that much: three.js takes them as
// they are, and we make them a unit long.
const MOST_ERROR = 5e-5;

const floatsOf = (bytes) => new Float32Array(new Uint8Array(bytes).buffer);

function ourPoses(file, samples) {
  const pairs = samples.flatMap(({ clip, time }) => [`${clip}`, `${time}`]);
  const program = join(dirname(binary), 'bin', 'posed_corners');
  const all = floatsOf(execFileSync(program, [basename(file), ...pairs], { cwd: dirname(file), maxBuffer: 2 ** 30 }));
  const poses = [];
  for (let at = 0; at < all.length; at += 1 + all[at]) poses.push(all.subarray(at + 1, at + 1 + all[at]));
  return poses;
}

// The largest distance between two corners, over the diagonal of the expected bounds.
function errorOf(actual, expected) {
  assert.equal(actual.length, expected.length);
  const low = [Infinity, Infinity, Infinity];
  const high = low.map((value) => -value);
  let worst = 0;
  for (let i = 0; i < expected.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], expected[i + axis]);
      high[axis] = Math.max(high[axis], expected[i + axis]);
    }
    const distance = Math.hypot(actual[i] - expected[i], actual[i + 1] - expected[i + 1], actual[i + 2] - expected[i + 2]);
    worst = Math.max(worst, distance);
  }
  return worst / Math.hypot(...high.map((value, axis) => value - low[axis]));
}

test('posed vertices are those of three.js', async (t) => {
  const three = await openThree(t);
  const folder = tempFolder(t);
  const files = [
    inProject('examples/assets/robot.glb'),
    ...[1, 2, 3, 4, 5, 6].map((seed) => folder.write(`random-${seed}.gltf`, randomRig(seed * 7919))),
    ...(process.env.MODELS?.split(':') ?? []),
  ];
  for (const file of files) {
    await t.test(basename(file), async (t) => {
      const expected = await three.call('/poses/three_poses.js', 'posesOf', `/file${file}`, PARTS);
      const actual = ourPoses(file, expected.slice(1));
      const errors = expected.map(({ corners }, i) => errorOf(actual[i], floatsOf(Buffer.from(corners, 'base64'))));
      const worst = Math.max(...errors);
      const { clip, time } = expected[errors.indexOf(worst)] ?? {};
      t.diagnostic(`${basename(file)}: ${errors.length} poses, within ${worst.toExponential(1)}`);
      assert.ok(worst < MOST_ERROR, `clip ${clip} at ${time} s is off by ${worst}`);
    });
  }
});
