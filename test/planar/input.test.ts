import * as space from 'osculate';
import * as plane from 'osculate/2d';
import { expect, test } from 'vitest';
import { seeded } from '../support/random.ts';
import { ELL, ordinaryShape, somewhere, starPolygon } from './cases.ts';

const { box, circle, closestPoint, distance, polygon, shapeFromJSON } = plane;
const disc = { shape: circle({ radius: 1 }) };
const ell = { shape: polygon({ points: ELL }) };
const floor = { shape: plane.halfSpace({ normal: [0, 1] }) };
const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];

test('every shape writes the object that it was made from', () => {
  const random = seeded(1);
  for (let i = 0; i < 100; i++) {
    const children = [
      somewhere(random, ordinaryShape(random)),
      { shape: starPolygon(random) },
      { shape: { type: 'halfSpace', normal: [0, 2] } },
    ];
    const line = { type: 'polyline', points: ELL, closed: true, oneSided: true };
    const pill = { type: 'capsule', from: [0, 1], to: [2, 3], radius: 1 };
    const json = {
      type: 'scaled',
      scale: -2,
      shape: { type: 'compound', children: [...children, { shape: line }, { shape: pill }] },
    };
    expect(JSON.parse(JSON.stringify(shapeFromJSON(json)))).toEqual(json);
  }
});

test('shapes copy what they are given, and are read-only', () => {
  const halfExtents = [1, 2];
  const shape = box({ halfExtents });
  halfExtents[0] = 5;
  expect(shape).toMatchObject({ type: 'box', dimensions: 2, halfExtents: [1, 2] });
  expect(() => Object.assign(shape.halfExtents, [3])).toThrow(TypeError);
  expect(() => Object.assign(ell.shape, { type: 'box' })).toThrow(TypeError);
  expect(plane.convexHull({ points: new Float32Array(square(0, 0, 2).flat()) }).area).toBe(4);
});

test('closing points, duplicates, collinear points, spikes and either winding make the same polygon', () => {
  const untidy = [
    [0, 0],
    [0, 0],
    [2, 0],
    [4, 0],
    [4, 1],
    [6, 1],
    [4, 1],
    [4, 1],
    [1, 1],
    [1, 4],
    [0, 4],
    [0, 2],
    [0, 0],
  ];
  for (const points of [untidy, untidy.toReversed(), untidy.flat()]) {
    const random = seeded(2);
    const collider = { shape: polygon({ points }) };
    for (let i = 0; i < 100; i++) {
      const point = random.point(6, 2);
      expect(closestPoint(collider, point).distance).toBeCloseTo(closestPoint(ell, point).distance, 12);
    }
  }
  expect(plane.raycast({ shape: polygon({ points: untidy }) }, { origin: [2, 2], direction: [0, -1] }).triangle).toBe(
    7,
  );
});

test('rings may touch at a point, and a convex polygon is a convex shape', () => {
  const holes = [
    [
      [0, 2],
      [1, 1],
      [1, 3],
    ],
    [
      [1, 1],
      [3, 1],
      [4, 4],
    ],
  ];
  expect(closestPoint({ shape: polygon({ points: square(0, 0, 4), holes }) }, [0.9, 2]).distance).toBeCloseTo(0.1, 12);
  expect(plane.support({ shape: polygon({ points: square(0, 0, 4) }) }, [1, 1])).toEqual([4, 4]);
});

const doubled = (shape, times) =>
  times ? doubled(plane.compound({ children: Array(32).fill({ shape }) }), times - 1) : shape;

