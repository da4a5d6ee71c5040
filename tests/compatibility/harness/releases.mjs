// The release folders, and the files in them.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inProject } from '../../harness/files.mjs';

export const root = inProject('tests/compatibility');

export const releases = readdirSync(root).filter((name) => /^\d+\.\d+\.\d+$/.test(name));
if (releases.length === 0) throw new Error(`there is no release in ${root}`);

export const read = (...path) => readFileSync(join(...path));
export const readJson = (...path) => JSON.parse(read(...path));

export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

// Sorted paths, from the folder. One that does not exist has none.
export function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .sort()
    .flatMap((name) =>
      statSync(join(folder, name)).isDirectory()
        ? filesUnder(join(folder, name)).map((path) => join(name, path))
        : [name],
    );
}

// Calls `use` with {binary, folder}, the folder being a copy of the release's that it may change.
export async function inCopyOf(release, binary, use) {
  const folder = mkdtempSync(join(tmpdir(), 'offstage-'));
  try {
    cpSync(join(root, release), folder, { recursive: true });
    return await use({ binary, folder });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
