import { chromium } from 'playwright-core';
import { chromiumPath, gatherErrors } from './browsers.js';

// A page in a new headless Chromium, which closes when the test `t` ends. `page.errors` gathers
// what its scripts throw or log as errors.
export async function openPage(t, options = {}) {
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ['--disable-quic', '--enable-unsafe-swiftshader'],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(300_000); // Only a hang reaches it.
  gatherErrors(page);
  return page;
}
