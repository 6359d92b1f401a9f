import * as spatial from 'osculate';
import * as planar from 'osculate/2d';
import { describe, expect, test } from 'vitest';
import { blobMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';

const code = (wanted) => expect.objectContaining({ name: 'OsculateError', code: wanted });

function nest(shape, levels, wrap) {
  for (let level = 0; level < levels; level++) shape = wrap(shape, level);
  return shape;
}

describe.each([
  [
    '3D',
    spatial,
    spatial.ellipsoid({ radii: [1, 2, 3] }),
    [1, 0, 0],
    (angle) => [0.6, 0.8 * Math.sin(angle), 0, Math.cos(angle)],
  ],
  ['2D', planar, planar.ellipse({ radii: [1, 2] }), [1, 0], (angle) => angle],
])('%s', (_, library, oval, alongX, turnBy) => {
  test.each(['minkowskiSum', 'minkowskiDifference'])(
    'a %s of a shape with itself, forty times over, is quick',
    (name) => {
      const shape = nest(oval, 40, (half) => library[name]({ a: { shape: half }, b: { shape: half } }));
      expect(library.support({ shape }, alongX)[0] / 2 ** 40).toBeCloseTo(1, 12);
      if (name === 'minkowskiSum') expect(() => JSON.stringify(shape)).toThrow(code('LIMIT_EXCEEDED'));
    },
  );

  test('operands that are turned differently at every level are refused in good time', () => {
    const wrap = (shape, level) =>
      library.minkowskiSum({ a: { shape }, b: { shape, rotation: turnBy(Math.sqrt(level + 2)) } });
    expect(() => nest(oval, 60, wrap)).toThrow(code('LIMIT_EXCEEDED'));
  });

  test('deep nesting gives an error of our own', () => {
    expect(() => nest(oval, 20_000, (shape) => library.minkowskiSum({ a: { shape }, b: { shape: oval } }))).toThrow(
      code('LIMIT_EXCEEDED'),
    );
    const boxed = nest(oval, 20_000, (shape) => library.compound({ children: [{ shape }] }));
    expect(library.bounds({ shape: boxed }).max[0]).toBeCloseTo(1, 9);
    expect(() => JSON.stringify(boxed)).toThrow(code('LIMIT_EXCEEDED'));
    expect(JSON.stringify(oval)).toContain('radii');
  });

  test('a frozen out is refused', () => {
    const [a, ray] = [{ shape: oval }, { origin: alongX, direction: alongX }];
    const queries = [
      [library.createSeparation, (out) => library.distance(a, a, { out })],
      [library.createPenetration, (out) => library.penetration(a, a, { out })],
      [library.createImpact, (out) => library.timeOfImpact(a, a, { out })],
      [library.createRayHit, (out) => library.raycast(a, ray, { out })],
      [library.createClosestPoint, (out) => library.closestPoint(a, alongX, { out })],
    ];
    for (const [create, query] of queries) {
      const shallow = create();
      Object.freeze(shallow.normal);
      for (const out of [Object.freeze(create()), shallow]) expect(() => query(out)).toThrow(code('INVALID_ARGUMENT'));
    }
    expect(() => library.support(a, alongX, Object.freeze([...alongX]))).toThrow(code('INVALID_ARGUMENT'));
  });
});

test('deeply nested solids and stretched roundings work, or are refused', () => {
  const blob = spatial.mesh(blobMesh(4, 3));
  const wraps = [
    (shape) => spatial.csg({ operation: 'union', children: [{ shape }] }),
    (shape, level) =>
      spatial.scaled({ shape: spatial.rounded({ shape, radius: 1e-6 }), scale: level % 2 ? [1, 2, 1] : [1, 0.5, 1] }),
  ];
  for (const wrap of wraps) {
    try {
      expect(spatial.closestPoint({ shape: nest(blob, 1200, wrap) }, [0, 9, 0]).distance).toBeCloseTo(8, 1);
    } catch (error) {
      expect(error.name).toBe('OsculateError');
    }
  }
});

test('a cache changes no answer about two meshes', () => {
  const random = seeded(1);
  const shapes = [spatial.mesh(blobMesh(16, 12, 0.3)), spatial.mesh(blobMesh(6, 5))];
  const cache = spatial.createCache();
  for (let trial = 0; trial < 200; trial++) {
    const a = { shape: shapes[0] };
    const b = {
      shape: shapes[+(trial % 9 === 0)],
      position: [2 + 0.3 * Math.sin(trial / 5), 0.2, 0],
      rotation: trial % 7 ? [trial / 200, 0, 0, 1] : random.rotation(),
    };
    expect(spatial.intersects(a, b, { cache })).toBe(spatial.intersects(a, b));
    const [warm, cold] = [spatial.distance(a, b, { cache }), spatial.distance(a, b)];
    expect(Math.abs(warm.distance - cold.distance)).toBeLessThanOrEqual(warm.error + cold.error + 1e-14);
  }
});
