// The project's own files, and scratch folders.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => join(fileURLToPath(new URL('../..', import.meta.url)), path);
export const projectText = (path) => readFileSync(inProject(path), 'utf8');

// The documents among the examples, from the project's root.
export const examplePaths = () =>
  ['examples', 'examples/gallery'].flatMap((folder) =>
    readdirSync(inProject(folder))
      .filter((name) => name.endsWith('.json'))
      .map((name) => `${folder}/${name}`),
  );

// A new folder, which is removed when the test `t` ends.
export function tempFolder(t) {
  const root = mkdtempSync(join(tmpdir(), 'offstage-'));
  t.after(() => rmSync(root, { recursive: true }));
  const path = (name = '') => join(root, name);
  return {
    path,
    read: (name) => readFileSync(path(name)),
    // Text and bytes are written as they are, and anything else as JSON. Returns the path.
    write(name, content) {
      const plain = typeof content === 'string' || content instanceof Uint8Array;
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), plain ? content : JSON.stringify(content));
      return path(name);
    },
  };
}
