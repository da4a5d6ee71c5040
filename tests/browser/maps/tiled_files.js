// Saves a RandomMap as Tiled would: a map, tilesets in a folder beside its own, and a template.
const isPlain = (value) => typeof value !== 'object';
const IN_CHILDREN = ['type', 'image', 'imagewidth', 'imageheight', 'transparentcolor', 'encoding', 'compression', 'data'];

function element(name, fields, content = '') {
  const attributes = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '' && isPlain(value));
  const text = attributes.map(([key, value]) => ` ${key}="${typeof value === 'boolean' ? Number(value) : value}"`);
  return `<${name}${text.join('')}>${content}</${name}>\n`;
}

function cellsXml({ data }, asElements) {
  if (isPlain(data)) return `\n   ${data}\n  `;
  return asElements ? data.map((gid) => element('tile', { gid: gid || undefined })).join('') : `\n${data.join(',\n')}\n`;
}

function dataXml(layer, asElements) {
  const chunks = layer.chunks?.map((chunk) => element('chunk', { ...chunk, data: undefined }, cellsXml(chunk, asElements)));
  const encoding = layer.encoding ?? (asElements ? undefined : 'csv');
  return element('data', { encoding, compression: layer.compression }, chunks?.join('') ?? cellsXml(layer, asElements));
}

function xmlOf(name, object, asElements) {
  const each = (list, nameOf) => (list ?? []).map((item) => xmlOf(nameOf(item), item, asElements)).join('');
  const content = [
    ...['tileoffset', 'tileset', 'object'].map((key) => each(object[key] && [object[key]], () => key)),
    object.image && element('image', { source: object.image, trans: object.transparentcolor?.slice(1) }),
    object.animation && element('animation', {}, each(object.animation, () => 'frame')),
    each(object.tilesets, () => 'tileset'),
    each(object.tiles, () => 'tile'),
    each(object.objects, () => 'object'),
    each(object.layers, ({ type }) => (type === 'tilelayer' ? 'layer' : type)),
    name === 'layer' && dataXml(object, asElements),
  ];
  const fields = Object.entries(object).filter(([key]) => !IN_CHILDREN.includes(key));
  return element(name, Object.fromEntries(fields), content.filter(Boolean).join(''));
}

// Returns {src, forTiled, files}.
export function filesOf(random) {
  const { syntax } = random;
  const files = { ...random.files };
  const [map, tileset, template] = syntax === 'xml' ? ['tmx', 'tsx', 'tx'] : ['tmj', 'tsj', 'tj'];
  const save = (name, type, object) => {
    const text = syntax === 'xml' ? `<?xml version="1.0" encoding="UTF-8"?>\n${xmlOf(type, object, random.encoding === 'xml')}` : JSON.stringify({ type, ...object }, null, 1);
    files[name] = text.replaceAll('things/crate', `things/crate.${template}`);
    return name;
  };
  const [embedded, ...others] = random.map.tilesets;
  const external = others.map(({ firstgid, ...fields }) => ({ firstgid, source: `../${save(`tilesets/${fields.name}.${tileset}`, 'tileset', fields)}` }));
  const { tilewidth: width, tileheight: height } = others[0];
  save(`things/crate.${template}`, 'template', { tileset: { ...external[0], firstgid: 1 }, object: { gid: 2 ** 31 + 4, width, height } });
  const whole = { ...random.map, tilesets: [embedded, ...external] };
  const detach = (_, value) => (value?.template ? { gid: 2 ** 31 + external[0].firstgid + 3, width, height, ...value, template: undefined } : value);
  const src = save(`maps/level.${map}`, 'map', whole);
  // tmxrasterizer 1.8 reads no templates, so it gets their objects written out.
  const forTiled = save(`maps/detached.${map}`, 'map', JSON.parse(JSON.stringify(whole, detach)));
  return { src, forTiled, files };
}
