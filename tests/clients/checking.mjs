// What the tests of types share: documents that must compile, documents that must not, and tools.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { examplePaths, inProject, projectText } from '../harness/files.mjs';

export const tools = inProject('scripts/js/node_modules');
export const readJson = (path) => JSON.parse(projectText(path));

// Returns its standard output.
export function succeed(program, args, options) {
  const run = spawnSync(program, args, { encoding: 'utf8', ...options });
  assert.equal(run.status, 0, `${program}: ${run.error ?? run.stdout + run.stderr}`);
  return run.stdout;
}

const examples = examplePaths().map(readJson);

// A placeholder is a string, so a template is a Document only if it has them where strings go.
export const TEMPLATES = examples.filter((example) => example.params);
export const RIGHT = [{ width: 100, height: 100 }, ...examples.filter((example) => !example.params)];

const sized = (fields) => ({ width: 100, height: 100, ...fields });
const nested = (node) => sized({ scene: { children: [{ children: [node] }] } });

export const WRONG = [
  { width: 100 },
  sized({ width: 'wide' }),
  sized({ backgound: 'red' }),
  sized({ background: { type: 'linear' } }),
  sized({ background: { type: 'corners', stops: [[0, 'red']] } }),
  sized({ output: { format: 'tiff' } }),
  sized({ output: { quality: '80' } }),
  sized({ lights: [{ type: 'ambient', outerAngle: 3 }] }),
  sized({ textures: { sky: { width: 1 } } }),
  sized({ draw: [{ type: 'group' }] }),
  sized({ draw: [{ type: 'path', d: 'M0 0h1v1', children: [] }] }),
  nested({ type: 'circle' }),
  nested({ type: 'image' }),
  nested({ type: 'image', src: 'a.png', fit: 'stretch' }),
  nested({ type: 'rect', width: 1, height: 1, text: 'A field of another type' }),
  nested({ type: 'text', text: 'Hi', fontSize: 12 }),
  nested({ type: 'text', spans: [{ text: 'Hi', size: 'big' }] }),
  nested({ layout: { direction: 'down' } }),
  nested({ animate: { x: { ease: 'linear' } } }),
];

// `lines` are [source, whether it is wrong]. `report` has a checker's "FILE:LINE" or "FILE(LINE".
export function assertOnlyWrongLinesFail(lines, file, report) {
  const found = [...report.matchAll(/^ *(?:\S*\/)?([\w.]+)[:(](\d+)[:,][\d)]*:?(?: -)? error.*/gm)];
  const failed = new Set(found.map(([, name, line]) => (name === file ? line - 1 : -1)));
  const unexpected = found.filter(([, name, line]) => name !== file || !lines[line - 1][1]);
  assert.deepEqual(unexpected.map(([message]) => message.slice(0, 600)), []);
  const missed = lines.filter(([, wrong], i) => wrong && !failed.has(i));
  assert.deepEqual(missed.map(([source]) => source), [], report.slice(0, 600));
}

export function checkTypeScript(folder, lines) {
  folder.write('check.mts', lines.map(([source]) => source).join('\n'));
  const flags = '--noEmit --strict --skipLibCheck --lib es2022 --target es2022 --module nodenext --types node';
  const args = [...flags.split(' '), '--typeRoots', join(tools, '@types'), 'check.mts'];
  const run = spawnSync(join(tools, '.bin/tsc'), args, { cwd: folder.path(), encoding: 'utf8' });
  assertOnlyWrongLinesFail(lines, 'check.mts', `${run.error ?? run.stdout + run.stderr}`);
}

// Lines that each give one of the values that type.
export const typed = (type, values, wrong = false) =>
  values.map((value) => [`{ const value: ${type} = ${JSON.stringify(value)}; }`, wrong]);

export const [, version] = projectText('CMakeLists.txt').match(/offstage VERSION (\S+)/);

export const manualBlock = (language) =>
  projectText('docs/guides/clients.md').match(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'ms'))[1];
