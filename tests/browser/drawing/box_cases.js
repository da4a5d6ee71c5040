// Borders, shadows, gradients and colours, each as CSS and as a node.
import { dataUri, pngOf } from '../pictures.js';

const pixels = (lengths) => [lengths].flat().map((length) => `${length}px`).join(' ');

function cssOfShadow({ inset, x = 0, y = 0, blur = 0, spread = 0, color = '#00000080' }) {
  return `${inset ? 'inset' : ''} ${pixels([x, y, blur, spread])} ${color}`;
}

function box(node) {
  const { fill, radius, border, shadow, opacity, rotation, width, height } = node;
  const css = [
    fill && `background: ${fill} border-box`,
    radius && `border-radius: ${pixels(radius)}`,
    border && `border: solid ${border.fill}; border-width: ${pixels(border.width)}`,
    shadow && `box-shadow: ${[shadow].flat().map(cssOfShadow).join(',')}`,
    opacity && `opacity: ${opacity}`,
    rotation && `transform-origin: 0 0; rotate: ${rotation}deg`,
    width && `width: ${width}px`,
    height && `height: ${height}px`,
  ];
  return { css: css.filter(Boolean).join('; '), node };
}

const src = dataUri('image/png', pngOf(120, 80, (x, y) => [2 * x, 3 * (y + x / 120), 160]));

function image(fields, css = '') {
  return {
    tag: 'img',
    attributes: `src="${src}"`,
    css: `${box(fields).css}; object-fit: ${fields.fit ?? 'fill'}; ${css}`,
    node: { type: 'image', src, ...fields },
  };
}

function clipping(fields) {
  const { css, node } = box(fields);
  const child = { type: 'rect', x: -20, y: -20, width: 120, height: 200, fill: 'teal' };
  return {
    css: `${css}; overflow: hidden`,
    inner: `<div style="margin: -30px; width: ${130 - fields.border.width.at(-1)}px; height: 200px; background: teal"></div>`,
    node: { ...node, clip: true, children: [child] },
  };
}

const navy = (width) => ({ width, fill: 'navy' });

export const borders = [
  box({ fill: 'gold', border: navy(1) }),
  box({ fill: 'gold', border: navy([2, 6, 10, 14]) }),
  box({ border: navy([0, 0, 3, 0]) }),
  box({ fill: 'white', radius: 16, border: navy(1) }),
  box({ fill: 'white', radius: 6, border: navy(12) }),
  box({ fill: 'gold', radius: 999, border: navy(5) }),
  box({ fill: 'gold', radius: [40, 0, 20, 8], border: navy([4, 16]) }),
  box({ fill: 'gold', radius: 14, border: navy([0, 0, 0, 6]) }),
  box({ fill: 'gold', radius: 30, border: navy([2, 8, 20, 0]) }),
  box({ fill: 'gold', radius: [90, 0, 0, 0], border: navy(6) }),
  box({ fill: 'gold', radius: [90, 0, 0, 0], border: navy([2, 70, 30, 2]) }),
  box({ fill: 'gold', radius: 20, border: navy(45) }),
  box({ fill: 'linear-gradient(red, gold)', radius: 20, border: { width: 10, fill: '#00008060' } }),
  box({ fill: 'gold', radius: 20, border: navy(10), opacity: 0.5 }),
  box({ fill: 'gold', radius: 20, border: navy([3, 9]), rotation: 8 }),
  clipping({ fill: 'gold', radius: 30, border: navy([8, 8]) }),
  clipping({ fill: 'gold', radius: 30, border: navy([4, 4, 18, 12]) }),
  image({ border: navy(8) }),
  image({ radius: 45, width: 90, fit: 'cover', border: { width: 4, fill: 'white' } }),
  image({ radius: 30, fit: 'cover', border: navy([4, 20, 10, 2]) }),
  image({ fit: 'contain', border: navy([5, 25, 5, 5]) }),
  image({ border: navy([4, 10]), height: null }, 'height: auto'),
];

