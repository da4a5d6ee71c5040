// The colours of the report's text.
import assert from 'node:assert/strict';

// WCAG's contrast ratio of each match, against the nearest background behind it.
function contrastRatios(elements) {
  const luminance = (color) => {
    const linear = color.match(/[\d.]+/g).map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const behind = (one) => {
    const color = getComputedStyle(one).backgroundColor;
    return color.startsWith('rgb(') ? color : behind(one.parentElement);
  };
  return elements.map((one) => {
    const ratio = luminance(getComputedStyle(one).color) / luminance(behind(one));
    return [one.className, Math.max(ratio, 1 / ratio)];
  });
}

export async function contrast(t, open, { url }, dark) {
  const page = await open(t, { dark });
  await page.goto(url);
  await page.$eval('.test.failed', (one) => one.classList.replace('failed', 'updated'));
  const ratios = await page.$$eval('.status, .label, #counts b, h4, small, .link, .changed', contrastRatios);
  assert.ok(ratios.length > 100);
  assert.deepEqual(ratios.filter(([, ratio]) => !(ratio >= 4.5)), []);
}
