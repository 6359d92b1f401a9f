import {
  bounds,
  box,
  capsule,
  closestPoint,
  compound,
  convexHull,
  cylinder,
  distance,
  halfSpace,
  heightfield,
  mesh,
  raycast,
  rounded,
  scaled,
  sphere,
} from 'osculate';
import { expect, it } from 'vitest';
import { blobMesh, boxMesh, gridMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { turn } from '../support/vectors.ts';
import { measured } from './checks.ts';

const random = seeded(21);
const cube = boxMesh([1, 1, 1]);
const sheet = gridMesh(2, 2, (u, v) => [2 * u - 1, 0, 2 * v - 1]);
const makeConcave = () => ({
  cube: mesh(cube),
  blob: mesh(blobMesh(6, 4)),
  sheet: mesh(sheet),
  'filled sheet': mesh({ ...sheet, solid: true }),
  'flattened cube': mesh({ ...boxMesh([1, 0, 1]), solid: true }),
  'leaky cube': mesh({ ...cube, indices: cube.indices.slice(6), solid: true }),
  point: mesh({ vertices: Array(9).fill(0) }),
  'filled line': mesh({ vertices: [-1, 0, 0, 0, 0, 0, 1, 0, 0], solid: true }),
  speck: scaled({ shape: mesh(cube), scale: 1e-9 }),
  foil: scaled({ shape: mesh(cube), scale: [1, 1e-9, 1] }),
  pillow: scaled({ shape: rounded({ shape: mesh(cube), radius: 0.5 }), scale: [1, 0.5, 1] }),
  field: heightfield({ rows: 2, columns: 3, heights: [0, 0, 1, 0, 0, 1], size: [2, 2] }),
  twins: compound({ children: [{ shape: mesh(cube) }, { shape: mesh(cube) }] }),
});
const OTHERS = {
  dot: sphere({ radius: 0 }),
  rod: capsule({ halfHeight: 1, radius: 0 }),
  box: box({ halfExtents: [1, 1, 1] }),
  'flat box': box({ halfExtents: [1, 0, 1] }),
  'empty box': box({ halfExtents: [0, 0, 0] }),
  disc: cylinder({ halfHeight: 0, radius: 1 }),
  'one point': convexHull({ points: [0, 0, 0] }),
  ground: halfSpace({ normal: [0, 1, 0] }),
};
const shapes = makeConcave();
const onGrid = () => [0, 1, 2].map(() => random.pick([-2, -1, 0, 0, 0, 0.5, 1]));
const aligned = () => ({
  position: onGrid(),
  rotation: turn(
    random.pick([
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ]),
    (random.integer(4) * Math.PI) / 2,
  ),
});

it.each(Object.keys(shapes))('gives sound answers, whatever came before, for a %s in exact alignment', (name) => {
  const a = { shape: shapes[name] };
  for (const shape of Object.values({ ...shapes, ...OTHERS })) {
    const b = { shape, ...aligned() };
    const found = measured(a, b);
    const tolerance = random.pick([0, 1e-3, Infinity]);
    const reversed = distance(b, a, { tolerance });
    // A local depth may claim no bound, and is then held to its 5% or the tolerance.
    const slack = (it) => (it.error < Infinity ? it.error : Math.max(-0.05 * it.distance, Math.min(tolerance, 1)));
    expect(Math.abs(found.distance - reversed.distance)).toBeLessThanOrEqual(slack(found) + slack(reversed) + 1e-9);
    if (shape === OTHERS.box) expect(distance({ shape: makeConcave()[name] }, b)).toEqual(found);
    const near = closestPoint(a, b.position);
    const hit = raycast(a, { origin: b.position, direction: [0, -1, 0] });
    const { min, max } = bounds({ ...b, shape: a.shape });
    expect(
      [near.distance, near.point, near.normal, hit?.distance, hit?.normal, min, max].flat().some(Number.isNaN),
    ).toBe(false);
    expect(Math.hypot(...near.normal)).toBeCloseTo(1, 12);
  }
});