const black = (alpha) => `rgb(0 0 0 / ${alpha})`;
const raised = [
  { y: 10, blur: 15, spread: -3, color: black(0.4) },
  { y: 4, blur: 6, spread: -4, color: black(0.4) },
];

export const shadows = [
  box({ fill: 'white', radius: 12, shadow: raised }),
  box({ fill: '#ffffff40', radius: 12, shadow: raised }),
  box({ radius: 12, shadow: [{ blur: 16, color: 'black' }] }),
  box({ fill: 'white', shadow: { spread: 8, color: 'red' } }),
  box({ fill: 'white', radius: 20, shadow: [{ spread: 3, color: 'gold' }, { spread: 9, color: 'navy' }] }),
  box({ fill: 'white', radius: [4, 0, 30, 10], shadow: { spread: 16, color: 'navy' } }),
  box({ fill: 'white', radius: 999, shadow: { y: 16, blur: 12, spread: -10, color: 'navy' } }),
  box({ fill: 'white', radius: 8, shadow: [{ x: 8, y: 8, color: 'red' }, { x: -8, y: -8, blur: 8, color: 'blue' }] }),
  box({ fill: 'white', shadow: { blur: 10, spread: -50, color: 'black' } }),
  box({ fill: 'white', radius: 14, opacity: 0.5, shadow: { blur: 12, spread: 4, color: 'black' } }),
  box({ fill: '#fff8', radius: 14, rotation: 6, shadow: { y: 2, blur: 8, spread: 2, color: 'black' } }),
  box({ fill: 'white', shadow: { inset: true, blur: 20, color: 'black' } }),
  box({ fill: 'white', radius: 24, shadow: { inset: true, x: 8, y: 12, blur: 10, spread: 3, color: 'navy' } }),
  box({ fill: 'white', radius: 24, shadow: { inset: true, spread: 4, color: 'red' } }),
  box({ fill: 'white', radius: 24, shadow: { inset: true, y: -8, color: 'red' } }),
  box({ radius: 16, shadow: { inset: true, y: 20, blur: 12, spread: -8, color: 'black' } }),
  box({ fill: 'white', radius: 16, shadow: { inset: true, blur: 4, spread: 60, color: 'teal' } }),
  box({ fill: 'white', radius: 30, border: navy([2, 14]), shadow: { inset: true, blur: 14, color: 'red' } }),
  box({ fill: 'white', radius: 14, rotation: 6, shadow: { inset: true, x: 5, blur: 12, color: 'black' } }),
  box({
    fill: 'gold',
    radius: 18,
    border: { width: 6, fill: '#0008' },
    shadow: [{ inset: true, y: 6, blur: 4, color: 'white' }, { inset: true, blur: 20, color: 'red' }, ...raised],
  }),
  image({ radius: 16, border: navy(2), shadow: raised }),
];

const painted = (fill) => ({ css: `background: ${fill}`, node: { fill } });
const paintedAs = (css, fill) => ({ css: `background: ${css}`, node: { fill } });

