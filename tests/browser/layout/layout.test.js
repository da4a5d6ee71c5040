// Seeded random rows, columns and grids, laid out by offstage and by Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../../harness/offstage.mjs';
import { openPage } from '../chromium.js';
import { dataUri, pngOf } from '../pictures.js';
import { asHtml } from './as_html.js';
import { withoutDifferences } from './differences.js';
import { IMAGE_SIZES, randomTree } from './random_trees.js';

// SEEDS=5000 tries more, and FIRST_SEED=7 SEEDS=1 tries one.
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const SEEDS = Number(process.env.SEEDS ?? 300);
const PARENT = { width: 420, height: 360 };
const RIM = 4; // Round what Chromium drew, so that a box that reaches further shows.

const IMAGE_URLS = Object.fromEntries(
  IMAGE_SIZES.map((size) => {
    const [width, height] = size.split('x').map(Number);
    return [size, dataUri('image/png', pngOf(width, height, () => [32, 32, 32, 32]))];
  }),
);

// Returns a function that gives each element's [left, top, right, bottom] by its id.
async function chromiumLayout(t) {
  const page = await openPage(t);
  const loaded = Object.values(IMAGE_URLS).map((url) => `<img hidden src="${url}">`);
  await page.setContent(`<!doctype html><style>* { box-sizing: border-box } body { margin: 0 }</style>
    <main style="position: relative; width: ${PARENT.width}px; height: ${PARENT.height}px"></main>
    ${loaded.join('')}`);
  const measure = (main, pages) =>
    pages.map((html) => {
      main.innerHTML = html;
      const boxes = [...main.querySelectorAll('*')].map((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return [element.id, [left, top, right, bottom]];
      });
      return JSON.stringify(Object.fromEntries(boxes));
    });
  return async (trees) => {
    const pages = trees.map((tree) => asHtml(tree, IMAGE_URLS));
    return (await page.locator('main').evaluate(measure, pages)).map((json) => JSON.parse(json));
  };
}

// Every box shows in the trace: none is opaque, and a text's is filled by a child.
function drawn(node) {
  const fill = '#0001';
  if (node.text) {
    const box = {
      id: node.id,
      type: 'rect',
      fill,
      inset: { top: 0, right: 0, bottom: 0, left: 0 },
    };
    return { ...node, id: null, font: 'monospace', lineHeight: 2 * node.size, children: [box] };
  }
  return {
    ...node,
    ...(node.src ? { src: IMAGE_URLS[node.src] } : { fill }),
    border: node.border && { ...node.border, fill },
    children: node.children?.map(drawn),
  };
}

// The same from offstage, in a picture that holds all of `expected`.
async function offstageLayout(origin, tree, expected) {
  const edges = (i) => Object.values(expected).map((box) => box[i]);
  const [x, y] = [0, 1].map((i) => RIM - Math.floor(Math.min(...edges(i))));
  const width = x + RIM + Math.ceil(Math.max(...edges(2)));
  const height = y + RIM + Math.ceil(Math.max(...edges(3)));
  const scene = { x, y, ...PARENT, children: [drawn({ ...tree, inset: { top: 0, left: 0 } })] };
  const body = JSON.stringify({ width, height, scene });
  const response = await fetch(`${origin}/v1/render?response=json&trace=true`, {
    method: 'POST',
    body,
  });
  const reply = await response.json();
  assert.equal(response.status, 200, JSON.stringify(reply));
  const boxes = {};
  for (const { id, bounds } of reply.frames[0].trace) {
    const [left, top] = [bounds[0] - x, bounds[1] - y];
    const box = [left, top, left + bounds[2], top + bounds[3]];
    boxes[id] = box.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, (boxes[id] ?? box)[i]));
  }
  return boxes;
}

// How far the worst edge is out. A box that was not drawn is taken to be empty.
function distance(expected, actual) {
  const [left, top, right, bottom] = expected;
  if (!actual) return Math.min(right - left, bottom - top);
  // The trace gives a whole pixel to a hairline, so only where that starts is known.
  const isHairline = (i) => expected[i] - expected[i - 2] < 1 && actual[i] - actual[i - 2] === 1;
  return Math.max(...expected.map((edge, i) => (isHairline(i) ? 0 : Math.abs(edge - actual[i]))));
}

test('every edge of a random tree is within 1 px of where Chromium puts it', async (t) => {
  const [origin, inChromium] = await Promise.all([serve(t), chromiumLayout(t)]);
  const trees = Array.from({ length: SEEDS }, (_, i) =>
    withoutDifferences(randomTree(FIRST_SEED + i)),
  );
  const failures = [];
  const all = { boxes: 0, worst: 0 };
  for (const [i, expected] of (await inChromium(trees)).entries()) {
    const actual = await offstageLayout(origin, trees[i], expected);
    const distanceOf = (id) => distance(expected[id], actual[id]);
    const [id] = Object.keys(expected).sort((a, b) => distanceOf(b) - distanceOf(a));
    all.boxes += Object.keys(expected).filter((other) => actual[other]).length;
    all.worst = Math.max(all.worst, distanceOf(id));
    if (distanceOf(id) > 1)
      failures.push(`seed ${FIRST_SEED + i}: ${id} is at ${actual[id]}, not ${expected[id]}`);
  }
  t.diagnostic(`${all.boxes} boxes were drawn, the worst ${all.worst} px out`);
  assert.deepEqual(failures, []);
  assert.ok(all.boxes >= SEEDS);
});
