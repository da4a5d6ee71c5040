// Draws the same thing twice, as HTML in Chromium and as a document in offstage.
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { openPage } from '../chromium.js';
import { rendered } from '../pictures.js';

const RESET = `<!doctype html><style>
  * { box-sizing: border-box }
  body { margin: 0; overflow: hidden }
</style>`;

// Starts one Chromium for the test `t`. Its pictures are transparent where nothing is drawn.
export async function sideBySide(t) {
  const page = await openPage(t);
  const folder = tempFolder(t); // The document's assets: folder.write('a.png', bytes).

  // `html` goes in a body with no margin. Give it images and fonts as data: URIs.
  async function screenshot(html, { width, height }) {
    await page.setViewportSize({ width, height });
    await page.setContent(RESET + html);
    await page.evaluate('document.fonts.ready.then(() => {})');
    return PNG.sync.read(await page.screenshot({ omitBackground: true }));
  }

  async function both(html, document) {
    const offstage = rendered(folder, document);
    return { chromium: await screenshot(html, document), offstage };
  }

  return { folder, both };
}
