import { box, capsule, closestPoint, cylinder, distance, mesh, rounded, sphere } from 'osculate';
import { describe, expect, it } from 'vitest';
import {
  blobMesh,
  boxMesh,
  gridMesh,
  insideOut,
  joinMeshes,
  latheMesh,
  pegMesh,
  torusMesh,
  tubeMesh,
} from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, dot, rotate, scale, toWorld, turn } from '../support/vectors.ts';
import { measured } from './checks.ts';

const random = seeded(9);
const cube = mesh(boxMesh([1, 1, 1]));

/** Checks a depth, and that it is proved to 5%, both as given and after a turn that spoils every exact number. */
function expectDepth(a, b, depth, normal) {
  for (const pose of [{}, { position: random.point(), rotation: random.rotation() }]) {
    const [p, q] = [a, b].map(({ shape, position = [0, 0, 0] }) => ({
      shape,
      ...pose,
      position: toWorld(pose, position),
    }));
    for (const sign of [1, -1]) {
      const found = sign > 0 ? measured(p, q) : measured(q, p);
      expect(-found.distance).toBeLessThanOrEqual(depth + 1e-6);
      expect(-found.distance + found.error).toBeGreaterThanOrEqual(depth - 1e-9);
      expect(found.error).toBeLessThanOrEqual(0.0501 * depth + 1e-9);
      if (normal) expect(sign * dot(found.normal, rotate(pose.rotation ?? [0, 0, 0, 1], normal))).toBeGreaterThan(0.99);
    }
  }
}

