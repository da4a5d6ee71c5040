// Reads the manual's pages, and runs their shell blocks as a reader would type them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { inProject, projectText } from '../harness/files.mjs';
import { freeAddress } from '../harness/loopback.mjs';
import { environmentWith, pathWithBinary, runOrFail } from '../harness/offstage.mjs';

export const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

export const pages = readdirSync(inProject('docs'), { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)
  .concat('README.md');

export const flagsIn = (text) => captures(text, /(?<![\w-])(--[a-z][a-z-]+)/g);

// Each command's name, with its help.
export function helpOfCommands() {
  const commands = captures(runOrFail('--help').stdout, /^ {2}([a-z][a-z-]*) /gm);
  assert.ok(commands.includes('render'));
  return commands.map((command) => [command, runOrFail(command, '--help').stdout]);
}

// Each {script, output}. The output is that of a `text` block right after it, or else empty.
export const shellBlocksOf = (page) =>
  [...projectText(page).matchAll(/^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms)].map(
    ([, script, output = '']) => ({ script, output }),
  );

// A server in the foreground is stopped once it answers, as a reader would stop it with Ctrl-C.
// It has its own address, because an earlier block may have left a server in the background.
const briefly = (command, address) => `OFFSTAGE_LISTEN=${address} ${command} &
until curl -fs -w '' http://${address}/healthz; do kill -0 $!; sleep 0.1; done
kill $!; wait $! || true`;

// Times vary, and so do counts of pixels with the font's version.
const wordsOf = (text) => text.trim().replace(/\d[\d.]*/g, '#');

// Runs the blocks in one Bash, with `folder` as both the current and the home folder. Every URL is
// made to lead to the server at `address`, unless the blocks start one in the background.
export async function runBlocks(blocks, folder, address) {
  const [own, spare] = await Promise.all([freeAddress(), freeAddress()]);
  const written = blocks.map(({ script }) => script).join('');
  const target = /offstage serve.*&$/m.test(written) ? own : address;
  const script = written
    .replace(/(?<=https?:\/\/)[\w.:-]+/g, target)
    .replace(/^(.*?) +# fails$/gm, 'if $1; then exit 1; fi')
    .replace(/^((?:\w+=\S+ )*offstage serve[^&#\n]*)(#.*)?$/gm, (_, command) => briefly(command, spare));
  // Without --fail, curl succeeds whatever the status.
  folder.write('.curlrc', 'silent\nshow-error\nwrite-out = "%{stderr}HTTP status %{http_code}\\n"\n');
  const wrapped = `trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT\n${script}`;
  const { status, stdout, stderr } = spawnSync('bash', ['-eo', 'pipefail', '-c', wrapped], {
    cwd: folder.path(),
    encoding: 'utf8',
    timeout: 300_000,
    env: environmentWith({
      HOME: folder.path(),
      TMPDIR: folder.path(),
      XDG_DATA_HOME: folder.path(),
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
      PATH: pathWithBinary,
      OFFSTAGE_LISTEN: own,
      OFFSTAGE_WORKERS: '1',
      no_proxy: '127.0.0.1',
    }),
  });
  const printed = stdout + stderr;
  assert.equal(status, 0, printed);
  assert.doesNotMatch(stderr, /HTTP status [45]|: warning /);
  for (const { output } of blocks) assert.ok(wordsOf(printed).includes(wordsOf(output)), printed);
}
