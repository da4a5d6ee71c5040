// Takes out of a tree what the manual lists as laid out differently from CSS. There is a function
// for each difference.

const LONGEST_WORD = 1.8; // In ems: three letters of Noto Sans Mono.
const HEIGHTS = ['height', 'minHeight', 'maxHeight'];

const isPercent = (value) => typeof value === 'string' && value.endsWith('%');
const isGrid = (node) => Boolean(node.layout?.columns ?? node.layout?.rows);
const isColumn = (node) => !isGrid(node) && Boolean(node.layout?.direction?.startsWith('column'));
const hasRatio = (node) => Boolean(node.aspectRatio ?? node.src);
const anyIn = (node, has) => has(node) || (node.children ?? []).some((child) => anyIn(child, has));

// Whether its content can be narrower than it wants, or a minimum of its own stands in for that.
function givesWay(node) {
  const given = [node.text, node.basis, node.minWidth, node.minHeight, node.layout?.wrap];
  const lengths = ['width', 'maxWidth', ...HEIGHTS].map((key) => node[key]);
  return (
    given.some((it) => it !== undefined) ||
    lengths.some(isPercent) ||
    isGrid(node) ||
    hasRatio(node)
  );
}

// With no `shrink` in a line, text gives way before a size that was given, and an image does not.
function textGoesFirst(node) {
  if (!node.children?.some((child) => anyIn(child, givesWay))) return;
  for (const child of node.children) child.shrink ??= 1;
}

// A word breaks where CSS would overflow.
function wordsBreak(node) {
  if (node.text) node.minWidth = Math.round(LONGEST_WORD * node.size);
}

// A column that wraps takes its width from a height that is given, and its children do not widen
// to their line unless they stretch.
function columnsWrapOnce(node) {
  if (!isColumn(node) || !node.layout.wrap) return;
  if (typeof node.height !== 'number') node.height = 120;
  Object.assign(node, { shrink: 0, grow: undefined, basis: undefined });
  for (const child of node.children) if (anyIn(child, givesWay) || child.layout) child.width ??= 70;
}

// A height that was found from the content changes no width outside the box that has the ratio.
function ratiosGoOneWay(node) {
  const children = node.children?.filter((child) => anyIn(child, hasRatio)) ?? [];
  if (children.length === 0) return;
  if (typeof node.height !== 'number' || node.grow || node.basis !== undefined) {
    for (const child of children)
      for (const key of HEIGHTS) if (isPercent(child[key])) delete child[key];
  }
  if (isColumn(node)) {
    for (const child of children) if (child.layout && !child.aspectRatio) child.width ??= 110;
  }
  if (isGrid(node)) {
    node.layout.columns = node.layout.columns?.length ?? node.layout.columns ?? 2;
    node.layout.direction = undefined;
    if (typeof node.width !== 'number') node.width = 150;
    for (const child of node.children) delete child.span;
  }
}

// Content that overflows a ratio makes the box taller, and never wider than it was given.
function contentHoldsAgainstRatios(node) {
  if (node.width !== undefined && node.height !== undefined) delete node.aspectRatio;
  if (!node.aspectRatio || !(node.text ?? node.layout)) return;
  node.minWidth ??= 0;
  node.minHeight ??= 0;
}

// A baseline is found before percentages of a flexed or a grid's height have their values.
function baselinesComeFirst(node) {
  const dropPercentages = (inner) => {
    for (const key of [...HEIGHTS, 'basis']) if (isPercent(inner[key])) delete inner[key];
    inner.children?.forEach(dropPercentages);
  };
  for (const child of node.children ?? []) {
    if ((child.alignSelf ?? node.layout.align) === 'baseline')
      child.children?.forEach(dropPercentages);
  }
}

// A height that is given counts as known, whatever the basis.
function givenHeightsAreKnown(node) {
  if (!isColumn(node)) return;
  for (const child of node.children)
    if (child.layout && isPercent(child.basis)) delete child.height;
}

export function withoutDifferences(node) {
  node.children?.forEach(withoutDifferences);
  for (const remove of [
    wordsBreak,
    columnsWrapOnce,
    ratiosGoOneWay,
    baselinesComeFirst,
    givenHeightsAreKnown,
    textGoesFirst,
  ])
    remove(node);
  [node, ...(node.children ?? [])].forEach(contentHoldsAgainstRatios);
  return node;
}
