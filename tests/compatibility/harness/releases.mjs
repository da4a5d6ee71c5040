// The release folders, and the files in them.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const releases = readdirSync(root).filter((name) => /^\d+\.\d+\.\d+$/.test(name));
if (releases.length === 0) throw new Error(`there is no release in ${root}`);

export const binaryUnderTest = resolve(
  process.env.OFFSTAGE_BINARY ?? join(root, '../../build/offstage'),
);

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
