// Text against Chromium. Glyphs are mostly transparent here: backgrounds show where they lie, and
// the edges of backgrounds and decorations can be compared whatever the anti-aliasing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../harness/numbers.mjs';
import { sideBySide } from './side_by_side.js';

const LINE = 40;
const WORDS =
  `a an of to the and but with from into light frame order quickly picture window golden layout
   without texture rendering typography international`.split(/\s+/);
const KOREAN = '우리 그림 서버는 빠르게 글자를 그립니다 오늘도 아름다운 카드를 만들고 있습니다'.split(' ');
const HEBREW = 'שלום עולם של על תמונה מהירה חלון זהב אור סדר'.split(' ');

// Where the pixels along a row or a column turn more or less than half opaque.
function edges({ data, width }, { x, y }, step, length) {
  const found = [];
  for (let i = 0, inside = false; i <= length; ++i) {
    const pixel = (y + i * step.y) * width + x + i * step.x;
    const covered = i < length && data[4 * pixel + 3] >= 128;
    if (covered !== inside) found.push(i);
    inside = covered;
  }
  return found;
}
const edgesInRow = (picture, y) => edges(picture, { x: 0, y }, { x: 1, y: 0 }, picture.width);
const edgesInColumn = (picture, x, y, height) => edges(picture, { x, y }, { x: 0, y: 1 }, height);

const agree = (ours, theirs, pixels) =>
  ours.length === theirs.length && ours.every((edge, i) => Math.abs(edge - theirs[i]) <= pixels);

// A case is {fields, css, html}. Each gets a band of `height`, and starts 20 px from the left.
async function drawCases(sides, cases, height) {
  const draw = cases.map(({ fields }, i) => ({
    type: 'text', x: 20, y: i * height, size: 20, lineHeight: LINE, fill: 'transparent', ...fields,
  }));
  const html = cases.map(({ fields, css = '', html }, i) => {
    const width = fields.width ? `${fields.width}px` : 'max-content';
    return `<div lang="${fields.lang ?? ''}" style="top: ${i * height}px; width: ${width}; ${css}">${html}</div>`;
  });
  const style = `<style>
    div { position: absolute; left: 20px; font: 20px/${LINE}px "Noto Sans"; color: transparent;
          white-space: pre-line; overflow-wrap: break-word; text-rendering: geometricPrecision }
    mark { color: inherit; background: black }</style>`;
  return sides.both(style + html.join(''), { width: 640, height: cases.length * height, draw });
}

// The cases in which a line's backgrounds are more than a pixel from Chromium's.
async function differingLines(sides, cases, lines) {
  const { chromium, offstage } = await drawCases(sides, cases, lines * LINE);
  return cases.flatMap(({ html }, i) => {
    const rows = Array.from({ length: lines }, (_, line) => (i * lines + line + 0.5) * LINE);
    const [ours, theirs] = [offstage, chromium].map((side) => rows.map((y) => edgesInRow(side, y)));
    assert.notEqual(theirs[0].length, 0, html);
    const same = ours.every((row, line) => agree(row, theirs[line], 1));
    return same ? [] : [`${html}: ${JSON.stringify(ours)} for ${JSON.stringify(theirs)}`];
  });
}

const marked = (text, fields, css) => ({
  fields: { text, background: 'black', ...fields },
  css,
  html: `<mark>${text}</mark>`,
});

const eachMarked = (words, fields, css, padding = 0) => ({
  fields: {
    spans: words.flatMap((text) => [' ', { text, background: { fill: 'black', padding } }]).slice(1),
    ...fields,
  },
  css,
  html: words.map((word) => `<mark style="padding: ${padding}px; box-decoration-break: clone">${word}</mark>`).join(' '),
});

