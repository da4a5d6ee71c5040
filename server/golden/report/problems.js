// @ts-check
// The list of what is wrong with a test.
import { list, make } from './dom.js';

/** @typedef {import('./results.js').Problem} Problem */

const MOST_OF_A_KIND = 3;

/** The details of changed pixels are left to the frame's facts. @param {Problem} problem */
function problemItem({ message, details, kind }) {
  const hasMore = details.length && kind !== 'pixels' && kind !== 'size';
  return make('div', '', message, hasMore ? list('details', details) : '');
}

/** Only repeats of one kind are folded, so that they hide nothing else. @param {Problem[]} problems */
export function problemList(problems) {
  const kinds = [...new Set(problems.map((problem) => problem.kind))];
  const items = kinds.flatMap((kind) => {
    const all = problems.filter((problem) => problem.kind === kind).map(problemItem);
    if (all.length <= MOST_OF_A_KIND + 1) return all;
    const rest = all.splice(MOST_OF_A_KIND);
    return [...all, make('details', 'more', make('summary', '', `and ${rest.length} more like these`), list('', rest))];
  });
  return list('problems', items);
}
