// Draws the same thing twice, as HTML in Chromium and as a document in offstage.
import { PNG } from 'pngjs';
import { runOffstage, tempFolder } from '../../harness/offstage.mjs';
import { openPage } from '../chromium.js';

const RESET = `<!doctype html><style>
  * { box-sizing: border-box }
  body { margin: 0; overflow: hidden }
</style>`;

// Starts one Chromium for the test `t`. A picture is {width, height, data}, in straight RGBA, and
// transparent where nothing is drawn.
export async function sideBySide(t, { pixelRatio = 1 } = {}) {
  const page = await openPage(t, { deviceScaleFactor: pixelRatio });
  const folder = tempFolder(t); // The document's assets: folder.write('a.png', bytes).

  // `html` goes in a body with no margin. Give it images and fonts as data: URIs.
  async function screenshot(html, { width, height }) {
    await page.setViewportSize({ width, height });
    await page.setContent(RESET + html);
    await page.evaluate('document.fonts.ready.then(() => {})');
    return PNG.sync.read(await page.screenshot({ omitBackground: true }));
  }

  // The picture also has `stderr`, which holds the warnings.
  function render(document) {
    const source = folder.write('document.json', { pixelRatio, ...document });
    const { status, stderr } = runOffstage('render', source, '-o', folder.path('document.png'));
    if (status !== 0) throw new Error(`offstage refused the document: ${stderr}`);
    return Object.assign(PNG.sync.read(folder.read('document.png')), { stderr });
  }

  async function both(html, document) {
    const ours = render(document);
    return { chromium: await screenshot(html, document), offstage: ours };
  }

  return { page, folder, screenshot, render, both };
}

// In levels of 255, over the premultiplied channels of `area`: the largest difference, the pixel
// that has it, and the mean.
export function difference(a, b, area = { x: 0, y: 0, width: a.width, height: a.height }) {
  if (a.width !== b.width || a.height !== b.height) {
    throw new Error(`the pictures are ${a.width}x${a.height} and ${b.width}x${b.height}`);
  }
  const level = ({ data }, pixel, channel) =>
    channel === 3 ? data[pixel + 3] : (data[pixel + channel] * data[pixel + 3]) / 255;
  const found = { largest: 0, at: [area.x, area.y], mean: 0 };
  for (let y = area.y; y < area.y + area.height; ++y) {
    for (let x = area.x; x < area.x + area.width; ++x) {
      const pixel = 4 * (y * a.width + x);
      for (let channel = 0; channel < 4; ++channel) {
        const apart = Math.abs(level(a, pixel, channel) - level(b, pixel, channel));
        if (apart > found.largest) Object.assign(found, { largest: apart, at: [x, y] });
        found.mean += apart / (4 * area.width * area.height);
      }
    }
  }
  return found;
}
