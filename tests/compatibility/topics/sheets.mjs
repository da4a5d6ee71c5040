// Sprite sheets: the files of each job and pack, and what their atlases say.
import { basename, join } from 'node:path';
import { isObject, mapValues, shapeOf } from '../harness/describe.mjs';
import { output } from '../harness/program.mjs';
import { filesUnder, read, readJson } from '../harness/releases.mjs';

// Room for the largest sprite of any listed sheet.
const CELL = 40;

// A better packer may put frames elsewhere, on pages of another size.
function withoutPlaces(value, key) {
  if (key === 'frame' && value.w) return { ...value, x: 'number', y: 'number' };
  if (key === 'size' || key === 'rotated') return shapeOf(value);
  if (Array.isArray(value)) return value.map((item) => withoutPlaces(item));
  return isObject(value) ? mapValues(value, withoutPlaces) : value;
}

function textWithoutPlaces(text) {
  return text
    .replace(/\{\{\d+, ?\d+\}(?=, ?\{)/g, '{{X,Y}')
    .replace(/(<key>size<\/key>\s*<string>)[^<]*/g, '$1W,H')
    .replace(/(bounds: ?)\d+, ?\d+/g, '$1X,Y')
    .replace(/^(size:).*/gm, '$1W,H')
    .replace(/(textureRotated<\/key>)\s*<\w+ ?\/>/g, '$1')
    .replace(/^ *rotate:.*\n/gm, '')
    .replace(/(url\("[^"]*"\)) \S+ \S+ \/ \S+ \S+/g, '$1 X Y / W H');
}

// Of a text file, every line has to stay.
export function describeAtlas(file, bytes, fixedLayout) {
  const text = bytes.toString();
  if (file.endsWith('.json'))
    return fixedLayout ? JSON.parse(text) : withoutPlaces(JSON.parse(text));
  const lines = (fixedLayout ? text : textWithoutPlaces(text)).split('\n');
  return { inThisOrder: lines.map((line) => line.trim()) };
}

// sheets.json lists commands, each {args, prefix, fixedLayout}, the last if no other layout is right.
// Each writes into a folder of its name.
export async function makeSheets(place, into) {
  const sheets = Object.entries(readJson(place.folder, 'sheets.json'));
  for (const [name, { args, prefix = '' }] of sheets) {
    await output(place, ...args.split(' '), '-o', `${join(into, name)}/${prefix}`);
  }
  return sheets;
}

// A document that shows every frame, read through each kind of atlas that offstage reads.
export function documentOfFrames(folder, sheet) {
  const files = filesUnder(join(folder, sheet));
  const draw = [];
  let rows = 0;
  for (const pixi of files.filter((file) => /(?<!\.phaser)\.json$/.test(file))) {
    const frames = Object.keys(JSON.parse(read(folder, sheet, pixi)).frames);
    const stem = basename(pixi, '.json');
    const atlases = ['.json', '.phaser.json', '.plist', '.atlas'].map((ending) => stem + ending);
    for (const atlas of atlases.filter((file) => files.includes(file))) {
      const y = CELL * rows++;
      const src = join(sheet, atlas);
      draw.push(
        ...frames.map((frame, index) => ({ type: 'image', src, frame, x: CELL * index, y })),
      );
    }
  }
  const width = Math.max(...draw.map(({ x }) => x)) + CELL;
  return { width, height: CELL * rows, background: 'white', draw };
}
