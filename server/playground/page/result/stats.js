// @ts-check
// A frame's counts and times.
import { byId, fill, make } from '../dom.js';

const COUNT_NAMES = {
  drawCalls: 'draw calls',
  commands: 'commands',
  nodes: 'nodes',
  culled: 'culled',
  triangles: 'triangles',
  vertices: 'vertices',
  textures: 'textures',
  passes: 'passes',
  overdraw: 'overdraw',
};

/** @param {import('../request/client.js').Stats | undefined} stats */
export function showStats(stats) {
  const counts = Object.entries(COUNT_NAMES).flatMap(([key, name]) => {
    const count = stats?.[key]?.toLocaleString('en', { maximumFractionDigits: 2 });
    return count ? make('div', '', make('dt', '', name), make('dd', '', count)) : [];
  });
  fill(byId('counts', HTMLElement), counts);

  const times = Object.entries(stats?.ms ?? {}).map(([stage, ms]) => {
    const bar = make('i', '');
    bar.style.width = `${(100 * ms) / (stats?.ms.total || 1)}%`;
    return make('li', '', stage, bar, make('span', '', ms.toFixed(2)));
  });
  fill(byId('times', HTMLElement), times);
}
