// @ts-check
// Talks to the server, or to whatever answers in its place.
import { parseObject } from '../json/objects.js';

/**
 * @typedef {{text: string, files: import('../files/uploads.js').Upload[], token: string}} Job
 * @typedef {object} Command
 * @property {string | null} id
 * @property {string} pointer
 * @property {number} batch
 * @property {number[]} bounds
 * @property {string} [batchBreak]
 * @typedef {{batchBreaks: Record<string, number>, ms: Record<string, number>}} Breakdowns
 * @typedef {Breakdowns & Record<string, number>} Stats
 * @typedef {object} Frame Or with `output.widths`, the picture at one width.
 * @property {number} time
 * @property {number} [width]
 * @property {string} image
 * @property {Stats} stats
 * @property {Command[]} trace
 * @typedef {{code: string, pointer: string, detail: string}} Remark An error or a warning.
 * @typedef {Remark & {status?: number}} Failure
 * @typedef {{mediaType: string, frames: Frame[], warnings: Remark[]}} Rendering
 */

// Relative, so that a proxy may serve the page under a prefix.
export const RENDER_URL = new URL('v1/render', location.origin + location.pathname).href;

/**
 * @param {Job} job
 * @param {string} query
 * @param {AbortSignal} [signal]
 */
function post({ text, files, token }, query, signal) {
  const form = new FormData();
  form.append('document', new Blob([text])); // A form would change the line ends of a string.
  for (const { name, content } of files) form.append(name, content);
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const body = files.length > 0 ? form : text;
  return fetch(RENDER_URL + query, { method: 'POST', body, headers, signal });
}

/**
 * @param {Response} response
 * @param {string} body
 * @param {Job} job
 * @returns {Failure}
 */
function failureOf({ status, statusText }, body, { token }) {
  const { code, detail, pointer } = parseObject(body) ?? {};
  if (code === 'unauthorized') {
    const advice = token
      ? 'The token above is not this server’s.'
      : 'Enter this server’s token above.';
    return { status, code, pointer: '', detail: advice };
  }
  if ([code, detail, pointer].every((field) => typeof field === 'string')) {
    return { status, code, detail, pointer };
  }
  const words = body
    .slice(0, 4000)
    .replace(/<[^<>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
  const said = words && ` It said: ${words.slice(0, 200)}`;
  return {
    code: `${status} ${statusText}`.trim(),
    pointer: '',
    detail: `Something other than offstage answered, such as a proxy.${said}`,
  };
}

/**
 * @param {unknown} error
 * @returns {Failure}
 */
function noAnswer(error) {
  const cause = error instanceof Error ? error.message : error;
  return {
    code: 'no answer',
    pointer: '',
    detail: `The server did not answer in full (${cause}).`,
  };
}

/**
 * Each frame, with its stats and its trace.
 * @param {Job} job
 * @param {AbortSignal} signal
 * @returns {Promise<Rendering | Failure>}
 */
export async function renderFrames(job, signal) {
  try {
    const response = await post(job, '?response=json&trace=true', signal);
    const body = await response.text();
    const answer = response.ok ? parseObject(body) : undefined;
    if (answer?.frames?.[0]?.trace) return /** @type {Rendering} */ (answer);
    return failureOf(response, body, job);
  } catch (error) {
    return noAnswer(error);
  }
}

/**
 * @param {Job} job
 * @param {string} query
 * @returns {Promise<Blob | Failure>}
 */
export async function renderFile(job, query) {
  try {
    const response = await post(job, query);
    if (response.headers.has('Offstage-Size')) return await response.blob();
    return failureOf(response, await response.text(), job);
  } catch (error) {
    return noAnswer(error);
  }
}
