// @ts-check
// Builds the page from the embedded report. Users' text only ever becomes text nodes.
export {};

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {x: number, y: number, pixels: number, ids: string[]}} Region
 * @typedef {{match: boolean, differentPixels: number, expected: Size, actual: Size,
 *   regions: Region[], causes: {detail: string}[]}} Diff
 * @typedef {'expected' | 'actual' | 'diff'} Side
 * @typedef {{diff: Diff | null, stats: Record<string, any>, pictures?: Record<Side, string>}} Frame
 * @typedef {'failed' | 'broken' | 'updated' | 'passed'} Status
 * @typedef {{name: string, status: Status, seconds: number, problems: {message: string}[],
 *   notes: string[], frames: Frame[]}} Test
 * @typedef {Record<Status, number> & {release: string, seconds: number, unusedGoldens: string[],
 *   tests: Test[]}} Results
 */

/** @type {Status[]} */
const STATUSES = ['failed', 'broken', 'updated', 'passed'];
const COUNTS = ['nodes', 'culled', 'commands', 'drawCalls', 'vertices', 'triangles', 'textures', 'passes'];
const LEGEND = {
  different: '#f00',
  tolerated: '#ffd600',
  ignored: '#c8deff',
  gained: '#82e696',
  lost: '#dca0ff',
};
const MOST_LABELS = 12;
const MOST_PROBLEMS = 6;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
/** @param {string} name */
const chosen = (name) => find(`[name=${name}]:checked`).value;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} className @param {(Node | string)[]} items */
const list = (className, items) => make('ul', className, ...items.map((item) => make('li', '', item)));

/** The pictures of one frame, in the chosen view and zoom. Its panes scroll together. */
class Viewer {
  /** @param {Record<Side, string>} pictures @param {Diff | null} diff */
  constructor(pictures, diff) {
    this.pictures = pictures;
    this.diff = pictures.expected ? diff : null;
    this.element = make('div', 'panes');
    this.center = { x: 0.5, y: 0.5 };
    /** @type {Size} */
    this.size = {
      width: Math.max(diff?.expected.width ?? 1, diff?.actual.width ?? 1),
      height: Math.max(diff?.expected.height ?? 1, diff?.actual.height ?? 1),
    };
    this.element.addEventListener('restyle', () => this.build());
    new ResizeObserver(() => this.zoom()).observe(this.element);
    this.build();
  }

  build() {
    const view = chosen('view');
    const single = (/** @type {Side} */ side) => this.pane(side, [side], [this.image(side)]);
    const stacked = (/** @type {(Node | string)[]} */ ...caption) =>
      this.pane(view, caption, [this.image('expected'), make('div', 'sheet', this.image('actual'))]);
    /** @type {Record<string, () => HTMLElement[]>} */
    const views = {
      side: () => [single('expected'), single('actual'), single('diff')],
      slider: () => [this.withSlider(stacked('expected ◂ ▸ actual'))],
      blink: () => [stacked(make('span', 'first', 'expected '), make('span', 'second', 'actual'))],
      diff: () => [single('diff')],
    };
    this.element.replaceChildren(...(this.diff ? views[view]() : [single('actual')]));
    this.zoom();
  }

  /** @param {Side} side */
  image(side) {
    const image = Object.assign(make('img', ''), { src: this.pictures[side], alt: side, draggable: false });
    const size = side === 'diff' ? this.size : this.diff?.[side];
    image.style.width = `${(100 * (size ?? this.size).width) / this.size.width}%`;
    if (!size) {
      image.onload = () => {
        this.size = { width: image.naturalWidth, height: image.naturalHeight };
        this.zoom();
      };
    }
    return image;
  }

  /** @param {Region} region @param {number} index */
  outline({ x, y, width, height, ids }, index) {
    const box = make('div', 'outline', ids.length && index < MOST_LABELS ? make('span', '', ids[0]) : '');
    box.classList.toggle('right', 2 * x + width > 1.2 * this.size.width);
    const across = (/** @type {number} */ length) => `${(100 * length) / this.size.width}%`;
    const down = (/** @type {number} */ length) => `${(100 * length) / this.size.height}%`;
    Object.assign(box.style, { left: across(x), top: down(y), width: across(width), height: down(height) });
    return box;
  }

