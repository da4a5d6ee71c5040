// @ts-check
// Reads the files that the user brings.
import { parseObject } from '../json/objects.js';

/**
 * @typedef {object} Upload
 * @property {string} name What a `src` calls it.
 * @property {string} fileName What it is called on the user's disk.
 * @property {Blob} content
 */

// Four times what a server takes unless it is told otherwise.
const MAX_BYTES = 256 * 2 ** 20;

/** @param {File[]} files */
export function checkSize(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) <= MAX_BYTES) return;
  const subject = files.length > 1 ? 'Together, these files are' : `${files[0].name} is`;
  throw new Error(`${subject} larger than 256 MiB.`);
}

/**
 * A copy, because the browser cannot read a File again once it has changed on the disk.
 * @param {File} file
 */
async function bytesOf(file) {
  checkSize([file]);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Error(`${file.name} cannot be read. If it is a folder, drop it on the page.`);
  }
}

/**
 * Takes UTF-16 as well, which Windows PowerShell writes.
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function readText(file) {
  const bytes = await bytesOf(file);
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[String(bytes.subarray(0, 2))];
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new Error(`${file.name} is not text in UTF-8.`);
  }
}

/**
 * Other JSON is an asset, such as an atlas or a map. What does not parse is opened to be mended.
 * @param {File} file
 */
export async function isDocument(file) {
  if (!/\.json$/i.test(file.name)) return false;
  const json = parseObject(await readText(file));
  return !json || ['scene', 'draw', 'background', 'params'].some((key) => key in json);
}

/**
 * @param {File} file
 * @returns {Promise<Blob>}
 */
export async function readContent(file) {
  return new Blob([await bytesOf(file)]);
}