describe('depth between solids', () => {
  it.each([0.1, 1e-3, 1e-6, 0])('is %d for boxes pushed that far together', (depth) => {
    for (const shape of [cube, box({ halfExtents: [1, 1, 1] })]) {
      for (const side of [0, 0.3])
        expectDepth({ shape: cube }, { shape, position: [side, 2 - depth, side] }, depth, [0, 1, 0]);
    }
  });

  it('has the normal of the faces that bear, not of the walls that stand flush', () => {
    for (let i = 0; i < 25; i++)
      expectDepth({ shape: cube }, { shape: cube, position: [0, 1.999, 0] }, 0.001, [0, 1, 0]);
  });

  it.each([0.02, 0])('is %d for a peg that much wider than its hole', (extra) => {
    const hole = { shape: mesh(tubeMesh(1, 2, 0.5, 48)) };
    expectDepth(hole, { shape: mesh(pegMesh(1 + extra, 1, 48)) }, extra);
  });

  it('sees the facets of a shaft in a bore of the same radius', () => {
    const hole = { shape: mesh(tubeMesh(1, 2, 0.5, 24)) };
    const sagitta = 1 - Math.cos(Math.PI / 24);
    expectDepth(hole, { shape: mesh(pegMesh(1, 1, 24, Math.PI / 24)) }, sagitta);
    expectDepth(hole, { shape: cylinder({ radius: 1, halfHeight: 1 }) }, sagitta);
  });

  it('is 0 for a shoulder that is seated in its step', () => {
    const seat = latheMesh(
      [
        [1, -1],
        [3, -1],
        [3, 1],
        [2, 1],
        [2, 0],
        [1, 0],
        [1, -1],
      ],
      32,
    );
    const shaft = latheMesh(
      [
        [0, -2],
        [1, -2],
        [1, 0],
        [2, 0],
        [2, 2],
        [0, 2],
      ],
      32,
    );
    expectDepth({ shape: mesh(seat) }, { shape: mesh(shaft) }, 0);
  });

  it('is 0 for chequered blocks that meet on every face and edge', () => {
    const [black, white] = [1, -1].map((x) =>
      mesh(joinMeshes(boxMesh([1, 1, 1], [x, 1, 0]), boxMesh([1, 1, 1], [-x, -1, 0]))),
    );
    expectDepth({ shape: black }, { shape: white }, 0);
  });

  it('is deep for a part duplicated in place', () => {
    expectDepth({ shape: cube }, { shape: cube }, 2);
    const tube = { shape: mesh(tubeMesh(1, 1.2, 1, 64)) };
    expect(-measured(tube, tube).distance).toBeGreaterThan(0.19);
  });

  it('is the way out for a buried part', () => {
    for (const shape of [
      mesh(boxMesh([0.1, 0.1, 0.1])),
      box({ halfExtents: [0.1, 0.1, 0.1] }),
      sphere({ radius: 0.1 }),
    ]) {
      expectDepth({ shape: cube }, { shape, position: [0.5, 0, 0] }, 0.6, [1, 0, 0]);
    }
  });

  it('is found in whichever shell is deepest, and not in a cavity', () => {
    const studs = [0.3, 0.5, 0.4].map((depth, i) => boxMesh([0.2, 1, 0.2], [0.5 * i - 0.5, 2 - depth, 0]));
    expectDepth({ shape: mesh(boxMesh([2, 1, 2])) }, { shape: mesh(joinMeshes(...studs)) }, 0.5, [0, 1, 0]);
    const hollow = mesh(joinMeshes(boxMesh([3, 3, 3]), insideOut(boxMesh([2, 2, 2]))));
    expectDepth({ shape: hollow }, { shape: cube, position: [0, -1.3, 0] }, 0.3, [0, 1, 0]);
  });

  it('is measured to the outside of shells that abut or cross', () => {
    const bar = mesh(joinMeshes(...[-1, 1].map((x) => boxMesh([1, 1, 1], [x, 0, 0]))));
    for (const shape of [sphere({ radius: 0.1 }), box({ halfExtents: [0.1, 0.1, 0.1] })])
      expectDepth({ shape: bar }, { shape }, 1.1);
    const walls = [-2, 2].flatMap((at) => [boxMesh([1, 3, 2], [at, 0, 0]), boxMesh([3, 1, 2], [0, at, 0])]);
    expectDepth(
      { shape: mesh(joinMeshes(...walls)) },
      { shape: box({ halfExtents: [1.02, 1.02, 5] }) },
      0.02 * Math.SQRT2,
    );
  });

  it('runs along walls that overlap end to end or at a corner, also in single precision', () => {
    for (let i = 0; i < 40; i++) {
      const [depth, pose] = [random.between(0.01, 0.15), { position: [40, 70, 3], rotation: turn([0, 0, 1], i) }];
      const other = i % 2 ? boxMesh([0.1, 2, 1.5], [0.1, 1.9, 0]) : boxMesh([2.5, 0.1, 1.5], [2.5, 0, 0]);
      const [a, b] = [boxMesh([2.5, 0.1, 1.5], [depth - 2.5, 0, 0]), other].map(({ vertices, indices }) => ({
        shape: mesh({ vertices: vertices.map((vertex) => toWorld(pose, vertex).map(Math.fround)), indices }),
      }));
      const found = measured(a, b);
      expect(-found.distance).toBeCloseTo(depth, 4);
      expect(dot(found.normal, rotate(pose.rotation, [1, 0, 0]))).toBeGreaterThan(0.99);
    }
  });

  it('is bounded, though not local, for solids that each lack a triangle', () => {
    const { vertices, indices } = blobMesh(24, 16);
    const shape = mesh({ vertices, indices: indices.toSpliced(600, 3), solid: true });
    const found = measured({ shape }, { shape, position: [0, 0.8, 0] });
    expect(found).toMatchObject({ local: false, distance: expect.closeTo(-1.2, 1) });
    expect(found.error - found.distance).toBeGreaterThanOrEqual(1.2);
    expect(found.error).toBeLessThan(0.1);
  });

  it('adds the radii of rounded shapes', () => {
    const pill = capsule({ halfHeight: 0.5, radius: 0.25 });
    expectDepth({ shape: cube }, { shape: pill, position: [0, 1.6, 0] }, 0.15, [0, 1, 0]);
    expectDepth(
      { shape: rounded({ shape: cube, radius: 0.1 }) },
      { shape: pill, position: [0, 1.2, 0] },
      0.65,
      [0, 1, 0],
    );
  });

  it("is that of a surface's deepest point", () => {
    const floor = mesh(gridMesh(3, 3, (u, v) => [8 * u - 4, 0, 8 * v - 4]));
    expectDepth({ shape: floor }, { shape: cube, position: [0.2, 0.9, 0] }, 0.1, [0, 1, 0]);
  });

  it('is found to 5% of what dense sampling finds, and bounded by its error', () => {
    const solids = [
      blobMesh(16, 10, 0.3),
      torusMesh(0.8, 0.3, 14, 8),
      tubeMesh(0.5, 0.8, 0.7, 12),
      boxMesh([1, 0.5, 0.2]),
      blobMesh(12, 8),
      joinMeshes(pegMesh(0.3, 1, 12), boxMesh([0.6, 0.3, 0.2], [0.4, 0.5, 0])),
    ].map(mesh);
    const others = [...solids, box({ halfExtents: [0.7, 0.2, 0.4] }), cylinder({ radius: 0.4, halfHeight: 0.7 })];
    let overlaps = 0;
    for (let i = 0; i < 72; i++) {
      const a = { shape: solids[i % solids.length], rotation: random.rotation() };
      const b = { shape: random.pick(others), position: scale(random.direction(), 3), rotation: random.rotation() };
      const apart = distance(a, b);
      b.position = add(b.position, scale(apart.normal, -apart.distance - random.pick([0.003, 0.05, 0.3, 1])));
      const found = measured(a, b);
      if (found.distance > 0) continue;
      overlaps++;
      const sampled = sampleDepth(a, b, apart.pointA, found);
      expect(-found.distance).toBeGreaterThanOrEqual(sampled / 1.05);
      expect(-found.distance).toBeLessThanOrEqual(sampled * 1.05);
      expect(-found.distance + found.error).toBeGreaterThanOrEqual(sampled);
    }
    expect(overlaps).toBeGreaterThan(60);
  });
});

/** The best of many random points and of those on the reported segment, each of the best few then improved by a random walk. */
function sampleDepth(a, b, firstContact, { pointA, normal, distance: signed }) {
  const at = (point) => ({ point, depth: -closestPoint(a, point).distance - closestPoint(b, point).distance });
  const scattered = Array.from({ length: 600 }, () => at(random.point(1.3))).sort((p, q) => q.depth - p.depth);
  const along = Array.from({ length: 101 }, (_, i) => at(add(pointA, scale(normal, (signed * i) / 100))));
  const reported = along.sort((p, q) => q.depth - p.depth)[0];
  const walked = [...scattered.slice(0, 4), at(firstContact), reported].map((start) => {
    let best = start;
    for (let step = 0.2; step > 1e-5; step *= 0.96) {
      const next = at(add(best.point, random.point(step)));
      if (next.depth > best.depth) best = next;
    }
    return best.depth;
  });
  return Math.max(...walked);
}
