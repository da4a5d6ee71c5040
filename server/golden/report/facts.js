// @ts-check
// What is known of one frame, under its pictures.
import { button, list, make, section } from './dom.js';

/**
 * @typedef {import('./results.js').Box} Box
 * @typedef {import('./viewer.js').Viewer} Viewer
 */

const COUNTS = ['nodes', 'culled', 'commands', 'drawCalls', 'vertices', 'triangles', 'textures', 'passes', 'overdraw'];

/** @param {Box} box */
const whereIs = ({ x, y, width, height }) => `${width}×${height} at ${x},${y}`;

/** Rounded down, so that a picture that fails never shows the number that it needed. @param {number} ssim */
const ssimText = (ssim) => (Math.floor(ssim * 1e4) / 1e4).toFixed(4);

/**
 * @param {Viewer | undefined} viewer
 * @param {Box | null} box
 * @param {string} name
 * @param {string} more
 * @param {string} place
 */
function placeButton(viewer, box, name, more, place) {
  const element = button('', () => box && viewer?.lookAt(box), make('b', '', name), more, make('small', '', place));
  element.disabled = !viewer || !box;
  element.title = element.disabled ? '' : 'Zoom to this';
  return element;
}

/** @param {string} title @param {HTMLElement[]} buttons @param {number} count */
function places(title, buttons, count) {
  const heading = count > buttons.length ? `${title}: ${buttons.length} of ${count.toLocaleString('en')}` : title;
  return buttons.length ? section(heading, list(`places ${title.toLowerCase()}`, buttons)) : '';
}

/** @param {import('./results.js').Diff} diff @param {Viewer} [viewer] */
function diffFacts(diff, viewer) {
  const regions = diff.regions.map((region) =>
    placeButton(viewer, region, region.ids[0] ?? '', region.ids.slice(1).join(', '), whereIs(region)),
  );
  const changes = (diff.changes ?? []).map(({ kind, name, before, after }) => {
    const boxes = new Set([before, after].flatMap((box) => (box ? [whereIs(box)] : [])));
    return placeButton(viewer, after ?? before, name, kind, [...boxes].join(' → '));
  });
  const unseen = `${diff.differentPixels.toLocaleString('en')} differ. The report has no pictures of this frame.`;
  return [
    diff.causes.length ? section('Why', list('causes', diff.causes.map((cause) => cause.detail))) : '',
    !viewer && !diff.match ? section('Pixels', make('p', '', unseen)) : '',
    diff.ssim === undefined ? '' : section('SSIM of the worst block', make('p', 'ssim', ssimText(diff.ssim))),
    places('Drawables', changes, diff.changeCount ?? 0),
    places('Regions', regions, diff.regionCount),
  ];
}

/** @param {import('./results.js').Frame} frame @param {Viewer} [viewer] */
export function factsOf({ diff, stats }, viewer) {
  const counts = COUNTS.filter((key) => stats && key in stats).map((key) =>
    make('div', '', make('dt', '', key), make('dd', '', stats?.[key]?.toLocaleString('en') ?? '')),
  );
  const statsSection = stats ? section('Stats', make('dl', 'stats', ...counts)) : '';
  return make('div', 'facts', ...(diff ? diffFacts(diff, viewer) : []), statsSection);
}
