// @ts-check
import { byId, fill, make } from '../dom.js';
import { colourOfCall } from './commands.js';
import { drawableLink, linkTo } from './links.js';

/** @typedef {import('../request/client.js').Command} Command */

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

// A frame's draw calls, and the drawables between which a batch broke.
export class Calls {
  #actions;
  #shown = '';

  /** @param {import('./links.js').Actions} actions */
  constructor(actions) {
    this.#actions = actions;
  }

  /** @param {Command[] | undefined} trace */
  show(trace) {
    /** @type {Command[][]} */
    const calls = [];
    for (const command of trace ?? []) (calls[command.batch] ??= []).push(command);
    // During play, rows that stay the same keep their scroll position and can be clicked.
    const shown = JSON.stringify(
      trace?.map(({ id, pointer, batch, batchBreak }) => [id, pointer, batch, batchBreak]),
    );
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#actions.outline(undefined);

    const rows = calls
      .slice(0, MAX_LISTED_CALLS)
      .flatMap((commands) => this.#describeCall(commands));
    const unlisted = calls.length - MAX_LISTED_CALLS;
    if (unlisted > 0) rows.push(make('li', '', `and ${unlisted} more`));
    fill(byId('calls', HTMLElement), rows);

    const breaks = Object.keys(BREAK_REASONS).flatMap((reason) =>
      this.#describeBreaks(reason, trace ?? []),
    );
    fill(
      byId('breaks', HTMLElement),
      breaks.length > 0 || !trace ? breaks : [make('li', '', 'None did.')],
    );
  }

  /** @param {Command[]} commands */
  #describeCall(commands) {
    const [{ batch, pointer }] = commands;
    const ids = new Set(commands.flatMap(({ id }) => id ?? []));
    const count = commands.length === 1 ? '1 command' : `${commands.length} commands`;
    const named = ids.size > 0 ? `: ${[...ids].slice(0, 8).join(', ')}` : '';
    const label = [make('b', '', `#${batch + 1}`), ` ${count}${named}`];
    const link = linkTo(this.#actions, pointer, (command) => command.batch === batch, ...label);
    link.style.setProperty('--call', colourOfCall(batch));
    return make('li', '', link);
  }

  /**
   * @param {string} reason
   * @param {Command[]} trace
   */
  #describeBreaks(reason, trace) {
    const positions = trace.flatMap(({ batchBreak }, i) =>
      batchBreak === reason && i > 0 ? i : [],
    );
    if (positions.length === 0) return [];
    // The cause is on one side or the other: a blend begins with a drawable, and ends after it.
    const rows = positions.slice(0, MAX_LISTED_CALLS).map((i) => {
      const [before, after] = [trace[i - 1], trace[i]];
      const where =
        before.pointer === after.pointer
          ? ['within ', drawableLink(this.#actions, after)]
          : [
              'at ',
              drawableLink(this.#actions, after),
              ' after ',
              drawableLink(this.#actions, before),
            ];
      return make('div', '', `#${after.batch + 1} `, ...where);
    });
    const title = make('strong', '', `${positions.length} × ${reason}`);
    return make('li', '', title, ` ${BREAK_REASONS[reason]}`, ...rows);
  }
}
