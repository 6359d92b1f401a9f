// The support field against a longitude and latitude table and a scan, and the time that building takes.
import { buildHull } from '../../build/math/hull/hull.js';
import { buildSupportField, type SupportField } from '../../build/math/hull/support-field.js';
import { Vector } from '../../build/math/vector.js';
import { Scan } from '../field/baselines.ts';
import { prismPoints, QUERIES, spherePoints } from '../field/inputs.ts';
import { type Outcome, race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';

const NAMES: Record<string, string> = {
  field: 'support field',
  public: 'the same, through `support`',
  nearest: '180 × 180 table, nearest sample',
  four: '180 × 180 table, best of four',
  scan: 'scan',
};

function raceKinds(kinds: string[], rows: string[], rounds: number): ReturnType<typeof race> {
  const module = new URL('../field/contender.ts', import.meta.url);
  return race(
    kinds.map((name) => ({ name, module, args: [name] })),
    rows,
    rounds,
  );
}

function nanoseconds({ milliseconds }: Outcome): number {
  return (1e6 * milliseconds) / QUERIES;
}

function bestMilliseconds(rounds: number, run: () => unknown): number {
  const times = Array.from({ length: rounds }, () => {
    const start = performance.now();
    run();
    return performance.now() - start;
  });
  return Math.min(...times);
}

function kilobytes({ slots, boxes }: SupportField): number {
  return (slots.byteLength + boxes.byteLength) / 1000;
}

async function raceLargeHulls(): Promise<void> {
  const rows = ['1 of 2048', '200 of 2048'];
  const kinds = Object.keys(NAMES).filter((kind) => kind !== 'scan');
  // Raced apart, or the 200 hulls would push the one out of the cache between its rounds.
  const fast = { ...(await raceKinds(kinds, [rows[0]], 60)), ...(await raceKinds(kinds, [rows[1]], 8)) };
  const slow = await raceKinds(['scan'], rows, 1);
  const results = rows.map((row) => ({ ...fast[row], ...slow[row] }));
  const wrong = (kind: string): number =>
    results.reduce((sum, result) => {
      const expected = result.scan.answer as Uint32Array;
      return sum + (result[kind].answer as Uint32Array).filter((vertex, i) => vertex !== expected[i]).length;
    }, 0);
  printTable(
    ['2,048 vertices', 'one hull (ns)', '200 hulls in turn (ns)', 'wrong vertex (%)'],
    Object.entries(NAMES).map(([kind, name]) => [
      name,
      ...results.map((result) => nanoseconds(result[kind])),
      (100 * wrong(kind)) / (rows.length * QUERIES),
    ]),
  );
  const { field, nearest } = results[0];
  checkTarget('wrong vertices', wrong('field') + wrong('public'), 'at most', 0);
  checkTarget('kB', kilobytes(buildSupportField(buildHull(spherePoints(2048, 1)))), 'at most', 100);
  checkTarget('times as fast as the table', nearest.milliseconds / field.milliseconds, 'at least', 2);
  console.log();
}

async function raceSmallHulls(): Promise<void> {
  const sizes = [4, 8, 12, 32];
  const rows = sizes.map((size) => `1 of ${size}`);
  const results = await raceKinds(['field', 'scan'], rows, 10);
  printTable(
    ['vertices', ...sizes.map(String)],
    ['field', 'scan'].map((kind) => [`${NAMES[kind]} (ns)`, ...rows.map((row) => nanoseconds(results[row][kind]))]),
  );
}

/** Times each direction on its own: the axis, tilts from it of every size, and the equator. */
function timePrism(): void {
  const hull = buildHull(prismPoints(4096));
  const field = buildSupportField(hull);
  const scan = new Scan(hull.vertices);
  const tilts = [0, 1e-15, 1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 1e-3, 0.1, 0.7, 1.5, Math.PI / 2];
  const timings = tilts.flatMap((tilt) =>
    Array.from({ length: 32 }, (_, i) => {
      const direction = new Vector(Math.sin(tilt) * Math.cos(i), Math.cos(tilt), Math.sin(tilt) * Math.sin(i));
      const repeat = (): void => {
        for (let k = 0; k < 200; k++) field.farthest(direction);
      };
      return { tilt, repeat };
    }),
  );
  for (const { repeat } of timings) repeat();
  const sorted = timings
    .map(({ tilt, repeat }) => ({ tilt, time: 5000 * bestMilliseconds(5, repeat) }))
    .sort((a, b) => b.time - a.time);
  const scanTime = 1e6 * bestMilliseconds(200, () => scan.farthest(new Vector(0, 1, 0)));
  printTable(
    ['4,096-sided prism', 'worst direction (ns)', 'its tilt from the axis', 'median (ns)', 'scan (ns)', 'kB'],
    [['', sorted[0].time, sorted[0].tilt.toPrecision(2), sorted[sorted.length >> 1].time, scanTime, kilobytes(field)]],
  );
}

function timeBuilding(): void {
  const lattice = Float64Array.from({ length: 3e6 }, (_, i) => Math.floor(i / 3 / 100 ** (i % 3)) % 100);
  const clouds: [string, Float64Array, number][] = [
    ['32 on a sphere', spherePoints(32, 1), 500],
    ['2,048 on a sphere', spherePoints(2048, 1), 20],
    ['4,096-sided prism', prismPoints(4096), 5],
    ['100,000 on a sphere', spherePoints(1e5, 1), 1],
    ['1,000,000 on a lattice', lattice, 1],
  ];
  printTable(
    ['points', 'hull (ms)', 'field (ms)'],
    clouds.map(([name, points, rounds]) => {
      const hull = buildHull(points);
      return [
        name,
        bestMilliseconds(rounds, () => buildHull(points)),
        bestMilliseconds(rounds, () => buildSupportField(hull)),
      ];
    }),
  );
}

await raceLargeHulls();
await raceSmallHulls();
timePrism();
timeBuilding();
