// Seeded random trees of rows, columns and grids. Each tree draws on a few of the features.

const FEATURES = [
  ...['grow', 'shrink', 'basis', 'margin', 'autoMargin', 'align', 'justify', 'reverse', 'baseline'],
  ...['wrap', 'grid', 'span', 'percent', 'min', 'max', 'ratio', 'inset', 'border', 'text', 'image'],
];

export const IMAGE_SIZES = ['40x20', '30x45', '160x90'];
const TEXT_SIZES = [10, 15, 25]; // Chromium rounds their baselines by little.

function randomSource(seed) {
  const next = () => {
    seed = (seed + 0x9e3779b9) | 0;
    let bits = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    between,
    chance: (odds) => next() < odds,
    pick: (...choices) => choices[between(0, choices.length - 1)],
    some: (least, most, make) => Array.from({ length: between(least, most) }, make),
  };
}

export function randomTree(seed) {
  const { between, chance, pick, some } = randomSource(Math.imul(seed, 2654435761));
  const share = pick(0.2, 0.35, 0.6);
  const features = FEATURES.filter(() => chance(share));
  const uses = (feature, odds) => features.includes(feature) && chance(odds);
  let count = 0;

  const length = (most) => (uses('percent', 0.35) ? `${between(2, 22) * 5}%` : between(4, most));
  const sides = (side) =>
    pick(
      side,
      () => some(2, 2, side),
      () => some(4, 4, side),
    )();
  const align = () =>
    uses('baseline', 0.5) ? 'baseline' : pick('start', 'center', 'end', 'stretch');
  const track = () =>
    pick(between(10, 90), `${between(2, 8) * 5}%`, 'auto', 'auto', '1fr', `${pick(0.5, 2, 3)}fr`);
  const tracks = () => (chance(0.3) ? between(1, 4) : some(1, 4, track));

  function randomLayout() {
    const layout = {};
    const isGrid = uses('grid', 0.6);
    if (isGrid && chance(0.9)) layout.columns = tracks();
    if (isGrid && (!layout.columns || chance(0.4))) layout.rows = tracks();
    if (chance(isGrid ? 0.15 : 0.45)) layout.direction = 'column';
    if (!isGrid && uses('reverse', 0.4)) layout.direction = `${layout.direction ?? 'row'}-reverse`;
    if (!isGrid && uses('wrap', 0.4)) layout.wrap = true;
    if (uses('align', 0.7) || uses('baseline', 0.5)) layout.align = align();
    if (uses('justify', 0.7)) {
      layout.justify = pick(
        'start',
        'center',
        'end',
        'space-between',
        'space-around',
        'space-evenly',
      );
    }
    if (chance(0.5)) layout.gap = pick(between(1, 12), [between(0, 12), between(0, 12)]);
    if (chance(0.5)) layout.padding = sides(() => between(0, 10));
    return layout;
  }

  function addSize(node, most, odds) {
    for (const side of ['Width', 'Height']) {
      if (chance(odds)) node[side.toLowerCase()] = length(most);
      if (uses('min', 0.2)) node[`min${side}`] = pick(0, length(most));
      if (uses('max', 0.2)) node[`max${side}`] = length(most);
    }
    if (uses('ratio', 0.3)) node.aspectRatio = pick(0.5, 1, 1.5, 2, 3);
  }

  function addPlace(node) {
    if (uses('grow', 0.4)) node.grow = pick(0.25, 1, 1, 2, 3);
    if (uses('shrink', 0.4)) node.shrink = pick(0, 0, 0.25, 1, 2, 3);
    if (uses('basis', 0.4)) node.basis = pick(0, 'auto', length(120), length(120));
    if (uses('margin', 0.4) || uses('autoMargin', 0.25)) {
      node.margin = sides(() => (uses('autoMargin', 0.4) ? 'auto' : between(-6, 14)));
    }
    if (uses('align', 0.2) || uses('baseline', 0.1)) node.alignSelf = align();
    if (uses('span', 0.35)) node.span = pick(between(1, 3), [between(1, 3), between(1, 3)]);
    if (uses('inset', 0.25)) {
      const edges = ['top', 'right', 'bottom', 'left'].filter(() => chance(0.5));
      const offset = () => (uses('percent', 0.3) ? `${between(-2, 8) * 5}%` : between(-10, 30));
      node.inset = Object.fromEntries(edges.map((edge) => [edge, offset()]));
    }
  }

  function randomNode(depth) {
    const node = { id: `n${count++}`, type: 'rect' };
    const isParent = depth === 0 || chance([0, 0.45, 0.25, 0][depth]);
    if (!isParent && uses('text', 0.5)) {
      const text = some(1, 6, () => 'x'.repeat(between(1, 3))).join(' ');
      const size = pick(...TEXT_SIZES);
      Object.assign(node, { type: 'text', text, size });
      addSize(node, 160, 0.15);
    } else if (!isParent && uses('image', 0.4)) {
      Object.assign(node, { type: 'image', src: pick(...IMAGE_SIZES) });
      addSize(node, 100, 0.25);
    } else {
      addSize(node, [420, 200, 100, 60][depth], isParent && depth > 0 ? 0.3 : 0.7);
    }
    if (node.type !== 'text' && uses('border', 0.4))
      node.border = { width: sides(() => between(0, 6)) };
    if (depth > 0) addPlace(node);
    if (!isParent) return node;
    node.layout = randomLayout();
    node.children = some(1, depth === 0 ? 6 : 4, () => randomNode(depth + 1));
    return node;
  }

  return randomNode(0);
}
