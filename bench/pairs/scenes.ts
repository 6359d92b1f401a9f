// The six pairs of shapes, about 1 across, in seeded random poses with a small gap or overlap.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { type Random, randomUnit, seeded } from '../harness/random.ts';
import { cachePath } from './cache.ts';
import { add, dot, scale } from './geometry.ts';
import { referenceDistance } from './reference.ts';
import { type KnownPair, QUERIES, type ShapeData, type Workload } from './workload.ts';

const POSES = 1000;
const [NEAREST, FARTHEST] = [0.005, 0.05];

/** Every point lies on a sphere, so every point is a vertex. */
function hull(count: number, seed: number): ShapeData {
  const random = seeded(seed);
  return { type: 'convexHull', points: Array.from({ length: count }, () => scale(randomUnit(random, 3), 0.5)) };
}

const SHAPES: Record<string, ShapeData[]> = {
  'box-box': [
    { type: 'box', halfExtents: [0.5, 0.4, 0.3] },
    { type: 'box', halfExtents: [0.35, 0.5, 0.45] },
  ],
  'capsule-box': [
    { type: 'capsule', halfHeight: 0.3, radius: 0.2 },
    { type: 'box', halfExtents: [0.5, 0.4, 0.3] },
  ],
  'cylinder-cone': [
    { type: 'cylinder', halfHeight: 0.5, radius: 0.4 },
    { type: 'cone', halfHeight: 0.5, radius: 0.45 },
  ],
  'hulls of 32': [hull(32, 1), hull(32, 2)],
  'hulls of 256': [hull(256, 3), hull(256, 4)],
  'hulls of 2,048': [hull(2048, 5), hull(2048, 6)],
};

/** Turns both shapes at random, then slides B in along a random line, by Newton's method, to near a random gap. */
function place([shapeA, shapeB]: ShapeData[], sign: number, random: Random): KnownPair {
  const target = sign * (NEAREST + (FARTHEST - NEAREST) * random());
  const a = { shape: shapeA, position: scale(randomUnit(random, 3), 5 * random()), rotation: randomUnit(random, 4) };
  const [line, rotation] = [randomUnit(random, 3), randomUnit(random, 4)];
  for (let offset = 1; ; ) {
    const b = { shape: shapeB, position: add(a.position, scale(line, offset)), rotation };
    const reference = referenceDistance({ a, b });
    if (!reference) return place([shapeA, shapeB], sign, random);
    const { distance, normal } = reference;
    const inRange = Math.abs(distance) >= NEAREST && Math.abs(distance) <= FARTHEST;
    if (inRange && Math.abs(distance - target) < NEAREST / 5) return { a, b, distance };
    offset -= (distance - target) / dot(normal, line);
  }
}

function createWorkloads(): Record<string, Workload> {
  const random = seeded(7);
  const scenes = Object.entries(SHAPES).map(([name, shapes]) => {
    const [distance, depth] = [1, -1].map((sign) => Array.from({ length: POSES }, () => place(shapes, sign, random)));
    return { name, distance, depth, boolean: distance.map((apart, i) => (random() < 0.5 ? apart : depth[i])) };
  });
  return Object.fromEntries(
    QUERIES.flatMap((query) =>
      scenes.map((scene) => [`${query}, ${scene.name}`, { query, pairs: scene[query], reach: 2 * FARTHEST }]),
    ),
  );
}

/** Copies the numbers into fresh arrays of doubles, as a program would make them. */
function unbox(workload: Workload): void {
  for (const { a, b } of workload.pairs) {
    for (const placed of [a, b]) {
      const [[px, py, pz], [x, y, z, w]] = [placed.position, placed.rotation];
      Object.assign(placed, { position: [px, py, pz], rotation: [x, y, z, w] });
    }
  }
}

/** The rows of the benchmark by name, such as 'depth, box-box'. They take some seconds to make, so they are kept. */
export function loadWorkloads(): Record<string, Workload> {
  const path = cachePath('pair-scenes', ['scenes.ts', 'reference.ts', 'geometry.ts', '../harness/random.ts']);
  if (!existsSync(path)) writeFileSync(path, serialize(createWorkloads()));
  const workloads: Record<string, Workload> = deserialize(readFileSync(path));
  // Deserialised arrays hold boxed numbers, which would slow the libraries that read them on every query.
  for (const workload of Object.values(workloads)) unbox(workload);
  return workloads;
}
