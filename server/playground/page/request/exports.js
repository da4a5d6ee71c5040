// @ts-check
// The two ways to take the picture away: as a file, and as a command.
import { byId, onClick, saveFile } from '../dom.js';
import { fileStem } from '../files/names.js';
import { listed, showNotice } from '../notice.js';
import { RENDER_URL, renderFile } from './client.js';
import { curlCommand } from './curl.js';

/**
 * @typedef {import('./client.js').Failure} Failure
 * @typedef {import('./renderer.js').Outcome} Outcome
 */

const ZIP = '?response=zip';

/** @param {string} mediaType */
function extensionOf(mediaType) {
  return mediaType.replace(/^.*\//, '').replace('jpeg', 'jpg').replace('apng', 'png');
}

/**
 * The page shows separate frames, and not all of those can be one file: JPEGs, frames of several
 * sizes and several widths cannot. Only the server knows every such case, so it is asked.
 * @param {Outcome} outcome
 * @returns {Promise<Blob | Failure | undefined>} Undefined if a zip is needed.
 */
async function asOneFile({ job, answer }) {
  if (!('frames' in answer)) return answer;
  if (answer.frames.length === 1) {
    const bytes = Uint8Array.from(atob(answer.frames[0].image), (byte) => byte.charCodeAt(0));
    return new Blob([bytes], { type: answer.mediaType });
  }
  const file = await renderFile(job, '');
  return file instanceof Blob || file.status !== 422 ? file : undefined;
}

/** @param {Outcome} outcome */
async function savePicture(outcome) {
  const file = (await asOneFile(outcome)) ?? (await renderFile(outcome.job, ZIP));
  if (file instanceof Blob) saveFile(`${fileStem(outcome.name)}.${extensionOf(file.type)}`, file);
  else showNotice(`There is no picture to save. ${file.detail}`);
}

/** @param {Outcome} outcome */
async function copyCommand(outcome) {
  const { job, answer } = outcome;
  const file = await asOneFile(outcome);
  const extension = extensionOf('frames' in answer ? answer.mediaType : 'image/png');
  const command = curlCommand(job, {
    url: RENDER_URL + (file ? '' : ZIP),
    output: `picture.${file ? extension : 'zip'}`,
    needsToken: job.token !== '' || ('code' in answer && answer.code === 'unauthorized'),
  });
  const names = listed(job.files.map(({ fileName }) => fileName));
  const advice = [
    file ? '' : ' These frames cannot be one picture, so it asks for a zip.',
    names && ` Run it in a folder that holds ${names}. Click a file’s name to save it.`,
  ].join('');
  try {
    await navigator.clipboard.writeText(command);
    showNotice(`Copied the command.${advice}`);
  } catch {
    // Over plain HTTP, only a page on loopback has a clipboard.
    const area = byId('command', HTMLTextAreaElement);
    area.value = command;
    byId('command-advice', HTMLElement).textContent = advice;
    byId('copy-dialog', HTMLDialogElement).showModal();
    area.select();
  }
}

/** @param {() => Promise<Outcome>} latest That of the text as it now stands. */
export function offerExports(latest) {
  for (const [id, action] of Object.entries({ 'save-picture': savePicture, copy: copyCommand })) {
    const control = byId(id, HTMLElement);
    onClick(id, async () => {
      if (control.ariaBusy === 'true') return;
      control.ariaBusy = 'true';
      await action(await latest()).finally(() => (control.ariaBusy = 'false'));
    });
  }
  onClick('close', () => byId('copy-dialog', HTMLDialogElement).close());
}
