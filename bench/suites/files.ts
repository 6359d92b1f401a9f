// Reading speed against three.js's loaders, on one generated mesh in each format; and how long the command takes to start.
import { spawnSync } from 'node:child_process';
import type { BufferGeometry } from 'three';
import { SphereGeometry, Mesh as ThreeMesh } from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { PLYExporter } from 'three/addons/exporters/PLYExporter.js';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { readModel } from '../../build/io/readers/read.js';
import { openSource } from '../../build/io/sources/source.js';
import { printTable } from '../harness/report.ts';

const ROUNDS = 3;

async function best(run: () => unknown, rounds = ROUNDS): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    await run();
    least = Math.min(least, performance.now() - started);
  }
  return least;
}

const ball = new ThreeMesh(new SphereGeometry(1, 250, 201).deleteAttribute('uv').deleteAttribute('normal'));
const count = (geometry: BufferGeometry): number => (geometry.index ?? geometry.attributes.position).count / 3;
const triangles = count(ball.geometry);
const encode = (text: unknown): ArrayBuffer => new TextEncoder().encode(String(text)).buffer;
const ply = (binary: boolean): unknown => new PLYExporter().parse(ball, null as never, { binary });

const readSTL = (data: ArrayBuffer): BufferGeometry => new STLLoader().parse(data);
const readPLY = (data: ArrayBuffer): BufferGeometry => new PLYLoader().parse(data);
const readOBJ = (data: ArrayBuffer): BufferGeometry =>
  (new OBJLoader().parse(new TextDecoder().decode(data)).children[0] as ThreeMesh).geometry;

const files: [string, ArrayBuffer, (data: ArrayBuffer) => BufferGeometry][] = [
  ['binary STL', new STLExporter().parse(ball, { binary: true }).buffer as ArrayBuffer, readSTL],
  ['text STL', encode(new STLExporter().parse(ball)), readSTL],
  ['OBJ', encode(new OBJExporter().parse(ball)), readOBJ],
  ['binary PLY', ply(true) as ArrayBuffer, readPLY],
  ['text PLY', encode(ply(false)), readPLY],
];

function check(found: number): void {
  if (found !== triangles) throw new Error(`Read ${found} triangles of ${triangles}.`);
}

const rows: (string | number)[][] = [];
for (const [name, data, readWithThree] of files) {
  const ours = await best(async () =>
    check((await readModel(await openSource(data))).parts[0].geometry.indices.length / 3),
  );
  const theirs = await best(() => check(count(readWithThree(data))));
  rows.push([name, data.byteLength / 1e6, ours, theirs, theirs / ours]);
}
printTable([`${triangles} triangles`, 'MB', 'Osculate, ms', 'three.js, ms', 'ratio'], rows);

const main = 'dist/cli/main.js';
const commands: [string, string[]][] = [
  ['Node alone', ['--eval', '0']],
  ['osculate --help', [main, '--help']],
  ['osculate inspect samples/gearbox.obj', [main, 'inspect', 'samples/gearbox.obj']],
];
const times: (string | number)[][] = [];
for (const [name, words] of commands) times.push([name, await best(() => spawnSync(process.execPath, words), 5)]);
printTable(['process', 'ms'], times);
