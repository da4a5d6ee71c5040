// @ts-check
// Questions about a frame's trace.

/** @typedef {import('../request/client.js').Command} Command */

/**
 * Steps of the golden angle keep the hues of neighbouring calls far apart.
 * @param {number} call
 */
export function colourOfCall(call) {
  return `hsl(${(215 + call * 137.5) % 360} 85% 50%)`;
}

/** @param {Command} command */
export function nameOf({ id, pointer }) {
  return id ?? (pointer || 'background');
}

/**
 * A named texture's commands have their bounds in that texture, not in the frame.
 * @param {Command} command
 */
export function isInFrame({ pointer }) {
  return !pointer.startsWith('/textures/');
}

/**
 * @param {Command[]} trace
 * @param {number} x
 * @param {number} y
 * @returns {Command[]} One for each drawable whose box holds the point, the topmost first.
 */
export function drawablesAt(trace, x, y) {
  const hits = trace
    .filter(isInFrame)
    .filter(
      ({ bounds: [left, top, width, height] }) =>
        left <= x && x < left + width && top <= y && y < top + height,
    );
  return [...new Map(hits.reverse().map((command) => [command.pointer, command])).values()];
}
