// Every pair within 5 mm in a real assembly, from arrays in memory to answers, in a process that has just started.
import { existsSync, readFileSync } from 'node:fs';
import { race } from '../harness/race.ts';
import { checkTarget, printTable } from '../harness/report.ts';
import { CLEARANCE, DATA } from '../meshes/assembly.ts';

interface Found {
  a: string;
  b: string;
  distance: number;
  error: number;
}

interface Reference {
  a: string;
  b: string;
  surfacesMeet: boolean;
  distanceMm: number;
}

function compare(found: Found[]): void {
  const { pairs }: { pairs: Reference[] } = JSON.parse(readFileSync(`${DATA}reference/cycloidal-clash.json`, 'utf8'));
  const key = ({ a, b }: Found | Reference): string => [a, b].sort().join(' ');
  const byName = new Map(found.map((pair) => [key(pair), pair]));
  const near = pairs.filter(({ distanceMm }) => distanceMm < 1000 * CLEARANCE);
  const rows = near.map((pair) => ({ ...pair, ...(byName.get(key(pair)) as Found) }));
  const apart = rows.filter(({ surfacesMeet }) => !surfacesMeet);
  const met = rows.filter(({ surfacesMeet }) => surfacesMeet);
  const worst = Math.max(...apart.map(({ distance, distanceMm }) => Math.abs(1000 * distance - distanceMm)));
  const proved = met.filter(({ distance, error }) => error <= Math.max(-0.0501 * distance, 1e-10));
  printTable(
    ['pairs apart', 'worst difference, mm', 'pairs that meet', 'deepest, mm', 'depths proved to 5%'],
    [[apart.length, worst, met.length, Math.max(...met.map(({ distance }) => -1000 * distance)), proved.length]],
  );
  checkTarget('mm from the reference', worst, 'at most', 1e-4);
}

if (existsSync(DATA)) {
  const names = ['osculate', 'three-mesh-bvh'];
  const contenders = names.map((name) => ({
    name,
    module: new URL(`../meshes/${name}.ts`, import.meta.url),
    args: ['4'],
  }));
  const { clash } = await race(contenders, ['clash'], 1);
  const [ours, theirs] = names.map((name) => clash[name].milliseconds);
  printTable(['osculate with depths, ms', 'three-mesh-bvh without, ms'], [[ours, theirs]]);
  compare(clash.osculate.answer as Found[]);
  checkTarget('times three-mesh-bvh', theirs / ours, 'at least', 10);
} else console.log(`Skipped: there is no ${DATA}.`);
