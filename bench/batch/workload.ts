// Hull against hull, at random poses from deep overlap to well apart.
import type { PairsRequest } from '../../dist/batch/index.js';
import { convexHull } from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';

export const MILLION = 1_000_000;

/** Poses repeat after this many queries: too many for any cache or branch predictor to learn. */
export const DISTINCT = 50_000;

const random = seeded(1);

/** Eight hulls of 32 to 256 vertices, each 1 across. */
export const shapes = Array.from({ length: 8 }, (_, i) =>
  convexHull({ points: Array.from({ length: 32 * (i + 1) }, () => randomUnit(random, 3).map((x) => x / 2)) }),
);

export interface Workload extends PairsRequest {
  pairs: Uint32Array;
  poses: Float64Array;
}

export function makeWorkload(count: number, Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer): Workload {
  const random = seeded(2);
  const [pairs, poses] = [new Uint32Array(new Memory(8 * count)), new Float64Array(new Memory(112 * count))];
  for (let i = 0; i < 2 * Math.min(count, DISTINCT); i++) {
    pairs[i] = Math.floor(shapes.length * random());
    poses.set([1.7 * random(), 1.7 * random(), 1.7 * random(), ...randomUnit(random, 4)], 7 * i);
  }
  for (let start = DISTINCT; start < count; start += DISTINCT) {
    pairs.copyWithin(2 * start, 0, 2 * DISTINCT);
    poses.copyWithin(14 * start, 0, 14 * DISTINCT);
  }
  return { pairs, poses };
}
