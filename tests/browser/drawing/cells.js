// Draws many small cases in one picture, in Chromium and in offstage, and compares them one by one.
import { difference } from '../pictures.js';

const CELL = { width: 200, height: 150 };
const COLUMNS = 6;

// How far a channel of `ours` lies outside what `theirs` has within a pixel of the same place. It
// forgives a hard edge that falls on the other side of a pixel's centre.
function beyondNeighbours(ours, theirs, area) {
  let largest = 0;
  for (let y = area.y + 1; y < area.y + area.height - 1; ++y) {
    for (let x = area.x + 1; x < area.x + area.width - 1; ++x) {
      for (let at = 4 * (y * ours.width + x), end = at + 3; at < end; ++at) {
        if (Math.abs(ours.data[at] - theirs.data[at]) <= largest) continue;
        const row = 4 * ours.width;
        const near = [-row, 0, row].flatMap((dy) => [-4, 0, 4].map((dx) => theirs.data[at + dy + dx]));
        largest = Math.max(largest, ours.data[at] - Math.max(...near), Math.min(...near) - ours.data[at]);
      }
    }
  }
  return largest;
}

// A case is {css, node, tag, attributes, inner}: the style of an element, and the fields of a rect
// or other node. Both are 140x90 unless they say otherwise, over pale grey. Returns the two pictures
// and, for each case, {css, largest, mean, beyond}.
export async function compareCells(sides, cases) {
  const corner = (i) => [CELL.width * (i % COLUMNS), CELL.height * Math.floor(i / COLUMNS)];
  const html = cases.map(({ css, tag = 'div', attributes = '', inner = '' }, i) => {
    const [x, y] = corner(i);
    const place = `position: absolute; left: ${x + 30}px; top: ${y + 30}px; width: 140px; height: 90px`;
    return `<${tag} ${attributes} style="${place}; ${css}">${inner}</${tag}>`;
  });
  const children = cases.map(({ node }, i) => {
    const [x, y] = corner(i);
    return { x: x + 30, y: y + 30, children: [{ type: 'rect', width: 140, height: 90, ...node }] };
  });
  const size = { width: CELL.width * COLUMNS, height: CELL.height * Math.ceil(cases.length / COLUMNS) };
  const pictures = await sides.both(`<style>html { background: #dde }</style>${html.join('')}`, {
    ...size,
    background: '#dde',
    scene: { children },
  });
  const results = cases.map(({ css }, i) => {
    const [x, y] = corner(i);
    const area = { x, y, ...CELL };
    const beyond = beyondNeighbours(pictures.offstage, pictures.chromium, area);
    return { css, beyond, ...difference(pictures.offstage, pictures.chromium, area) };
  });
  return { ...pictures, results };
}