export const gradients = [
  ...[
    'linear-gradient(red, blue)',
    'linear-gradient(to top right, red, gold, blue);',
    'LINEAR-GRADIENT(To Left,#f00,rgba(0,0,255,0)80%)',
    'linear-gradient(0.4turn, red -30%, gold 40px, teal, white, blue 140%)',
    'linear-gradient(-1rad, red 60%, gold 20%, blue)',
    'linear-gradient(150grad, red 0 30%, gold 0 calc(70% - 6px), blue 0)',
    'linear-gradient(90deg, red 50%, blue 50%)',
    'linear-gradient(90deg, red 1px, gold 1px 3px, teal 3px 99999px)',
    'linear-gradient(0, teal)',
    'repeating-linear-gradient(45deg, navy 0 10px, gold 10px 20px)',
    'repeating-linear-gradient(to right, red 30%, blue 45%)',
    'repeating-linear-gradient(black 0 1px, transparent 1px 9px)',
    'radial-gradient(red, blue)',
    'radial-gradient(circle, red, gold 2.5rem, blue)',
    'radial-gradient(closest-side at 30% 40%, red, gold, blue)',
    'radial-gradient(circle closest-corner at 20px 30px, red, blue)',
    'radial-gradient(farthest-side ellipse at top, red, transparent)',
    'radial-gradient(at bottom left, red -40%, blue)',
    'radial-gradient(50px at right 20px bottom 10%, red, blue)',
    'radial-gradient(80% 30px at -10% 120%, red, gold, blue 300%)',
    'radial-gradient(closest-side at top, red, blue)',
    'linear-gradient(90deg in hsl, hsl(90 0% 50%), blue, white)',
    'linear-gradient(90deg in lch, lch(50 0 20), blue, black)',
    'radial-gradient(circle 0px, red, blue 40px)',
    'repeating-radial-gradient(circle at center top, red 8px, blue 24px)',
    'conic-gradient(red, gold, blue)',
    'conic-gradient(from 40deg at 25% 60%, red 90deg, gold 0 50%, teal 0.8turn, blue)',
    'repeating-conic-gradient(from -10deg, navy 0 15deg, white 0 30deg)',
    'linear-gradient(in oklab, red, blue)',
    'linear-gradient(to right in oklch, black, blue, transparent)',
    'linear-gradient(in hsl longer hue 90deg, red, red)',
    'linear-gradient(90deg in lch decreasing hue, gold, teal)',
    'linear-gradient(90deg in hwb increasing hue, blue, #0f08)',
    'linear-gradient(90deg in srgb-linear, red, lime)',
    'linear-gradient(90deg in lab, black, hotpink)',
    'linear-gradient(90deg in xyz, navy, gold)',
    'linear-gradient(90deg in display-p3, red, cyan)',
    'linear-gradient(90deg, oklch(70% 0.3 340), oklch(90% 0.3 200))',
    'linear-gradient(90deg in srgb, oklch(70% 0.3 340), black)',
    'linear-gradient(90deg in oklch, oklch(0.8 0.1 none), oklch(0.5 0.15 250))',
    'linear-gradient(90deg, hwb(0 0% 0%), hsl(240 100% 50%))',
  ].map(painted),
  paintedAs('linear-gradient(120deg, red, blue)', {
    type: 'linear',
    angle: 120,
    stops: [[0, 'red'], [1, 'blue']],
  }),
  paintedAs('repeating-linear-gradient(60deg, red 10%, gold 20%, blue 30%)', {
    type: 'linear',
    angle: 60,
    repeat: true,
    stops: [[0.1, 'red'], [0.2, 'gold'], [0.3, 'blue']],
  }),
  paintedAs('repeating-radial-gradient(circle, red, blue 25%)', {
    type: 'radial',
    repeat: true,
    stops: [[0, 'red'], [0.25, 'blue']],
  }),
];

// Chromium draws a hint's curve as a few straight pieces.
export const hints = [
  'linear-gradient(90deg, red, 25%, blue)',
  'linear-gradient(90deg, black, 80%, white, 130px, teal)',
  'linear-gradient(90deg, red 20%, 10%, blue)',
  'radial-gradient(in oklab, gold, 35%, navy)',
].map(painted);

export const colors = [
  'oklch(62.3% 0.214 259.815)',
  'oklch(0.7 40% 0.25turn / 50%)',
  'oklch(0.7 0.4 150)',
  'oklch(1 0.2 30)',
  'oklch(0 0.2 30)',
  'oklch(0.6 none none)',
  'oklab(0.6 -0.1 25%)',
  'lab(54 81 70)',
  'lab(120% -30% 20)',
  'lab(5 10 -20)',
  'lch(60% 50% 200deg)',
  'lch(50 -5 20 / 0.3)',
  'hwb(200 20% 30%)',
  'hwb(-40 10 5 / 80%)',
  'hwb(90 70% 60%)',
  'color(display-p3 0.3 0.6 0.4)',
  'color(srgb-linear 20% 0.5 0.1)',
  'color(xyz-d50 0.3 0.2 0.4)',
].map(painted);
