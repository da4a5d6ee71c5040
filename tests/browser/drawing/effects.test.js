// Filters and masks, against Chromium's. docs/reference/effects.md states these levels.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataUri, difference, pngOf } from '../pictures.js';
import { sideBySide } from './side_by_side.js';

const CELL = 112;
const SIDE = 64;
const MARGIN = (CELL - SIDE) / 2;
const COLUMNS = 6;

// Colours of every kind, with a band that is translucent and a hole that is empty.
const bytes = pngOf(SIDE, SIDE, (x, y) => {
  const alpha = Math.hypot(x - 20, y - 20) < 8 ? 0 : y > 52 ? 140 : 255;
  return [4 * x, 4 * y, (x >> 3) % 2 === 0 ? 255 - 3 * y : 30, alpha];
});
const uri = dataUri('image/png', bytes);
const box = { width: SIDE, height: SIDE };
const placed = `position:absolute;width:${SIDE}px;height:${SIDE}px;`;
const square = (x, y, fill) => ({
  node: { type: 'rect', x, y, width: 30, height: 30, fill },
  html: `<div style="position:absolute;left:${x}px;top:${y}px;width:30px;height:30px;background:${fill}"></div>`,
});

// Each takes the effect, as fields and as CSS.
const SUBJECTS = {
  image: (fields, css) => ({
    node: { type: 'image', src: 'a.png', ...fields },
    html: `<img src="${uri}" style="${placed}${css}">`,
  }),
  subtree: (fields, css) => {
    const parts = [square(6, 6, '#f08020'), square(22, 26, '#1060ff90')];
    return {
      node: { type: 'rect', ...box, fill: '#30a060', children: parts.map((p) => p.node), ...fields },
      html: `<div style="${placed}background:#30a060;${css}">${parts.map((p) => p.html).join('')}</div>`,
    };
  },
};

const filtered = (filters) =>
  filters.flatMap((filter) =>
    Object.entries(SUBJECTS).map(([name, subject]) => ({
      name: `${filter} on ${name}`,
      ...subject({ filter }, `filter:${filter}`),
    })),
  );

const masked = (name, mask, css, fields = {}) =>
  Object.entries(SUBJECTS).map(([kind, subject]) => ({
    name: `${name} on ${kind}`,
    ...subject({ mask, ...fields }, css),
  }));

// On an opaque ground, as Chromium lays the copy over what is translucent, and we replace that.
const pane = (filter, fields = {}, css = '') => {
  const ground = square(17, 17, '#f08020');
  return {
    name: `${filter} on a backdrop ${css}`,
    node: {
      type: 'rect',
      x: -MARGIN,
      y: -MARGIN,
      width: CELL,
      height: CELL,
      fill: '#3060a0',
      children: [
        { x: MARGIN, y: MARGIN, children: [ground.node, { type: 'backdropBlur', ...box, filter, ...fields }] },
      ],
    },
    html: `<div style="position:absolute;inset:${-MARGIN}px;width:${CELL}px;height:${CELL}px;background:#3060a0"></div>
      ${ground.html}<div style="${placed}backdrop-filter:${filter};${css}"></div>`,
  };
};

const FADE = 'linear-gradient(to right, black 20%, transparent)';
const GLOW = 'radial-gradient(black, #0004 60%, transparent)';
const image = { type: 'image', src: 'a.png' };

const GROUPS = [
  {
    name: 'one colour function',
    levels: 2,
    cases: filtered([
      'brightness(1.6)',
      'contrast(0.4)',
      'contrast(170%)',
      'grayscale(0.7)',
      'hue-rotate(130deg)',
      'invert(0.85)',
      'opacity(0.4)',
      'saturate(1.8)',
      'sepia(0.9)',
    ]),
  },
  {
    name: 'lists of colour functions',
    levels: 2,
    cases: filtered([
      'grayscale(1) brightness(0.8)',
      'brightness(2) brightness(0.5)',
      'contrast(2) invert(1) opacity(0.7) contrast(0.5)',
      'sepia(1) hue-rotate(200deg) saturate(1.5) brightness(1.2) invert(0.2)',
    ]),
  },
  {
    name: 'blurs and drop shadows',
    // Chromium's own blur is three box filters, and up to 9 levels from a Gaussian here.
    levels: 13,
    cases: filtered([
      'blur(1.5px)',
      'blur(3px)',
      'blur(7px)',
      'drop-shadow(5px 7px #c00)',
      'drop-shadow(-4px 6px 3px #000a)',
      'grayscale(1) brightness(0.8) blur(4px)',
      'blur(3px) brightness(1.3)',
      'opacity(0.5) drop-shadow(6px 6px 2px blue) sepia(1)',
      'drop-shadow(4px 0 red) drop-shadow(0 4px 2px blue)',
    ]).concat(pane('blur(3px) saturate(1.4)')),
  },
  {
    name: 'backdrop filters',
    levels: 2,
    cases: [
      pane('invert(1)'),
      pane('sepia(1) contrast(1.5)'),
      pane('grayscale(1) opacity(0.5)'),
      pane('invert(1)', { mask: FADE }, `mask-image:${FADE}`),
    ],
  },
  {
    name: 'masks',
    levels: 2,
    cases: [
      ...masked('a fade', FADE, `mask-image:${FADE}`),
      ...masked('a glow', GLOW, `mask-image:${GLOW}`),
      ...masked('alpha', { node: image }, `mask-image:url(${uri})`),
      ...masked('luminance', { node: image, mode: 'luminance' }, `mask:url(${uri}) luminance`),
      ...masked('a filter and opacity', FADE, `mask-image:${FADE};filter:sepia(1);opacity:0.8`, {
        filter: 'sepia(1)',
        opacity: 0.8,
      }),
    ],
  },
];

const cellOf = (index) => ({
  x: (index % COLUMNS) * CELL,
  y: Math.floor(index / COLUMNS) * CELL,
  width: CELL,
  height: CELL,
});

test('filters and masks agree with Chromium', async (t) => {
  const sides = await sideBySide(t);
  sides.folder.write('a.png', bytes);
  const cases = GROUPS.flatMap((group) => group.cases);
  const corners = cases.map((_, i) => ({ x: cellOf(i).x + MARGIN, y: cellOf(i).y + MARGIN }));
  const html = cases.map(
    (it, i) => `<div style="${placed}left:${corners[i].x}px;top:${corners[i].y}px">${it.html}</div>`,
  );
  const { chromium, offstage } = await sides.both(html.join(''), {
    width: COLUMNS * CELL,
    height: Math.ceil(cases.length / COLUMNS) * CELL,
    scene: { children: cases.map((it, i) => ({ ...corners[i], children: [it.node] })) },
  });
  for (const { name, levels, cases: some } of GROUPS) {
    await t.test(name, (subtest) => {
      const found = some.map((it) => ({
        name: it.name,
        ...difference(chromium, offstage, cellOf(cases.indexOf(it))),
      }));
      subtest.diagnostic(`largest: ${Math.max(...found.map((it) => it.largest)).toFixed(1)}`);
      assert.deepEqual(found.filter((it) => it.largest > levels), []);
    });
  }
});
