import { box, closestPoint, cone, cylinder, distance, intersects, mesh, penetration, rounded } from 'osculate';
import { describe, expect, it } from 'vitest';
import { boxMesh, joinMeshes, latheMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, scale } from '../support/vectors.ts';

/** An upright spike, whose first vertex is at the top, so that no search starts from its tip. */
const needle = ([x, y, z]) => ({
  vertices: [
    [x + 1e-3, 1, z],
    [x, 1, z + 1e-3],
    [x - 1e-3, 1, z - 1e-3],
    [x, y, z],
  ],
  indices: [0, 2, 1, 3, 0, 1, 3, 1, 2, 3, 2, 0],
});

describe("a thin overlap's error", () => {
  it.each([
    ['under the point of a drilled hole', 32, 0.0033, 0.02],
    ['past the corners of a three-sided hole', 3, 0.008, 0.18],
    ['past the corners of a five-sided hole', 5, 0.0037, 0.18],
  ])('covers a spike that ends %s, beside one that is nearly as deep', (_, sides, radius, depth) => {
    const random = seeded(sides);
    const profile = [
      [0, -1],
      [1, -1],
      [1, 0],
      [radius, 0],
      [0, -depth],
    ];
    const plate = { shape: mesh(latheMesh(profile, sides)) };
    for (let i = 0; i < 80; i++) {
      const tip = [random.between(-0.03, 0.03), random.between(-0.04, -0.01), random.between(-0.03, 0.03)];
      const deepest = -closestPoint(plate, tip).distance;
      if (deepest <= 0) continue;
      const spikes = mesh(joinMeshes(needle([0.6, -0.85 * deepest, 0.05]), needle(tip)));
      const found = penetration(plate, { shape: spikes });
      expect(found.depth + found.error).toBeGreaterThanOrEqual(deepest);
      expect(found.error).toBeLessThan(0.2 * deepest);
    }
  });
});

describe('within the tolerance of touching', () => {
  const cube = mesh(boxMesh([1, 1, 1]));

  it.each([
    ['a mesh', cube],
    ['a rounded mesh', rounded({ shape: cube, radius: 0.5 })],
  ])('the three queries agree about %s and a curved shape', (_, shape) => {
    const random = seeded(4);
    const others = [
      cylinder({ halfHeight: 1, radius: 0.5 }),
      cone({ halfHeight: 1, radius: 1 }),
      rounded({ shape: box({ halfExtents: [1, 0.5, 0.5] }), radius: 0.1 }),
    ];
    const a = { shape };
    for (let i = 0; i < 150; i++) {
      const apart = { shape: others[i % 3], position: scale(random.direction(), 5), rotation: random.rotation() };
      const gap = distance(a, apart, { tolerance: 0 });
      const left = random.between(-1, 1) * 10 ** random.between(-12, -6);
      const b = { ...apart, position: add(apart.position, scale(gap.normal, left - gap.distance)) };
      const touching = intersects(a, b);
      expect([distance(a, b).distance <= 0, penetration(a, b) !== null]).toEqual([touching, touching]);
    }
  });
});