  /** @param {string} kind @param {(Node | string)[]} caption @param {HTMLElement[]} layers */
  pane(kind, caption, layers) {
    const regions = kind === 'expected' ? [] : (this.diff?.regions ?? []);
    const outlines = regions.map((region, index) => this.outline(region, index));
    const port = make('div', 'port', make('div', 'stage', ...layers, ...outlines));
    port.onscroll = () => {
      const middle = (/** @type {number} */ start, /** @type {number} */ seen, /** @type {number} */ all) =>
        (start + seen / 2) / all;
      this.center = {
        x: middle(port.scrollLeft, port.clientWidth, port.scrollWidth),
        y: middle(port.scrollTop, port.clientHeight, port.scrollHeight),
      };
      this.scroll(port);
    };
    const pane = make('figure', kind, make('figcaption', '', ...caption), port);
    if (kind === 'diff') pane.append(legend());
    return pane;
  }

  /** @param {HTMLElement} pane */
  withSlider(pane) {
    const range = Object.assign(make('input', ''), {
      type: 'range',
      step: '0.1',
      ariaLabel: 'Where actual starts',
    });
    const split = () => pane.style.setProperty('--split', `${range.value}%`);
    const stage = /** @type {HTMLElement} */ (pane.querySelector('.stage'));
    stage.onpointerdown = stage.onpointermove = (event) => {
      if (!event.buttons) return;
      const box = stage.getBoundingClientRect();
      range.valueAsNumber = (100 * (event.clientX - box.left)) / box.width;
      split();
    };
    range.oninput = split;
    split();
    pane.append(range);
    return pane;
  }

  ports() {
    return [...this.element.querySelectorAll('.port')];
  }

  // A picture that fits is enlarged by a whole factor, which keeps its pixels square.
  zoom() {
    const { width, height } = this.size;
    for (const port of this.ports()) {
      const room = Math.min(
        (port.getBoundingClientRect().width - 22) / width,
        (0.68 * innerHeight - 34) / height,
      );
      const scale = Number(chosen('zoom')) || (room < 1 ? room : Math.min(Math.floor(room), 8));
      const stage = /** @type {HTMLElement} */ (port.firstElementChild);
      Object.assign(stage.style, { width: `${width * scale}px`, height: `${height * scale}px` });
      stage.classList.toggle('shrunk', scale < 1);
    }
    this.scroll();
  }

  /** @param {Element} [leader] The pane that the user is scrolling. */
  scroll(leader) {
    for (const port of this.ports().filter((one) => one !== leader)) {
      port.scrollTo(
        Math.round(this.center.x * port.scrollWidth - port.clientWidth / 2),
        Math.round(this.center.y * port.scrollHeight - port.clientHeight / 2),
      );
    }
  }

  /** @param {Region} region */
  lookAt({ x, y, width, height }) {
    const port = this.ports()[0];
    const room = Math.min(port.clientWidth / (width + 16), (0.6 * innerHeight) / (height + 16));
    find(`[name=zoom][value="${[16, 8, 4, 2].find((zoom) => zoom <= room) ?? 1}"]`).click();
    this.center = { x: (x + width / 2) / this.size.width, y: (y + height / 2) / this.size.height };
    this.scroll();
    this.element.scrollIntoView({ block: 'center' });
  }
}

function legend() {
  const keys = Object.entries(LEGEND).map(([meaning, color]) => {
    const swatch = make('i', '');
    swatch.style.background = color;
    return make('span', '', swatch, meaning);
  });
  return make('p', 'legend', ...keys);
}

/** @param {Region} region @param {Viewer} [viewer] */
function regionButton(region, viewer) {
  const [likeliest = '', ...others] = region.ids;
  const place = make('small', '', `${region.width}×${region.height} at ${region.x},${region.y}`);
  const button = make('button', '', place, make('b', '', likeliest), others.join(', '));
  button.disabled = !viewer;
  button.title = viewer ? 'Zoom to this region' : '';
  button.onclick = () => viewer?.lookAt(region);
  return button;
}

/** @param {Frame} frame */
function frameView({ diff, stats, pictures }) {
  const viewer = pictures && new Viewer(pictures, diff);
  const facts = make('div', 'facts');
  const addFact = (/** @type {string} */ title, /** @type {Node} */ content) =>
    facts.append(make('section', '', make('h4', '', title), content));
  if (diff?.causes.length)
    addFact(
      'Why',
      list(
        'causes',
        diff.causes.map((cause) => cause.detail),
      ),
    );
  if (!viewer && diff && !diff.match) {
    const count = diff.differentPixels.toLocaleString('en');
    addFact('Pixels', make('p', '', `${count} differ. The report has no pictures of this frame.`));
  }
  if (diff?.regions.length) {
    addFact(
      'Regions',
      list(
        'regions',
        diff.regions.map((region) => regionButton(region, viewer)),
      ),
    );
  }
  const counts = COUNTS.map((key) =>
    make('div', '', make('dt', '', key), make('dd', '', stats[key].toLocaleString('en'))),
  );
  addFact('Stats', make('dl', 'stats', ...counts));
  return make('div', 'frame', viewer?.element ?? '', facts);
}

