// Judges the 'simd' back end on the 3D conformance pairs, in Node and in Chromium. They are kept beside the repository.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { openSite } from './chromium.ts';

const FOLDER = '../shared/conformance';
const MOST_REDONE = 0.02;
const MOST_LOOSE = 0.02;
const CALLS = [
  'distance',
  'intersects',
  'intersects gjk',
  'intersects mpr',
  'penetration',
  'penetration epa',
  'penetration mpr',
];

interface Placed {
  shape: { type: string };
  position: number[];
  rotation: number[];
}

interface Case {
  id: string;
  a: Placed;
  b: Placed;
  expect: { low: number };
}

/** For each call, its columns as plain arrays. */
type Answers = Record<string, Record<string, number[]> & { redone: number }>;

/** Runs as it is in a page, so it uses nothing from outside. */
async function answer({
  shapes,
  pairs,
  poses,
  calls,
}: {
  shapes: Placed['shape'][];
  pairs: number[];
  poses: number[];
  calls: string[];
}): Promise<Answers> {
  const [main, batches] = ['osculate', 'osculate/batch'];
  const [{ shapeFromJSON }, { createBatch }] = [await import(main), await import(batches)];
  const batch = await createBatch({ shapes: shapes.map((shape) => shapeFromJSON(shape)), backend: 'simd' });
  const answers: Answers = {};
  for (const call of calls) {
    const [kind, method] = call.split(' ');
    const { backend, redone, ...columns } = await batch[kind]({ pairs, poses, method });
    answers[call] = { redone };
    for (const name in columns) answers[call][name] = Array.from(columns[name]);
  }
  await batch.close();
  return answers;
}

function requestOf(cases: Case[], calls = CALLS): Parameters<typeof answer>[0] {
  const placed = cases.flatMap(({ a, b }) => [a, b]);
  const shapes = [...new Set(placed.map(({ shape }) => shape))];
  const poses = placed.flatMap(({ position, rotation }) => [...position, ...rotation]);
  return { shapes, pairs: placed.map(({ shape }) => shapes.indexOf(shape)), poses, calls };
}

if (!existsSync(FOLDER)) {
  console.log(`Skipped: there is no ${FOLDER}.`);
  process.exit();
}
const { readFamilies } = await import(pathToFileURL(`${FOLDER}/load.mjs`).href);
const judge = await import(pathToFileURL(`${FOLDER}/judge.mjs`).href);

function* faultsOf(each: Case, answers: Answers, i: number): Generator<string | null> {
  const verdicts = [
    answers.distance.distance[i] <= 0,
    answers.intersects.hits[i] === 1,
    answers.penetration.depth[i] >= 0,
  ];
  if (new Set(verdicts).size > 1) yield 'the calls disagree about contact';
  for (const [call, { hits, distance, depth, error, ...vectors }] of Object.entries(answers)) {
    if (hits) {
      yield judge.judgeIntersects(each, hits[i] === 1);
      continue;
    }
    const [normal, pointA, pointB] = [vectors.normal, vectors.pointA, vectors.pointB].map((list) =>
      list.slice(3 * i, 3 * i + 3),
    );
    const witness = { error: error[i], normal, pointA, pointB };
    if (distance) yield judge.judgeDistance(each, { ...witness, distance: distance[i] });
    else
      yield judge.judgePenetration(each, depth[i] < 0 ? null : { ...witness, depth: depth[i] }, !call.endsWith('mpr'));
  }
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

const imports = { osculate: '/dist/index.js', 'osculate/batch': '/dist/batch/index.js' };
const site = await openSite({
  root: '.',
  files: { '/page.html': `<script type="importmap">${JSON.stringify({ imports })}</script>` },
});
try {
  const page = await site.open('/page.html');
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  let [seen, loose] = [0, 0];
  for (const [family, given] of readFamilies(`${FOLDER}/3d`) as [string, Case[]][]) {
    const cases = given.flatMap((each) => [each, { ...each, a: each.b, b: each.a }]);
    const request = requestOf(cases);
    const answers = await answer(request);
    // Text crosses to the page far faster than objects do. The same bits there need no second judging.
    const inPage = await page.evaluate(
      `(${answer})(JSON.parse(${JSON.stringify(JSON.stringify(request))})).then(JSON.stringify)`,
    );
    if (inPage !== JSON.stringify(answers)) fail(`${family}: Chromium's answers are not Node's.`);
    for (const [i, each] of cases.entries()) {
      const fault = [...faultsOf(each, answers, i)].find(Boolean);
      if (fault) fail(`${each.id}: ${fault}`);
      if (!(answers.distance.error[i] <= judge.tolerances(each).distance)) loose++;
    }
    seen += cases.length;
    const separated = cases.filter(({ expect }) => expect.low > 0);
    const shares = [
      answers.intersects.redone / cases.length,
      (await answer(requestOf(separated, ['distance']))).distance.redone / separated.length,
    ];
    console.log(
      `${family}: ${cases.length} pairs; redone: ${percent(shares[0])} of booleans, ${percent(shares[1])} of separated distances`,
    );
    if (family === 'random' && Math.max(...shares) >= MOST_REDONE) fail(`Over ${percent(MOST_REDONE)} were redone.`);
  }
  if (loose > MOST_LOOSE * seen) fail(`${loose} of ${seen} errors are over the tolerance.`);
} finally {
  await site.close();
}
