// @ts-check
import { byId, fill, make } from './dom.js';
import { colourOfCall } from './picture.js';

/**
 * @typedef {import('./picture.js').Command} Command
 * @typedef {import('./picture.js').Stats} Stats
 */

const COUNT_NAMES = {
  drawCalls: 'draw calls',
  commands: 'commands',
  nodes: 'nodes',
  culled: 'culled',
  triangles: 'triangles',
  vertices: 'vertices',
  textures: 'textures',
  passes: 'passes',
};

/** @type {Record<string, string>} */
const BREAK_REASONS = {
  off: 'Batching is off, so every command is a call.',
  target: 'Drawing moved to or from a layer or a texture.',
  depth: 'Depth testing or writing changed.',
  clip: 'A clip that needs a mask began or ended.',
  blend: 'The blending changed.',
  program: 'The next command needs another shader.',
  texture: 'The next command reads another texture.',
  buffer: 'The next command has vertices of its own.',
};

const MAX_LISTED_CALLS = 500;

/** @param {Stats} stats */
export function showStats(stats) {
  const counts = Object.entries(COUNT_NAMES).map(([key, name]) =>
    make('div', '', make('dt', '', name), make('dd', '', stats[key].toLocaleString('en'))),
  );
  fill(byId('counts', HTMLElement), counts);

  const breaks = Object.entries(stats.batchBreaks).map(([reason, count]) =>
    make('li', '', make('strong', '', `${count} × ${reason}`), ` ${BREAK_REASONS[reason]}`),
  );
  fill(byId('breaks', HTMLElement), breaks.length > 0 ? breaks : [make('li', '', 'None did.')]);

  const times = Object.entries(stats.ms).map(([stage, ms]) => {
    const bar = make('i', '');
    bar.style.width = `${(100 * ms) / stats.ms.total}%`;
    return make('li', '', stage, bar, make('span', '', ms.toFixed(2)));
  });
  fill(byId('times', HTMLElement), times);
}

/**
 * @param {Command[]} trace
 * @param {(call: number | undefined) => void} onPoint
 * @param {(pointer: string) => void} onPick
 */
export function showCalls(trace, onPoint, onPick) {
  /** @type {Command[][]} */
  const calls = [];
  for (const command of trace) (calls[command.batch] ??= []).push(command);
  const rows = calls.slice(0, MAX_LISTED_CALLS).flatMap((commands, call) => {
    const ids = new Set(commands.flatMap(({ id }) => id ?? []));
    const count = commands.length === 1 ? '1 command' : `${commands.length} commands`;
    const named = ids.size > 0 ? `: ${[...ids].slice(0, 8).join(', ')}` : '';
    const button = make('button', '', make('b', '', `#${call + 1}`), ` ${count}${named}`);
    button.style.setProperty('--call', colourOfCall(call));
    button.onpointerenter = button.onfocus = () => onPoint(call);
    button.onpointerleave = button.onblur = () => onPoint(undefined);
    button.onclick = () => onPick(commands[0].pointer);
    return make('li', '', button);
  });
  const unlisted = calls.length - MAX_LISTED_CALLS;
  if (unlisted > 0) rows.push(make('li', '', `and ${unlisted} more`));
  fill(byId('calls', HTMLElement), rows);
}