test('text agrees with Chromium', async (t) => {
  const sides = await sideBySide(t);
  const random = seeded(Number(process.env.SEED ?? 14));
  const times = (count, make) => Array.from({ length: count }, make);
  const some = (words, count) => times(count, () => random.pick(words));
  const width = () => random.between(260, 520);

  await t.test('balanced lines', async () => {
    const cases = times(40, () => {
      const text = some(WORDS, random.between(4, 16)).join(' ');
      return marked(text, { width: width(), wrap: 'balance' }, 'text-wrap: balance');
    });
    assert.deepEqual(await differingLines(sides, cases, 6), []);
  });

  await t.test('keep-all and break-all', async () => {
    const font = 'Noto Sans CJK KR';
    const cases = times(20, (_, i) => {
      const [wordBreak, words] = i % 2 ? ['keep-all', KOREAN] : ['break-all', WORDS];
      const fields = { width: width(), font, lang: 'ko', wordBreak, features: ['-kern', '-liga'] };
      const css = `word-break: ${wordBreak}; font-family: '${font}';
        font-feature-settings: 'kern' 0, 'liga' 0`;
      return marked(some(words, 11).join(' '), fields, css);
    });
    assert.deepEqual(await differingLines(sides, cases, 5), []);
  });

  await t.test('justified lines, in both directions and with padded words', async () => {
    const cases = times(18, (_, i) => {
      const direction = i % 2 ? 'rtl' : 'ltr';
      const words = some(i % 3 ? WORDS : [...HEBREW, ...WORDS], 12);
      const font = ['Noto Sans', 'Noto Sans Hebrew'];
      const css = `text-align: justify; direction: ${direction}; font-family: '${font.join("','")}'`;
      const fields = { width: width(), align: 'justify', direction, font };
      return eachMarked(words, fields, css, i < 9 ? 0 : 3);
    });
    assert.deepEqual(await differingLines(sides, cases, 5), []);
  });

  await t.test('widths under case and features', async () => {
    const transforms = { upper: 'uppercase', lower: 'lowercase', title: 'capitalize' };
    const cased = (text, lang, name) =>
      marked(text, { lang, case: name }, `text-transform: ${transforms[name]}`);
    const featured = (text, tag, on) =>
      marked(text, { features: [on ? tag : `-${tag}`] }, `font-feature-settings: '${tag}' ${+on}`);
    const cases = [
      // First, because Chromium would go on with the last word of the case before.
      cased("the NASA (new) man's well-known 1st", 'en', 'title'),
      cased('Straße und Maß', 'de', 'upper'),
      cased('Οδός Μαΐου ή όχι', 'el', 'upper'),
      cased('ILIK İÇ', 'tr', 'lower'),
      featured('1111 1/2 0017', 'pnum', true),
      featured('1111 1/2 3/4', 'frac', true),
      featured('Small Capitals', 'smcp', true),
      featured('AVATAR To Wave', 'kern', false),
    ];
    assert.deepEqual(await differingLines(sides, cases, 1), []);
  });

  await t.test('underlines and their gaps, overlines, and raised spans', async () => {
    const text = '  gypsy jog, (quip) a/b_c  ';
    const decorated = (size, decoration, css) => ({
      fields: { text, size, lineHeight: 80, decoration: { fill: 'black', ...decoration } },
      css: `font-size: ${size}px; line-height: 80px; white-space: pre; text-decoration: ${css}`,
      html: text,
    });
    const ofFont = 'black from-font; text-underline-position: from-font';
    const raised = (baseline, css) => ({
      fields: { size: 30, lineHeight: 50, spans: [{ text: 'up', baseline, background: 'black' }, 'x'] },
      css: 'font-size: 30px; line-height: 50px',
      html: `<mark style="vertical-align: ${css}">up</mark>x`,
    });
    const cases = [
      ...[20, 40].map((size) => decorated(size, {}, `underline ${ofFont}`)),
      decorated(40, { thickness: 4, offset: 2 }, 'underline black 4px; text-underline-offset: 2px'),
      decorated(40, { thickness: 2, offset: 14 }, 'underline black 2px; text-underline-offset: 14px'),
      decorated(40, { line: 'overline' }, `overline ${ofFont}`),
      raised('super', 'super'),
      raised('sub', 'sub'),
      raised(-7, '-7px'),
    ];
    const { chromium, offstage } = await drawCases(sides, cases, 100);
    cases.forEach(({ css }, i) => {
      const [ours, theirs] = [offstage, chromium].map((side) => {
        const rows = edgesInColumn(side, 22, i * 100, 100);
        return [...rows, ...edgesInRow(side, i * 100 + rows[0])];
      });
      assert.ok(theirs.length >= 4 && agree(ours, theirs, 1), `${css}: ${ours} for ${theirs}`);
    });
  });
});
