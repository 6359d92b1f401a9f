// The whole of `osculate check`, from the start of its process to its end: against the first release on a real
// assembly, and from 2,000 parts to 20,000 with every report written.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Report } from '../../dist/check/index.js';
import { box, cylinder, toMesh } from '../../dist/index.js';
import { writeOBJ } from '../../dist/io/index.js';
import { firstReleaseFile } from '../harness/first-release.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { DATA } from '../meshes/assembly.ts';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const ROUNDS = 5;
const COUNTS = [2000, 20_000];

/** Makes a process say its peak memory, in kilobytes, as its last line on standard error. */
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

interface Run {
  seconds: number;
  megabytes: number;
  report: Report;
  stdout: string;
}

function run(main: string, words: string[]): Run {
  const start = performance.now();
  const options = { encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', PEAK, main, 'check', ...words, '--json'],
    options,
  );
  const seconds = (performance.now() - start) / 1000;
  return { seconds, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024, report: JSON.parse(stdout), stdout };
}

const fastest = (runs: Run[]): Run => runs.reduce((best, next) => (next.seconds < best.seconds ? next : best));

function raceFirstRelease(): void {
  const words = [`${DATA}meshes/cycloidal.glb`, '--clearance', '5mm'];
  const mains = [fileURLToPath(firstReleaseFile('cli/main.js')), MAIN];
  const rounds = Array.from({ length: ROUNDS }, () => mains.map((main) => run(main, words)));
  const [first, now] = [0, 1].map((side) => fastest(rounds.map((round) => round[side])));
  const earlier = new Map(first.report.pairs.map((pair) => [`${pair.a} ${pair.b}`, pair]));
  const agreeing = now.report.pairs.filter(({ a, b, status, distance, error }) => {
    const other = earlier.get(`${a} ${b}`);
    return other?.status === status && Math.abs(distance - other.distance) <= (error ?? 0) + (other.error ?? 0) + 1e-12;
  });
  printTable(['first release, s', 'now, s', 'pairs'], [[first.seconds, now.seconds, now.report.pairs.length]]);
  checkTarget('pairs that differ', Math.max(earlier.size, now.report.pairs.length) - agreeing.length, 'at most', 0);
  checkTarget('times the first release', first.seconds / now.seconds, 'at least', 2);
}

/** Tiles side by side, each with a pin. Every fifth pin is sunk, by a depth of its own. OBJ has no instances. */
function writeFloor(path: string, count: number): void {
  const [tile, pin] = [box({ halfExtents: [5, 1, 5] }), cylinder({ halfHeight: 4, radius: 1 })].map((shape) =>
    toMesh(shape, { tolerance: 0.05 }),
  );
  const side = Math.ceil(Math.sqrt(count / 2));
  const parts = Array.from({ length: count / 2 }, (_, i) => {
    const [x, z] = [10 * (i % side), 10 * Math.floor(i / side)];
    const sunk = i % 5 === 0 ? 0.1 + i / count : 0;
    return [
      { name: 'tile', shape: tile, position: [x, -1, z] },
      { name: 'pin', shape: pin, position: [x, 4 - sunk, z] },
    ];
  });
  writeFileSync(path, writeOBJ(parts.flat()));
}

function grow(folder: string): void {
  const [model, baseline] = [join(folder, 'floor.obj'), join(folder, 'baseline.json')];
  const outputs = Object.entries({ html: 'html', junit: 'xml', bcf: 'bcf' }).flatMap(([option, ending]) => [
    `--${option}`,
    join(folder, `out.${ending}`),
  ]);
  const rows = COUNTS.map((count) => {
    writeFloor(model, count);
    const plain = run(MAIN, [model, '--unit', 'mm', ...outputs]);
    writeFileSync(baseline, plain.stdout);
    const gated = run(MAIN, [model, '--unit', 'mm', '--baseline', baseline, ...outputs]);
    const wrong = Math.abs(plain.report.failures - count / 10) + gated.report.failures;
    checkTarget(`wrong faults among ${count} parts`, wrong, 'at most', 0);
    return [count, plain.report.pairs.length, plain.seconds, plain.megabytes, gated.seconds, gated.megabytes];
  });
  console.log();
  printTable(['parts', 'pairs', 'seconds', 'MB', 'with a baseline, s', 'MB'], rows);
  const growth = (...columns: number[]): number =>
    Math.max(...columns.map((column) => rows[1][column] / rows[0][column]));
  checkTarget('times the time, for ten times the parts', growth(2, 4), 'at most', 12);
  checkTarget('times the memory', growth(3, 5), 'at most', 12);
}

if (existsSync(DATA)) raceFirstRelease();
else console.log(`The race is skipped: there is no ${DATA}.`);

const folder = mkdtempSync(join(tmpdir(), 'osculate-'));
try {
  grow(folder);
} finally {
  rmSync(folder, { recursive: true });
}
