// A suite with failures of many kinds, and its report.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { tempFolder } from '../../harness/files.mjs';
import { range } from '../../harness/numbers.mjs';
import { runOffstage } from '../../harness/offstage.mjs';

export const MARKUP = '<img src=x onerror=alert(1)><!--';
export const AWKWARD = "-it's $HOME; `a` b";
export const ID = '</script><b>box';
const BUTTONS = ['button', 'button-hover', 'icon-button'];
// Large pictures, each changed far from its middle.
export const SPOTS = { 'spot-a': [30, 20], 'spot-b': [1150, 760], 'spot-c': [1140, 30], 'spot-d': [40, 750] };

const picture = (width, height, draw, more) => ({ width, height, background: 'white', draw, ...more });
const rect = (id, x, y, width, height, more) => ({ type: 'rect', id, x, y, width, height, ...more });
const box = (fill, more) => picture(100, 40, [rect(ID, 10, 10, 80, 20, { fill })], more);

function documents(fill, isLater) {
  const crowd = [0, 1, 2, 3, 4, 5].map((i) => rect(`a-long-name-${i}`, 500 + 30 * i, 300 + (i % 2) * 20, 8, 8, { fill }));
  return {
    ...Object.fromEntries([...BUTTONS, AWKWARD].map((name) => [name, box(fill)])),
    ...Object.fromEntries(
      Object.entries(SPOTS).map(([name, [x, y]]) => [name, picture(1200, 800, [rect('spot', x, y, 12, 12, { fill })])]),
    ),
    crowd: picture(1200, 800, crowd),
    ring: picture(1200, 800, [rect('ring', 100, 100, 1000, 600, { stroke: fill, strokeWidth: 4 })]),
    film: box(fill, { frames: { count: isLater ? 14 : 16 } }),
    moved: picture(200, 100, [rect('chip', isLater ? 120 : 20, 30, 30, 30, { fill: 'blue' })], { expect: { ssim: 0.99 } }),
    ...Object.fromEntries(range(30).map((i) => [`same-spot-${i}`, box('lime')])),
  };
}

// Returns {folder, url, failures}, the last being names in the page's order.
export function writeReport(t) {
  const folder = tempFolder(t);
  const write = (...state) => {
    for (const [name, document] of Object.entries(documents(...state))) folder.write(`my tests/${name}.test.json`, document);
  };
  write('blue', false);
  assert.equal(runOffstage('test', folder.path('my tests'), '--update').status, 0);
  write('red', true);
  folder.write(`my tests/${MARKUP}.test.json`, '{');
  folder.write('my tests/stale.golden.png', '');
  folder.write('my tests/new.test.json', box('red'));
  assert.equal(runOffstage('test', folder.path('my tests'), '--report', folder.path('out')).status, 1);
  const failures = [AWKWARD, 'button', 'button-hover', 'crowd', 'film', 'icon-button', 'moved', 'new', 'ring', ...Object.keys(SPOTS), MARKUP];
  return { folder, url: pathToFileURL(folder.path('out/index.html')).href, failures };
}
