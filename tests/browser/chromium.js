import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

// A page in a new headless Chromium, which closes when the test `t` ends. `page.errors` gathers
// what its scripts throw or log as errors.
export async function openPage(t, options = {}) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium']).toString().trim(),
    args: ['--disable-quic', '--enable-unsafe-swiftshader'],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(300_000); // Only a hang reaches it.
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  return page;
}
