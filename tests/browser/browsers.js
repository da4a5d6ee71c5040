// What the tests do alike through Playwright and through Puppeteer.
import { execFileSync } from 'node:child_process';

const which = (name) => execFileSync('which', [name]).toString().trim();

export const chromiumPath = () => process.env.CHROMIUM ?? which('chromium');
export const firefoxPath = () => process.env.FIREFOX ?? which('firefox-esr');

// From now on, `page.errors` gathers what its scripts throw or log as errors.
export function gatherErrors(page) {
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
}
