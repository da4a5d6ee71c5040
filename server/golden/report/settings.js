// @ts-check
// The toolbar's settings. They live in the address, so that a link, a reload and Back all agree.
import { find } from './dom.js';

/**
 * A `zoom` of 0 fits the picture.
 * @typedef {{test: string, view: string, zoom: number, outlines: boolean, filter: string}} Settings
 */

export const VIEWS = ['side', 'slider', 'blink', 'diff'];
export const ZOOMS = [0, 1, 2, 4, 8, 16];

/** @returns {Settings} */
export function settingsInAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  return {
    test: query.get('test') ?? '',
    view: VIEWS.find((view) => view === query.get('view')) ?? VIEWS[0],
    zoom: ZOOMS.find((zoom) => `${zoom}` === query.get('zoom')) ?? 0,
    outlines: query.get('outlines') !== 'off',
    filter: query.get('filter') ?? '',
  };
}

/** @param {Partial<Settings>} settings */
export function addressOf({ test, view, zoom, outlines, filter }) {
  const values = { test, view: view !== VIEWS[0] && view, zoom, outlines: outlines === false && 'off', filter };
  const given = Object.entries(values).filter(([, value]) => value);
  return `#${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/** @param {Settings} settings */
export function showSettings({ view, zoom, outlines, filter }) {
  find(`[name=view][value=${view}]`).checked = true;
  find('#zoom').value = `${zoom}`;
  find('#outlines').checked = outlines;
  if (find('#filter').value !== filter) find('#filter').value = filter;
  document.body.classList.toggle('no-outlines', !outlines);
}

/** @param {(change: Partial<Settings>) => void} onChange */
export function watchToolbar(onChange) {
  find('#zoom').append(...ZOOMS.map((zoom) => new Option(zoom ? `${zoom}×` : 'Fit', `${zoom}`)));
  find('#views').onchange = () => onChange({ view: find('[name=view]:checked').value });
  find('#zoom').onchange = () => onChange({ zoom: Number(find('#zoom').value) });
  find('#outlines').onchange = () => onChange({ outlines: find('#outlines').checked });
  find('#filter').oninput = () => onChange({ filter: find('#filter').value });
}