test.each([
  ['INVALID_SHAPE', /crosses itself: the edge of points from/, () => polygon({ points: [0, 0, 2, 2, 2, 0, 0, 2] })],
  ['INVALID_SHAPE', /crosses itself/, () => polygon({ points: [0, 0, 1, 1, 2, 2, 2, 0, 1, 1, 0, 2] })],
  ['INVALID_SHAPE', /crosses itself/, () => polygon({ points: [0, 0, 1, 1, 3, 3, 2, 0, 0, 2] })],
  ['INVALID_SHAPE', /crosses itself/, () => polygon({ points: [0, 3, 2, -3, -3, 1, 3, 1, -2, -3] })],
  ['INVALID_SHAPE', /crosses itself.*holes\[0\]/, () => polygon({ points: square(0, 0, 4), holes: [square(3, 3, 2)] })],
  ['INVALID_SHAPE', /holes\[0\] lies outside/, () => polygon({ points: square(0, 0, 4), holes: [square(5, 5, 1)] })],
  [
    'INVALID_SHAPE',
    /holes\[1\] lies outside/,
    () => polygon({ points: square(0, 0, 9), holes: [square(1, 1, 5), square(2, 2, 1)] }),
  ],
  ['INVALID_SHAPE', /no area/, () => polygon({ points: [0, 0, 1, 1, 2, 2] })],
  [
    'INVALID_SHAPE',
    /two different points/,
    () =>
      plane.polyline({
        points: [
          [1, 1],
          [1, 1],
        ],
      }),
  ],
  ['INVALID_SHAPE', /radius.*-1/, () => circle({ radius: -1 })],
  ['INVALID_SHAPE', /halfExtents.*\[x, y\]/, () => box({ halfExtents: [1, 1, 1] })],
  [
    'INVALID_SHAPE',
    /points\[1\]/,
    () =>
      plane.convexHull({
        points: [
          [0, 0],
          [Number.NaN, 0],
        ],
      }),
  ],
  ['INVALID_SHAPE', /scale.*never zero/, () => plane.scaled({ shape: disc.shape, scale: [1, 0] })],
  ['INVALID_ARGUMENT', /support writes/, () => plane.customConvex({ support() {} })],
  ['INVALID_SHAPE', /type.*circle/, () => shapeFromJSON({ type: 'sphere', radius: 1 })],
  [
    'LIMIT_EXCEEDED',
    /at most/,
    () => plane.compound({ children: Array(2000).fill({ shape: doubled(disc.shape, 2) }) }),
  ],
  ['UNSUPPORTED', /b.shape is a 3D sphere/, () => distance(disc, { shape: space.sphere({ radius: 1 }) })],
  ['UNSUPPORTED', /2D circle/, () => space.distance(disc, disc)],
  ['UNSUPPORTED', /3D sphere.*world is 2D/, () => new plane.World().add({ shape: space.sphere({ radius: 1 }) })],
  ['UNSUPPORTED', /half-spaces/, () => plane.intersects(floor, floor)],
  ['UNSUPPORTED', /convex.*polygon/, () => plane.support(ell, [1, 0])],
  ['UNSUPPORTED', /convex.*polygon/, () => plane.minkowskiSum({ a: disc, b: ell })],
  ['UNSUPPORTED', /'sat'.*circle/, () => plane.penetration(disc, disc, { method: 'sat' })],
  ['UNSUPPORTED', /no JSON/, () => JSON.stringify(plane.customConvex({ support: (d, out) => Object.assign(out, d) }))],
  ['INVALID_ARGUMENT', /a must be a collider/, () => distance(disc.shape, disc)],
  ['INVALID_ARGUMENT', /method/, () => plane.intersects(disc, disc, { method: 'epa' })],
  ['INVALID_ARGUMENT', /cache/, () => distance(disc, disc, { cache: space.createCache() })],
  ['INVALID_ARGUMENT', /out/, () => distance(disc, disc, { out: space.createSeparation() })],
  ['INVALID_ARGUMENT', /margin/, () => plane.contacts(disc, disc, { margin: Number.NaN })],
  ['INVALID_ARGUMENT', /ray.direction/, () => plane.raycast(disc, { origin: [0, 0], direction: [0, 0] })],
  ['INVALID_POSE', /b.position.*\{x, y, z\}/, () => distance(disc, { ...disc, position: { x: 1, y: 2, z: 3 } })],
  ['INVALID_POSE', /a.rotation.*radians/, () => distance({ ...disc, rotation: [0, 0, 0, 1] }, disc)],
  ['INVALID_POSE', /a.to.position/, () => plane.timeOfImpact({ ...disc, to: { position: [Infinity, 0] } }, disc)],
])('refuses with %s and %s, and goes on working', (code, message, call) => {
  expect(call).toThrow(message);
  expect(call).toThrow(expect.objectContaining({ name: 'OsculateError', code }));
  expect(distance(ell, { ...disc, position: [6, 0.5] }).distance).toBe(1);
});
