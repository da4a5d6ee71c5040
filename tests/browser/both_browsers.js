// Runs the tests of our own pages in Chromium and in a stock Firefox. They use Puppeteer, because
// Playwright drives only a patched Firefox.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { chromiumPath, firefoxPath, gatherErrors } from './browsers.js';

const HANG_MS = Number(process.env.BROWSER_TIMEOUT_MS ?? 300_000);
const DESKTOP = { width: 1280, height: 900 };
const PHONE = { width: 390, height: 720, hasTouch: true, isMobile: true };

// Neither browser can look up a name, so a page reaches only addresses such as 127.0.0.1.
const LAUNCH_OPTIONS = {
  chromium: ({ dark }) => ({
    executablePath: chromiumPath(),
    args: [
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
      // Without the last four, a headless Chromium says that it has no mouse.
      `--blink-settings=preferredColorScheme=${dark ? 0 : 1},primaryHoverType=2,` +
        'availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      '--disable-domain-reliability',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  }),
  firefox: ({ dark, downloads }) => ({
    browser: 'firefox',
    executablePath: firefoxPath(),
    // Without this variable, a release ignores services.settings.server.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1', MOZ_CRASHREPORTER_DISABLE: '1' },
    extraPrefsFirefox: {
      'layout.css.prefers-color-scheme.content-override': dark ? 0 : 1,
      'ui.primaryPointerCapabilities': 6, // A fine pointer that can hover.
      'ui.allPointerCapabilities': 6,
      'general.smoothScroll': false,
      'dom.events.testing.asyncClipboard': true,
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
      'browser.download.viewableInternally.enabledTypes': '',
      'dom.ipc.processPrelaunch.enabled': false,
      'network.dns.disabled': true,
      'network.proxy.type': 0,
      'network.trr.mode': 5,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'app.normandy.enabled': false,
      'app.update.enabled': false,
      'browser.region.update.enabled': false,
      'browser.region.network.url': '',
      'datareporting.usage.uploadEnabled': false,
      'dom.push.connection.enabled': false,
      'extensions.systemAddon.update.enabled': false,
      'telemetry.fog.test.localhost_port': -1,
      'toolkit.telemetry.enabled': false,
      'toolkit.telemetry.server': '',
    },
  }),
};

// Runs `body(t, open, name)` once in each browser, or in the one that BROWSER_ONLY names.
//
// `await open(t, {phone, dark})` gives a Puppeteer page with storage of its own, until that `t`
// ends. All light pages share one process, and all dark ones another. Besides `page.mouse`,
// `page.keyboard` and `page.touchscreen`, a page has:
//   page.errors                what its scripts throw or log as errors
//   page.texts(selector)       the text of each match
//   page.chord(...keys)        presses keys together
//   page.clipboard()           the text that was copied
//   page.download(action)      {name, bytes} of the file that the action saves
//   page.newTab()              another page with the same storage
export function inBothBrowsers(title, body) {
  for (const name of process.env.BROWSER_ONLY?.split(',') ?? Object.keys(LAUNCH_OPTIONS)) {
    test(`${title}, in ${name}`, async (t) => {
      const downloads = mkdtempSync(join(tmpdir(), 'offstage-downloads-'));
      const browsers = new Map();
      const open = async (owner, { phone = false, dark = false } = {}) => {
        if (!browsers.has(dark)) {
          const options = LAUNCH_OPTIONS[name]({ dark, downloads });
          const patience = { timeout: HANG_MS + 120_000, protocolTimeout: HANG_MS + 120_000 };
          browsers.set(dark, await puppeteer.launch({ ...options, ...patience }));
        }
        const downloadBehavior = { policy: 'allow', downloadPath: downloads };
        const options = name === 'chromium' ? { downloadBehavior } : {};
        const context = await browsers.get(dark).createBrowserContext(options);
        owner.after(() => context.browser().connected && context.close());
        return newPage(context, { name, viewport: phone ? PHONE : DESKTOP, downloads });
      };
      try {
        await body(t, open, name);
      } finally {
        await Promise.all([...browsers.values()].map((browser) => browser.close()));
        rmSync(downloads, { recursive: true });
      }
    });
  }
}

async function newPage(context, settings) {
  const page = await context.newPage();
  page.setDefaultTimeout(HANG_MS);
  await page.setViewport(settings.viewport);
  gatherErrors(page);
  page.texts = (selector) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
  page.chord = async (...keys) => {
    for (const key of keys) await page.keyboard.down(key);
    for (const key of keys.reverse()) await page.keyboard.up(key);
  };
  page.clipboard = async () => {
    if (settings.name === 'chromium') {
      const { origin, protocol } = new URL(page.url());
      const permissions = ['clipboard-read', 'clipboard-sanitized-write'];
      await context.overridePermissions(protocol === 'file:' ? undefined : origin, permissions);
    }
    return page.evaluate(() => navigator.clipboard.readText());
  };
  page.download = async (action) => {
    await action();
    return takeDownload(settings.downloads);
  };
  page.newTab = () => newPage(context, settings);
  return page;
}

// A browser writes under another name first, and Firefox holds the real one with an empty file.
async function takeDownload(folder) {
  for (const deadline = Date.now() + HANG_MS; Date.now() < deadline; await sleep(20)) {
    const [name, ...others] = readdirSync(folder);
    if (!name || others.length > 0 || /^\.|\.(part|crdownload)$/.test(name)) continue;
    const bytes = existsSync(join(folder, name)) ? readFileSync(join(folder, name)) : [];
    if (bytes.length === 0) continue;
    rmSync(join(folder, name));
    return { name, bytes };
  }
  throw new Error('nothing was saved');
}
