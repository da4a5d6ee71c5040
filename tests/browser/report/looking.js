// Ways to look at the report's page, and to use it as a reviewer does.
import { PNG } from 'pngjs';

export const [RED, BLUE, WHITE] = ['255,0,0', '0,0,255', '255,255,255'];

export const settled = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export const cardOf = (page, name) =>
  page.evaluateHandle((text) => [...document.querySelectorAll('.test h2')].find((h) => h.textContent === text).closest('.test'), name);

export const rectOf = (element) => element.evaluate((one) => one.getBoundingClientRect().toJSON());

export const textOf = (element) => element.evaluate((one) => one.innerText);

export const belowToolbar = (element) =>
  element.evaluate((one) => one.getBoundingClientRect().top - document.querySelector('nav').getBoundingClientRect().bottom);

export async function scrollToCard(page, card, offset = 20) {
  await card.evaluate((one, by) => scrollBy(0, one.getBoundingClientRect().top - document.querySelector('nav').offsetHeight - by), offset);
  await settled(page);
}

// Presses where the element is. Puppeteer's own click may scroll the page first.
export async function press(page, target) {
  const { x, y, width, height } = await rectOf(typeof target === 'string' ? await page.$(target) : target);
  await page.mouse.click(x + width / 2, y + height / 2);
  await settled(page);
}

export async function screenOf(page) {
  await settled(page);
  const png = PNG.sync.read(Buffer.from(await page.screenshot({ captureBeyondViewport: false })));
  return (x, y) => {
    const at = 4 * (Math.floor(y) * png.width + Math.floor(x));
    return png.data.subarray(at, at + 3).join();
  };
}

// The colours on screen at points of a picture that is 100 pixels wide.
export async function colorsAt(page, stage, ...points) {
  const [screen, { x, y, width }] = [await screenOf(page), await rectOf(stage)];
  return points.map(([across, down]) => screen(x + (across * width) / 100, y + (down * width) / 100));
}

// Whether each of a card's panes has the whole of its first outline in sight.
export const showsItsRegion = (card) =>
  card.$$eval('.port', (ports) =>
    ports.every((port) => {
      const [outer, inner] = [port, port.querySelector('.outline')].map((one) => one.getBoundingClientRect());
      return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
    }),
  );

export const toolbarOf = (page) =>
  page.evaluate(() => ({
    view: document.querySelector('[name=view]:checked').value,
    zoom: document.querySelector('#zoom').value,
    outlines: document.querySelector('#outlines').checked,
    filter: document.querySelector('#filter').value,
  }));

export const shownNames = (page) => page.texts('.test:not([hidden]) h2');