/** @param {Test} test */
function framesView({ frames, status }) {
  let shown = make('div', '');
  const buttons = frames.map((frame, index) => {
    const changed = frame.pictures || (status !== 'passed' && frame.diff?.match === false);
    const button = make('button', changed ? 'changed' : '', `${index}`);
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = `${other === button}`;
      shown.replaceWith((shown = frameView(frame)));
    };
    return button;
  });
  const picker = make('section', '', make('h4', '', 'Frame'), make('div', 'frames', ...buttons));
  picker.hidden = frames.length < 2;
  const view = new DocumentFragment();
  view.append(picker, shown);
  const pictured = frames.filter((frame) => frame.pictures);
  const first = pictured.find((frame) => !frame.diff?.match) ?? pictured[0] ?? frames[0];
  buttons[frames.indexOf(first)].click();
  return view;
}

/** @param {Test} test */
function testBody(test) {
  const { problems, notes, frames } = test;
  const messages = problems.slice(0, MOST_PROBLEMS).map((problem) => problem.message);
  if (problems.length > MOST_PROBLEMS) messages.push(`and ${problems.length - MOST_PROBLEMS} more`);
  return make(
    'div',
    'body',
    messages.length ? list('problems', messages) : '',
    notes.length ? list('notes', notes) : '',
    frames.length ? framesView(test) : '',
  );
}

/** A test that passed is filled in when it is opened. @param {Test} test */
function testCard(test) {
  const count = test.notes.length;
  const notes = count ? `${count} ${count === 1 ? 'note' : 'notes'} · ` : '';
  const aside = make('small', '', `${notes}${Math.round(test.seconds * 1000)} ms`);
  const summary = make('summary', '', make('span', 'status', test.status), make('h2', '', test.name), aside);
  const card = make('details', `test ${test.status}`, summary);
  const fill = () => card.open && card.children.length === 1 && card.append(testBody(test));
  card.open = test.status !== 'passed';
  card.ontoggle = fill;
  fill();
  return card;
}

/** @param {Results} report */
function showSummary(report) {
  const [total, bad] = [report.tests.length, report.failed + report.broken];
  const tests = `${total} ${total === 1 ? 'test' : 'tests'}`;
  const verdict = bad ? `${bad} of ${tests} failed` : `${tests}, none failed`;
  document.title = find('#verdict').textContent = total ? verdict : 'No tests were found';
  find('#release').textContent = report.release;
  for (const status of STATUSES.filter((one) => report[one])) {
    find('#shares').appendChild(make('span', status)).style.flex = `${report[status]}`;
    find('#counts').append(make('span', status, make('b', '', `${report[status]}`), ` ${status}`));
  }
  find('#counts').append(make('span', '', `${report.seconds.toFixed(2)} s`));
}

/** @param {Results} report */
function showTests({ tests, unusedGoldens }) {
  const ordered = STATUSES.flatMap((status) => tests.filter((test) => test.status === status));
  const cards = ordered.map((test) => find('main').appendChild(testCard(test)));
  if (unusedGoldens.length) {
    find('main').append(make('section', 'unused', make('h2', '', 'Unused goldens'), list('', unusedGoldens)));
  }
  find('#filter').oninput = () => {
    const wanted = find('#filter').value.toLowerCase();
    cards.forEach((card, i) => (card.hidden = !ordered[i].name.toLowerCase().includes(wanted)));
  };
}

const report = JSON.parse(find('#report').textContent ?? '');
showSummary(report);
showTests(report);
find('#views').onchange = find('#zooms').onchange = () => {
  for (const panes of document.querySelectorAll('.panes')) panes.dispatchEvent(new Event('restyle'));
};
find('#outlines').onchange = () => (document.body.dataset.outlines = `${find('#outlines').checked}`);
document.onkeydown = (event) => {
  if (event.target === find('#filter') || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-4]$/.test(event.key)) find(`#views :nth-child(${event.key}) input`).click();
};
