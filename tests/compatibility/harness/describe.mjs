// Reduces what the program wrote to the part that a release promises.

export const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

export function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, item]) => [key, change(item, key)]));
}

// The keys and types of a value. Of an array, only the first item counts.
export function shapeOf(value) {
  if (value === null) return 'null';
  if (Array.isArray(value)) return value.slice(0, 1).map(shapeOf);
  return typeof value === 'object' ? mapValues(value, shapeOf) : typeof value;
}

// Wording, times, and what depends on the machine or on how a frame is drawn.
const UNSTABLE_KEYS = new Set([
  ...['title', 'detail', 'message', 'release', 'device', 'modified', 'seconds', 'image'],
  ...['culled', 'commands', 'drawCalls', 'vertices', 'triangles', 'textures', 'passes'],
  ...['queues', 'ms', 'batch', 'bounds', 'workers'],
]);

export function describeJson(value, key) {
  if (UNSTABLE_KEYS.has(key)) return shapeOf(value);
  if (key === 'version' && typeof value === 'string') return shapeOf(value);
  if (key === 'batchBreaks') return typeof value;
  if (key === 'notes' || key === 'details') return Array.isArray(value);
  if (key === 'limits') return mapValues(value, (limit) => ({ atLeast: limit }));
  if (key === 'causes') {
    return { atLeastThese: value.map(({ kind, name }) => `${kind} ${name ?? ''}`.trim()) };
  }
  if (Array.isArray(value)) return value.map((item) => describeJson(item));
  return isObject(value) ? mapValues(value, describeJson) : value;
}

// PNG and WebP files are both lists of chunks, with the length and the name in opposite orders.
function pngChunks(bytes) {
  const chunks = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    chunks.push({ name: bytes.toString('latin1', at + 4, at + 8), data: bytes.subarray(at + 8) });
  }
  return chunks;
}

function webpChunks(bytes) {
  const chunks = [];
  for (let at = 12; at < bytes.length; at += 8 + 2 * Math.ceil(bytes.readUInt32LE(at + 4) / 2)) {
    chunks.push({ name: bytes.toString('latin1', at, at + 4), data: bytes.subarray(at + 8) });
  }
  return chunks;
}

const named = (chunks, wanted) => chunks.filter(({ name }) => name === wanted);

export function receiptOf(png) {
  const { data } = named(pngChunks(png), 'tEXt')[0];
  const length = png.readUInt32BE(data.byteOffset - png.byteOffset - 8);
  return JSON.parse(data.subarray('offstage\0'.length, length));
}

function describePng(bytes) {
  const chunks = pngChunks(bytes);
  return {
    format: 'png',
    size: `${bytes.readUInt32BE(16)}x${bytes.readUInt32BE(20)}`,
    palette: named(chunks, 'PLTE').length > 0,
    delays: named(chunks, 'fcTL').map(({ data }) => data.readUInt16BE(20) / data.readUInt16BE(22)),
  };
}

function describeWebp(bytes) {
  return {
    format: 'webp',
    lossless: bytes.includes('VP8L'),
    delays: named(webpChunks(bytes), 'ANMF').map(({ data }) => data.readUIntLE(12, 3) / 1000),
  };
}

// The first step of the first quantisation table stands for the quality.
function describeJpeg(bytes) {
  return { format: 'jpg', step: bytes[bytes.indexOf('ffdb', 0, 'hex') + 5] };
}

// Undefined for anything but an image.
export function describeImage(bytes) {
  if (bytes.toString('latin1', 1, 4) === 'PNG') return describePng(bytes);
  if (bytes.toString('latin1', 8, 12) === 'WEBP') return describeWebp(bytes);
  if (bytes.toString('hex', 0, 2) === 'ffd8') return describeJpeg(bytes);
  return undefined;
}

// The files of a zip that stores them uncompressed, by name.
function unzip(bytes) {
  const files = {};
  for (let at = 0; bytes.toString('hex', at, at + 4) === '504b0304';) {
    const nameEnd = at + 30 + bytes.readUInt16LE(at + 26);
    const start = nameEnd + bytes.readUInt16LE(at + 28);
    const end = start + bytes.readUInt32LE(at + 18);
    files[bytes.toString('utf8', at + 30, nameEnd)] = bytes.subarray(start, end);
    at = end;
  }
  return files;
}

// Each element with its attributes' names.
function describeXml(text) {
  const names = [...text.matchAll(/<(\w+)([^>]*)>/g)].flatMap(([, element, attributes]) => [
    element,
    ...[...attributes.matchAll(/(\w+)="[^"]*"/g)].map(([, name]) => `${element} ${name}`),
  ]);
  return { atLeastThese: [...new Set(names)] };
}

// Told by content. A file of any other kind is only known to be there.
export function describeFile(bytes) {
  const text = bytes.toString();
  if (text.startsWith('PK')) return { zip: mapValues(unzip(bytes), describeFile) };
  if (text.startsWith('<?xml')) return { xml: describeXml(text) };
  // This also reads JSON Lines.
  if (/^[[{]/.test(text))
    return {
      json: describeJson(text.split(/(?<=\})\n(?=\{)/).map((record) => JSON.parse(record))),
    };
  return describeImage(bytes) ?? (bytes.length > 0 ? 'not empty' : 'empty');
}
