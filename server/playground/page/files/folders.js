// @ts-check
// Finds the files in the folders that are dropped.

const MOST_FILES = 1000;

/** @param {FileSystemEntry} entry */
const isPassedOver = ({ name }) => name.startsWith('.') || name === 'node_modules';

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<FileSystemEntry[]>}
 */
async function entriesOf(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    // Chromium gives 100 at a time.
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    entries.push(...more);
  }
}

/**
 * Each file is named by its path. A folder that comes alone is left out of the paths, since a
 * document in it names files from there.
 * @param {FileSystemEntry[]} dropped
 * @returns {Promise<File[]>}
 */
export async function filesUnder(dropped) {
  const skipped = dropped.length === 1 ? dropped[0].fullPath.length + 1 : 1;
  const entries = [...dropped];
  const files = [];
  for (const entry of entries) {
    if (entry.isDirectory) {
      const inside = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry));
      entries.push(...inside.filter((one) => !isPassedOver(one)));
    } else {
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      files.push(new File([file], entry.fullPath.slice(skipped)));
    }
    if (entries.length > MOST_FILES) throw new Error('That is more than 1,000 files and folders.');
  }
  if (files.length === 0) throw new Error('That folder has no files.');
  return files;
}
