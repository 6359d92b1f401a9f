// Runs the built command on real models, and compares what it prints with figures from trimesh and Coal.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../src/check/index.ts';
import type { Inspection } from '../src/cli/inspect/inspect.ts';

const data = process.argv[2];
const faults: string[] = [];

function reference<T>(name: string): T {
  return JSON.parse(readFileSync(join(data, 'reference', name), 'utf8'));
}

function osculate<T>(...words: string[]): T {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['dist/cli/main.js', ...words, '--json'], {
    encoding: 'utf8',
  });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return JSON.parse(stdout);
}

function compareMeshes(): void {
  type Figures = { triangles: number; min: number[]; max: number[] };
  const meshes = Object.entries(reference<Record<string, Figures>>('meshes.json')).filter(([key]) => key[0] !== '_');
  let worst = 0;
  for (const [file, wanted] of meshes) {
    const { triangles, bounds } = osculate<Inspection>('inspect', join(data, file));
    const [found, corners] = [
      [...bounds.min, ...bounds.max],
      [...wanted.min, ...wanted.max],
    ];
    const stray = Math.max(...corners.map((x, i) => Math.abs(x - found[i]))) / Math.max(...corners.map(Math.abs));
    worst = Math.max(worst, stray);
    // The reference rounds some text files to float32.
    if (triangles !== wanted.triangles || !(stray <= 2 ** -24))
      faults.push(`${file}: ${triangles} triangles, ${found}`);
  }
  console.log(`${meshes.length} meshes: bounds differ by at most ${worst.toExponential(1)} of the largest coordinate.`);
}

function compareClashes(): void {
  type Pair = { a: string; b: string; surfacesMeet: boolean; distanceMm: number };
  const [clearance, allowed] = [5, 1e-4];
  const { file, pairs } = reference<{ file: string; pairs: Pair[] }>('cycloidal-clash.json');
  const report = osculate<Report>('check', join(data, file), '--clearance', `${clearance}mm`);
  const keyOf = ({ a, b }: { a: string; b: string }): string => [a, b].sort().join(' and ');
  const unmatched = new Map(report.pairs.map((pair) => [keyOf(pair), pair]));
  const gaps: number[] = [];
  const depths: number[] = [];
  for (const wanted of pairs.filter(({ distanceMm }) => distanceMm < clearance)) {
    const found = unmatched.get(keyOf(wanted));
    unmatched.delete(keyOf(wanted));
    if (found?.status === 'contained' && !wanted.surfacesMeet) continue;
    const millimetres = 1000 * (found?.distance ?? Number.NaN);
    const stray = wanted.surfacesMeet ? millimetres : Math.abs(millimetres - wanted.distanceMm);
    if (!(stray <= allowed)) faults.push(`${keyOf(wanted)}: ${millimetres} mm, not ${wanted.distanceMm}`);
    if (wanted.surfacesMeet) depths.push(-millimetres);
    else gaps.push(stray);
  }
  for (const [key, { status }] of unmatched) if (status !== 'contained') faults.push(`${key}: wrongly ${status}`);
  console.log(`${gaps.length} gaps differ by at most ${Math.max(...gaps).toExponential(1)} mm.`);
  console.log(`${depths.length} pairs meet, at most ${Math.max(...depths).toPrecision(3)} mm deep.`);
}

compareMeshes();
compareClashes();
if (faults.length > 0) {
  console.error(faults.join('\n'));
  process.exitCode = 1;
}
