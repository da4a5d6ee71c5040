// The commands: their flags, exit statuses, error lines and the files that they write.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeFile } from '../harness/describe.mjs';
import { output, run } from '../harness/program.mjs';
import { filesUnder, read, readJson, write } from '../harness/releases.mjs';

// A limit or a time allowed may rise. Any other default is part of what a command means.
function describeDefault(flag, value) {
  if (flag === '--workers') return undefined;
  const isLimit = /^--max-|timeout$/.test(flag) && flag !== '--max-size';
  return isLimit && value ? { atLeast: Number(value) } : value;
}

function flagsIn(help) {
  const flags = {};
  for (const entry of help.split(/^(?= {1,12}-)/m).slice(1)) {
    const [, short, flag, rest] = entry.match(/^ +(?:(-\w), *)?(--[\w-]+)(.*)/);
    // CLI11 prints a default as "N=2", or in later versions as "N [2]".
    const value = rest.match(/^ [^\s=]+(?:=| \[)([^\s\]]+)/)?.[1];
    const variable = entry.match(/Env: ?(\w+)/)?.[1];
    flags[flag] = { short, variable, default: describeDefault(flag, value) };
  }
  return flags;
}

export async function observeFlags(place) {
  const help = await output(place, '--help');
  const answers = { offstage: flagsIn(help) };
  for (const [, command] of help
    .slice(help.search(/^subcommands/im))
    .matchAll(/^ {2}(\w+) {2}/gm)) {
    answers[command] = flagsIn(await output(place, command, '--help'));
  }
  return answers;
}

// commands.json lists them, each {args, env, input}. Returns {status, stdout, stderr, files} for each,
// the files being those under out/, which is emptied between them.
async function runCommands(place) {
  const results = {};
  const out = join(place.folder, 'out');
  for (const [name, listed] of Object.entries(readJson(place.folder, 'commands.json'))) {
    const result = await run(place, listed.args.split(' '), listed);
    const files = filesUnder(out).map((file) => [file, read(out, file)]);
    results[name] = { ...result, files, listed };
    rmSync(out, { recursive: true, force: true });
  }
  return results;
}

export async function observeCommands(place, filesFolder) {
  const answers = {};
  for (const [name, result] of Object.entries(await runCommands(place))) {
    const { status, stdout, stderr, files, listed } = result;
    answers[name] = {
      status,
      stdout: listed.exact ? stdout.toString() : describeFile(stdout),
      problems: stderr.match(/\b(error|warning) [a-z_]+( at \/[^:\s]*)?(?=:)/g) ?? [],
      files: files.map(([file, bytes]) => ({ [file]: describeFile(bytes) })),
    };
    for (const [file, bytes] of listed.keep ? files : []) write(join(filesFolder, file), bytes);
  }
  return answers;
}
