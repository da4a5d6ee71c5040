// Writes a tree as the HTML that means the same, by the rules in the manual's page on layout.

const px = (value) => (typeof value === 'number' ? `${value}px` : value);
const list = (value) => [value].flat().map(px).join(' ');
const flexName = (name) => (name === 'start' || name === 'end' ? `flex-${name}` : name);
const isGrid = (layout) => Boolean(layout?.columns ?? layout?.rows);
const tracks = (value) =>
  typeof value === 'number' ? `repeat(${value}, minmax(0, 1fr))` : list(value);

// A column has no baseline to share.
function alignName(name, layout) {
  const isColumn = !isGrid(layout) && layout?.direction?.startsWith('column');
  return flexName(name === 'baseline' && isColumn ? 'start' : name);
}

function layoutStyle(layout) {
  const shared = {
    gap: list(layout.gap ?? 0),
    padding: list(layout.padding ?? 0),
    'justify-content': flexName(layout.justify),
  };
  if (!isGrid(layout)) {
    return {
      ...shared,
      display: 'flex',
      'flex-direction': layout.direction,
      'flex-wrap': layout.wrap && 'wrap',
      'align-items': alignName(layout.align ?? 'start', layout),
    };
  }
  return {
    ...shared,
    display: 'grid',
    'grid-auto-flow': layout.direction,
    'grid-template-columns': layout.columns && tracks(layout.columns),
    'grid-template-rows': layout.rows && tracks(layout.rows),
    'align-items': layout.align,
  };
}

function itemStyle(node, parent) {
  const [columns, rows = 1] = [node.span ?? 1].flat();
  return {
    position: node.inset ? 'absolute' : 'relative',
    ...Object.fromEntries(Object.entries(node.inset ?? {}).map(([edge, to]) => [edge, px(to)])),
    width: px(node.width),
    height: px(node.height),
    'min-width': px(node.minWidth),
    'max-width': px(node.maxWidth),
    'min-height': px(node.minHeight),
    'max-height': px(node.maxHeight),
    'aspect-ratio': node.aspectRatio,
    'flex-grow': node.grow,
    'flex-shrink': node.shrink,
    'flex-basis': px(node.basis),
    margin: list(node.margin ?? 0),
    'align-self': alignName(node.alignSelf, parent?.layout),
    'grid-area': node.inset ? undefined : `span ${rows} / span ${columns}`,
    'border-style': 'solid',
    'border-width': list(node.border?.width ?? 0),
  };
}

// Chromium rounds a line's length up, and would wrap one that fits exactly.
function textStyle({ size }) {
  return { font: `${size}px/${size * 2}px 'Noto Sans Mono'`, 'letter-spacing': '-0.005px' };
}

function marginsAcross(node) {
  const sides = [node.margin ?? 0].flat().map((side) => (side === 'auto' ? 0 : side));
  return Math.max(0, sides[1 % sides.length] + sides[3 % sides.length]);
}

// An image's natural size is no floor, and in a grid it is no wider than its cell.
function imageStyle(node, parent) {
  const style = { 'min-width': px(node.minWidth ?? 0), 'min-height': px(node.minHeight ?? 0) };
  const pinned = (...edges) => edges.every((edge) => node.inset?.[edge] !== undefined);
  if (node.aspectRatio === undefined || node.height === undefined) {
    if (pinned('left', 'right')) style.width = px(node.width) ?? '-webkit-fill-available';
  }
  if (node.aspectRatio === undefined || (node.width === undefined && !pinned('left', 'right'))) {
    const stretches = pinned('top', 'bottom') && (node.alignSelf ?? 'stretch') === 'stretch';
    if (stretches) style.height = px(node.height) ?? '-webkit-fill-available';
  }
  if (!isGrid(parent.layout) || node.inset) return style;
  const ownWidth =
    node.width !== undefined ||
    [node.minWidth, node.maxWidth].some((bound) => typeof bound === 'string');
  return ownWidth
    ? {}
    : { 'max-width': `min(100% - ${marginsAcross(node)}px, ${px(node.maxWidth ?? 9999)})` };
}

// `imageUrls` has a URL for each src.
export function asHtml(node, imageUrls, parent) {
  const style = {
    ...itemStyle(node, parent),
    ...(node.layout && layoutStyle(node.layout)),
    ...(node.type === 'text' && textStyle(node)),
    ...(node.type === 'image' && imageStyle(node, parent)),
    ...(!parent && { position: 'absolute', left: 0, top: 0 }),
  };
  const declarations = Object.entries(style).filter(([, value]) => value !== undefined);
  const attributes = `id="${node.id}" style="${declarations.map((pair) => pair.join(':')).join(';')}"`;
  if (node.type === 'image') return `<img ${attributes} src="${imageUrls[node.src]}">`;
  const children = (node.children ?? []).map((child) => asHtml(child, imageUrls, node));
  return `<div ${attributes}>${node.text ?? children.join('')}</div>`;
}
