// @ts-check
// What the page says of the whole run.
import { counted, find, list, make } from './dom.js';
import { hasFailed, STATUSES } from './results.js';

/** @param {import('./results.js').Results} report */
export function showSummary(report) {
  const tests = counted(report.tests.length, 'test');
  const failures = report.tests.filter(hasFailed).length;
  let verdict = `${tests}, none failed`;
  if (!report.tests.length) verdict = 'No tests were found';
  if (report.problems.length) verdict = `The run failed, with ${tests}`;
  if (failures) verdict = `${failures.toLocaleString('en')} of ${tests} failed`;
  document.title = find('#verdict').textContent = verdict;
  find('#release').textContent = report.release;
  find('#run-problems').append(...report.problems.map((problem) => make('li', '', problem)));
  for (const status of STATUSES.filter((one) => report[one])) {
    find('#shares').appendChild(make('span', status)).style.flex = `${report[status]}`;
    find('#counts').append(make('span', status, make('b', '', `${report[status]}`), ` ${status}`));
  }
  find('#counts').append(make('span', '', `${report.seconds.toFixed(2)} s`));
}

/** @param {string[]} paths */
export const unusedGoldens = (paths) =>
  paths.length ? make('section', 'unused', make('h2', '', 'Unused goldens'), list('', paths)) : '';

/** @param {import('./results.js').Test[]} matches @param {number} total @param {string} filter */
export function showMatches(matches, total, filter) {
  const count = `${matches.length.toLocaleString('en')} of ${counted(total, 'test')}`;
  find('#matches').textContent = filter ? `${count}, ${matches.filter(hasFailed).length} failed` : '';
}
