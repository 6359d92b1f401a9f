// One way of answering the same queries: node contender.ts WAY COUNT
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createBatch } from '../../dist/batch/index.js';
import { createSeparation, distance, intersects } from '../../dist/index.js';
import { type Job, serve } from '../harness/race.ts';
import { makeWorkload, shapes } from './workload.ts';

const way = process.argv[2];
const count = Number(process.argv[3]);
const { pairs, poses } = makeWorkload(
  way === 'processes' ? 0 : count,
  way === 'shared' ? SharedArrayBuffer : ArrayBuffer,
);

/** Single calls at their fastest: the colliders and `out` are reused, and results go into arrays like a batch's. */
function singly(row: string): Job {
  const [a, b] = [0, 1].map(() => ({ shape: shapes[0], position: [0.5, 0, 0], rotation: [0.5, 0, 0, 1] }));
  const place = (collider: typeof a, side: number): typeof a => {
    collider.shape = shapes[pairs[side]];
    for (let k = 0; k < 3; k++) collider.position[k] = poses[7 * side + k];
    for (let k = 0; k < 4; k++) collider.rotation[k] = poses[7 * side + 3 + k];
    return collider;
  };
  const options = { out: createSeparation() };
  let values: Uint8Array | Float64Array;
  const touch = (): void => {
    values = new Uint8Array(count);
    for (let i = 0; i < count; i++) values[i] = +intersects(place(a, 2 * i), place(b, 2 * i + 1));
  };
  const measure = (): void => {
    const [distances, error, normal, pointA, pointB] = [1, 1, 3, 3, 3].map((width) => new Float64Array(width * count));
    for (let i = 0; i < count; i++) {
      const found = distance(place(a, 2 * i), place(b, 2 * i + 1), options);
      distances[i] = found.distance;
      error[i] = found.error;
      for (let k = 0; k < 3; k++) {
        normal[3 * i + k] = found.normal[k];
        pointA[3 * i + k] = found.pointA[k];
        pointB[3 * i + k] = found.pointB[k];
      }
    }
    values = distances;
  };
  return { run: row === 'intersects' ? touch : measure, answer: () => total(values) };
}

function total(values: Iterable<number>): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}

async function batched(): Promise<(row: string) => Job> {
  const backend = way === 'cpu' ? 'cpu' : way.startsWith('simd') ? 'simd' : 'threads';
  const batch = await createBatch({ shapes, backend, threads: way === 'simd' ? 1 : 2 });
  return (row) => {
    let values: Uint8Array | Float64Array;
    const run = async (): Promise<void> => {
      values =
        row === 'intersects'
          ? (await batch.intersects({ pairs, poses })).hits
          : (await batch.distance({ pairs, poses })).distance;
    };
    return { run, answer: () => total(values) };
  };
}

/** Two `'cpu'` processes that share nothing, each with half of the queries. */
async function inTwoProcesses(): Promise<(row: string) => Job> {
  const halves = [0, 1].map(() => fork(fileURLToPath(import.meta.url), ['cpu', String(count / 2)]));
  const replies = (): Promise<unknown> => Promise.all(halves.map((half) => once(half, 'message')));
  await replies();
  return (row) => ({
    run(): Promise<unknown> {
      for (const half of halves) half.send({ row });
      return replies();
    },
  });
}

serve(way === 'single' ? singly : await (way === 'processes' ? inTwoProcesses() : batched()));
