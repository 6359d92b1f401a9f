// JUnit and BCF, read back by a strict XML parser. The content models below restate the published schemas: JUnit.xsd
// for Ant's JUnit task, and buildingSMART's version.xsd, markup.xsd and visinfo.xsd of BCF 2.1.
import { strFromU8, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { check, toBCF, toJUnit } from '../../build/check/index.js';
import { pin, plate } from './models.ts';

const GUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const [ANY, INTEGER, DECIMAL, SECOND] = [/./, /^\d+$/, /^-?[\d.]+(e[-+]?\d+)?$/, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/];
const XYZ = ['X Y Z '];

/** Each element's children as a pattern, and the patterns of its attributes. Those that end in `?` may be left out. */
const SCHEMA = {
  testsuites: ['(testsuite )*'],
  testsuite: [
    'properties (testcase )*system-out system-err ',
    {
      name: ANY,
      package: ANY,
      id: INTEGER,
      hostname: ANY,
      timestamp: RegExp(`${SECOND.source}$`),
      tests: INTEGER,
      failures: INTEGER,
      errors: INTEGER,
      time: DECIMAL,
    },
  ],
  testcase: ['(skipped |error |failure )?', { name: ANY, classname: ANY, time: DECIMAL }],
  failure: ['', { type: ANY, 'message?': ANY }],
  Version: ['(DetailedVersion )?', { VersionId: /^2\.1$/ }],
  Markup: ['(Header )?Topic (Comment )*(Viewpoints )*'],
  Topic: [
    'Title (Priority )?(Index )?(Labels )*CreationDate CreationAuthor (Description )?',
    { Guid: GUID, 'TopicType?': ANY, 'TopicStatus?': ANY },
  ],
  Viewpoints: ['(Viewpoint )?(Snapshot )?(Index )?', { Guid: GUID }],
  VisualizationInfo: ['(Components )?(OrthogonalCamera )?(PerspectiveCamera )?', { Guid: GUID }],
  Components: ['(ViewSetupHints )?(Selection )?Visibility (Coloring )?'],
  Selection: ['(Component )+'],
  Visibility: ['(Exceptions )?', { 'DefaultVisibility?': /^(true|false)$/ }],
  Exceptions: ['(Component )+'],
  Coloring: ['(Color )+'],
  Color: ['(Component )+', { 'Color?': /^[\dA-F]{6}$/ }],
  Component: ['(OriginatingSystem )?(AuthoringToolId )?', { 'IfcGuid?': /^[\w$]{22}$/ }],
  PerspectiveCamera: ['CameraViewPoint CameraDirection CameraUpVector FieldOfView '],
  CameraViewPoint: XYZ,
  CameraDirection: XYZ,
  CameraUpVector: XYZ,
};
const TEXTS = {
  X: DECIMAL,
  Y: DECIMAL,
  Z: DECIMAL,
  Index: INTEGER,
  CreationDate: SECOND,
  FieldOfView: /^(4[5-9]|5\d|60)$/,
};

/** Checks a document against SCHEMA, and returns a way to list its elements by name. */
function validated(xml) {
  const [parser, all, open] = [new SaxesParser(), [], [{ children: [], text: '' }]];
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' };
    for (const list of [open.at(-1).children, all, open]) list.push(element);
  });
  parser.on('text', (text) => (open.at(-1).text += text));
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  for (const { name, attributes, children, text } of all) {
    const [model = '', allowed = {}] = SCHEMA[name] ?? [];
    expect(children.map((child) => `${child.name} `).join(''), name).toMatch(RegExp(`^${model}$`));
    for (const key of new Set([
      ...Object.keys(attributes),
      ...Object.keys(allowed).filter((each) => !each.endsWith('?')),
    ])) {
      expect(attributes[key], `${name} ${key}`).toMatch(allowed[key] ?? allowed[`${key}?`]);
    }
    if (name in TEXTS) expect(text, name).toMatch(TEXTS[name]);
  }
  return (name) => all.filter((element) => element.name === name);
}

const IDS = ['2O2Fr$t4X7Zf8NOew3FLOH', '1hOSvn6df7F8_7GcBWlRGQ'];
const HOSTILE = '<a b="&amp;">]]>\x00\ud800\uffff轴';
const SHOWN = '<a b="&amp;">]]>\\u0000\\ud800\\uffff轴';
const parts = [{ ...plate, id: IDS[0] }, { ...pin(10, 2, 'bolt'), id: IDS[1] }, pin(50, 1, HOSTILE), pin(80, 0)];
const report = await check(parts, { unit: 'mm' });
const accepted = await check(parts, { unit: 'mm', baseline: report });

test('JUnit has a failure for each fault that counts', () => {
  const find = validated(toJUnit(report));
  expect(find('testsuite')[0].attributes).toMatchObject({ tests: '2', failures: '2' });
  expect(find('failure').map(({ attributes }) => attributes.message)).toEqual([
    'plate and bolt: overlap by 2 mm',
    `plate and ${SHOWN}: overlap by 1 mm`,
  ]);
  const passed = validated(toJUnit(accepted));
  expect([passed('testcase').length, passed('failure').length]).toEqual([1, 0]);
});

test('BCF has a topic for each, with its GlobalIds and a camera, in metres, that looks at it', async () => {
  const filesOf = async (given) =>
    Object.entries(unzipSync(await toBCF(given))).filter(([path]) => !path.endsWith('/'));
  const files = await filesOf(report);
  const documents = Object.fromEntries(files.map(([path, bytes]) => [path, validated(strFromU8(bytes))]));
  const topics = files.filter(([path]) => path.endsWith('/markup.bcf')).map(([path]) => path.split('/')[0]);
  expect([topics.length, files.length, 'bcf.version' in documents]).toEqual([2, 5, true]);

  for (const [i, topic] of topics.entries()) {
    const markup = documents[`${topic}/markup.bcf`];
    const view = documents[`${topic}/${markup('Viewpoint')[0].text}`];
    expect(markup('Topic')[0].attributes.Guid).toBe(topic);
    expect(view('VisualizationInfo')[0].attributes.Guid).toBe(markup('Viewpoints')[0].attributes.Guid);
    expect(markup('Title')[0].text).toContain(['bolt', SHOWN][i]);
    expect(view('Selection')[0].children.map(({ attributes }) => attributes.IfcGuid)).toEqual([IDS[0], [IDS[1]][i]]);
    const [eye, direction] = ['CameraViewPoint', 'CameraDirection'].map((name) =>
      view(name)[0].children.map(({ text }) => Number(text)),
    );
    const { pointA, pointB } = report.pairs[i];
    const sight = eye.map((x, axis) => (pointA[axis] + pointB[axis]) / 2000 - x);
    expect(sight.map((x) => x / Math.hypot(...sight))).toEqual(direction.map((x) => expect.closeTo(x, 9)));
  }
  const again = await filesOf(await check(parts.toReversed(), { unit: 'mm' }));
  expect(again.map(([path]) => path)).toContain(`${topics[0]}/markup.bcf`);
  expect((await filesOf(accepted)).map(([path]) => path)).toEqual(['bcf.version']);
  await expect(toBCF({ ...report, unit: null })).rejects.toThrow(/metres/);
});
