// @ts-check
// Builds the page from the embedded report, and connects it to the user.
import { find } from './dom.js';
import { Page } from './page.js';
import { VIEWS, watchToolbar } from './settings.js';
import { showSummary } from './summary.js';

const SCROLL_REST_MS = 300; // Browsers limit how often the history may be written.

const report = JSON.parse(find('#report').textContent ?? '');
showSummary(report);
history.scrollRestoration = 'manual';
const page = new Page(report);
watchToolbar((change) => page.change(change));
page.restore();

let resting = 0;
addEventListener('scroll', () => {
  clearTimeout(resting);
  resting = window.setTimeout(() => page.remember(), SCROLL_REST_MS);
});
addEventListener('popstate', () => page.restore());
addEventListener('resize', () => page.resize());

find('#previous').onclick = () => page.step(-1);
find('#next').onclick = () => page.step(1);
find('#tick-all').onchange = () => page.tick(page.failures.shown(), find('#tick-all input').checked);
for (const card of page.cards) card.tick.onchange = () => page.tick([card], card.tick.checked);

// A link to a test keeps the other settings.
find('#columns').addEventListener('click', (event) => {
  if (!(event.target instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  page.visit(new URLSearchParams(event.target.hash.slice(1)).get('test') ?? '');
});

document.onkeydown = (event) => {
  if (event.target === find('#filter') || event.ctrlKey || event.metaKey || event.altKey) return;
  const { current } = page.place;
  /** @type {Record<string, () => void>} */
  const actions = {
    j: () => page.step(1),
    k: () => page.step(-1),
    x: () => current && page.tick([current], !current.tick.checked),
    Escape: () => page.failures.setOpen(false),
    ...Object.fromEntries(VIEWS.map((view, index) => [index + 1, () => page.change({ view })])),
  };
  if (!Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
};
