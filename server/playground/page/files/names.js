// @ts-check
// The names of uploads and of saved files. The browser does not say which folder a single file
// came from, so that is looked up in the document.
import { canPlace } from './placing.js';

/**
 * Replaces what means something else in a `src`, a template, a form or curl's -F.
 * @param {string} fileName
 */
function plainName(fileName) {
  return fileName.normalize().replace(/[:{}"\\=\p{Cc}]|%22|^document$/gu, '_');
}

/**
 * @param {string} fileName
 * @param {string} text
 * @returns {string | undefined} The folder, with its slash, in which the text names the file.
 */
function folderInText(fileName, text) {
  const plain = plainName(fileName);
  if (text.includes(`"${plain}"`)) return '';
  const end = text.indexOf(`/${plain}"`);
  const folder = text.slice(text.lastIndexOf('"', end) + 1, end + 1);
  return end < 0 || /^[/.]|[:{}\\=]/.test(folder) ? undefined : folder;
}

/**
 * A file that the text does not name goes beside an atlas, a map or a model, which may name it.
 * @param {string} fileName
 * @param {string} text
 * @param {string[]} fileNames Of all the draft's uploads.
 */
export function uploadName(fileName, text, fileNames) {
  const folders = [fileName, ...fileNames.filter((other) => !canPlace(other)).reverse()].map(
    (one) => folderInText(one, text),
  );
  return (folders.find((folder) => folder !== undefined) ?? '') + plainName(fileName);
}

/**
 * @param {string} fileName
 * @param {string[]} taken
 * @returns {string} With a number, if the name is taken.
 */
export function unusedName(fileName, taken) {
  let name = fileName;
  for (let number = 2; taken.includes(name); ++number) {
    name = fileName.replace(/(\.[^.]*)?$/, `-${number}$1`);
  }
  return name;
}

/**
 * @param {string} name Of a draft.
 * @returns {string} What a saved file's name starts with.
 */
export function fileStem(name) {
  return (
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}._]+/gu, '-')
      .replace(/^[-.]+/, '') || 'picture'
  );
}
