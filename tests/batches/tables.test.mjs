import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { tempFolder } from '../harness/files.mjs';
import { runOffstage } from '../harness/offstage.mjs';

// Every value shows in the picture.
const TEMPLATE = {
  params: {
    fullName: 'string',
    price: 'number',
    sale: { type: 'boolean', default: false },
    tint: { type: 'color', default: 'white' },
    tags: { type: 'list', default: [] },
  },
  width: 240,
  height: 80,
  background: '{{tint}}',
  draw: [
    { type: 'text', size: 12, text: '[{{fullName}}] {{price}} {{sale}}' },
    { type: 'text', size: 12, y: 60, each: 'tags', text: '{{index}}      {{item}}' },
  ],
};
const ROWS = [
  { fullName: 'Zoë, "Z"; €', price: 1234.5, sale: true, tint: '#fc0', tags: ['a', 'b'] },
  { fullName: 'two\nlines', price: -0.25, tags: ['one'] },
  { fullName: '', price: 1234 },
];
const CSV = `fullName,price,sale,tint,tags
"Zoë, ""Z""; €",1234.5,true,#fc0,"[""a"", ""b""]"
"two
lines",-0.25,,,one
,1234,,,
`;
const GERMAN = `\uFEFFsep=;
Preise, März;;;;
;;;;
Full Name;PRICE ;Sale;Tint;Tags;Tags;;
"Zoë, ""Z""; €";1.234,50;WAHR; #fc0 ;a;b;;
;;;;;;;
"two
lines";\u22120,25;FALSCH;;;one;;

;1.234;;;;;;`;
const TSV = `full_name\tprice\tsale\ttint\ttags\ttags
Zoë, "Z"; €\t1,234.5\tTRUE\t#fc0\ta\tb
"two
lines"\t-2.5E-01\tFALSE\t\tone
\t1,234\t0`;
const TYPED = `fullName, price, sale, tint, tags, tags
"Zoë, ""Z""; €", 1 234.5, yes, #fc0, a, b
fullName, price, sale, tint, tags, tags
"two\nlines" , -.25, no, , one
, +1234`;

const crlf = (text) => text.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

function renderer(t, template = TEMPLATE) {
  const folder = tempFolder(t);
  const card = folder.write('card.json', template);
  let runs = 0;
  return (data, ...flags) => {
    const out = `out-${++runs}/`;
    const args = [card, '--data', folder.write('rows', data), '-o', folder.path(out), ...flags];
    const { status, stderr } = runOffstage('render', ...args);
    const names = existsSync(folder.path(out)) ? readdirSync(folder.path(out)).sort() : [];
    return { status, stderr, files: names.map((name) => [name, folder.read(out + name)]) };
  };
}

test('each layout gives the files of JSON Lines', async (t) => {
  const render = renderer(t);
  const expected = render(jsonLines(ROWS));
  assert.deepEqual([expected.status, expected.files.length], [0, 3]);
  const extra = ROWS.map((row) => ({ id: 7, ...row }));
  for (const [name, data, ...flags] of [
    ['CSV', CSV],
    ['CSV with CR alone', CSV.replaceAll('\n', '\r')],
    ['a German sheet', crlf(GERMAN)],
    ['TSV in UTF-16', utf16(crlf(TSV))],
    ['CSV in big-endian UTF-16', utf16(CSV).swap16()],
    ['CSV that was typed', TYPED],
    ['an array', JSON.stringify(ROWS, null, 2)],
    ['an array with extra keys', utf16(JSON.stringify(extra)), '--ignore-extra'],
    ['lines with extra keys', jsonLines(extra), '--ignore-extra'],
    ['extra columns', CSV.replace(/^(?!lines|$)/gm, '7,').replace('7,', 'id,'), '--ignore-extra'],
  ]) {
    await t.test(name, () => assert.deepEqual(render(data, ...flags), expected));
  }
});

test('a number with two readings follows the file or the flag, or is refused', (t) => {
  const render = renderer(t, { params: { n: 'number', s: 'string' }, width: '{{n}}', height: 1 });
  const widthOf = ({ files }) => files[0][1].readUInt32BE(16);
  assert.equal(widthOf(render('n,s\n2.000,')), 2);
  assert.equal(widthOf(render('n;s\n2,000;')), 2);
  assert.equal(widthOf(render('n;s\n2.000;\n3,0;')), 2000);
  assert.equal(widthOf(render('n,s\n"2,000",', '--decimal-mark', 'point')), 2000);
  assert.equal(widthOf(render('n,s\n"2,000",', '--decimal-mark', 'comma')), 2);
  for (const data of ['n,s\n"2,000",', 'n;s\n2.000;', 'n\ts\n2.000\t']) {
    assert.match(render(data).stderr, /line 2: .*which may be 2(000)? or 2(000)?; give --decimal-mark/);
  }
});

test('a mistake in the whole file is named once', (t) => {
  const render = renderer(t);
  for (const [data, cause] of [
    ['fullName,prise\na,1', /line 1 has a column that is no param.*--ignore-extra.*mean "price"/],
    ['fullName\na', /no column for the param "price"/],
    ['fullName,price,Price\na,1,2', /two columns for "price"/],
    ['Ann,1\nBob,2', /names no param/],
    ['fullName,price\na,1\n"b,2\nc,3', /Line 3 has a cell that starts with a quote/],
    [Buffer.from('fullName,price\r\na,1\r\nZoë,2', 'latin1'), /not UTF-8 on line 3; save it as CSV/],
    [Buffer.from('fullName,price\na,1', 'utf16le'), /UTF-16 with no byte order mark/],
    ['PK\x03\x04', /is a workbook/],
    ['[{"price": 1},\n{]', /invalid_json.*line 2/],
  ]) {
    const { status, stderr, files } = render(data);
    assert.match(stderr, cause);
    assert.deepEqual([status, stderr.split('\n').length, files], [2, 2, []]);
  }
});

test('a bad row is named by its line, and the others render', (t) => {
  const render = renderer(t);
  const { status, stderr, files } = render('price,fullName\n1,"a\nb"\n\n5%,c\n2,d, e\n3\n4,f');
  assert.equal(status, 2);
  assert.match(stderr, /line 5: error wrong_type at \/params\/price.*5%/);
  assert.match(stderr, /line 6: error unknown_key: Cell 3 holds " e"/);
  assert.match(stderr, /line 7: error missing_key at \/params\/fullName/);
  assert.deepEqual(files.map(([name]) => name), ['card-0001.png', 'card-0005.png']);
  assert.match(render([ROWS[0], 7]).stderr, /item 2: error wrong_type/);
  assert.equal(render(`[1]\n${jsonLines(ROWS)}`).files.length, 3);
  assert.equal(render(`oops, a line\n${jsonLines(ROWS)}`).files.length, 3);
});

test('--param fills an empty cell and a missing column', (t) => {
  const render = renderer(t);
  const expected = render('{"fullName": "Ann", "price": 2, "sale": true}');
  assert.deepEqual([expected.status, expected.files.length], [0, 1]);
  assert.deepEqual(render('fullName,sale\n,1', '--param', 'price=2', '--param', 'fullName=Ann'), expected);
});
