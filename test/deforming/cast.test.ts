import {
  box,
  compound,
  cylinder,
  deformableMesh,
  distance,
  halfSpace,
  heightfield,
  mesh,
  selfIntersections,
  sphere,
  timeOfImpact,
  World,
} from 'osculate';
import { expect, test } from 'vitest';
import { ball } from '../splines/shapes.ts';
import { boxMesh, gridMesh } from '../support/meshes.ts';
import { seeded } from '../support/random.ts';
import { add, length, scale, subtract, turn } from '../support/vectors.ts';
import { cloth } from './cloth.ts';

const random = seeded(11);
const between = (from, to, time) => from.map((point, i) => add(point, scale(subtract(to[i], point), time)));
const moving = (from, to, indices) => ({ shape: deformableMesh({ vertices: from, indices }), to: { vertices: to } });
const FACE = [
  [-1, 0, -1],
  [1, 0, -1],
  [0, 0, 1],
];
const spike = (y) => [
  [0, y, 0],
  [0.1, y + 0.1, 0],
  [0, y + 0.1, 0.1],
];

test('a vertex that crosses a face within one step is caught', () => {
  const hit = timeOfImpact({ shape: mesh({ vertices: FACE }) }, moving(spike(1), spike(-3)));
  expect(hit).toMatchObject({ converged: true, triangleA: 0, triangleB: 0 });
  expect(hit.time).toBeCloseTo(0.25, 9);
  expect(length(hit.pointA) + length(subtract(hit.normal, [0, 1, 0]))).toBeLessThan(1e-6);
  const both = moving([...FACE, ...spike(1)], [...FACE, ...spike(-3)]);
  expect(timeOfImpact(both, both).time).toBeCloseTo(0.25, 9);
  expect(timeOfImpact(both, { ...both }, { margin: 0.2 }).time).toBeCloseTo(0.2, 9);
});

test('edges that cross within one step are caught', () => {
  const blade = (y) => [
    [-1, y, 0],
    [1, y, 0],
    [0, y + 1, 0],
  ];
  const ridge = [
    [0, 0, -1],
    [0, 0, 1],
    [0, -1, 0],
  ];
  expect(timeOfImpact(moving(blade(1), blade(-9)), moving(ridge, ridge)).time).toBeCloseTo(0.1, 9);
  const both = moving([...ridge, ...blade(1)], [...ridge, ...blade(-9)]);
  expect(timeOfImpact(both, both).time).toBeCloseTo(0.1, 9);
});

test.each([
  ['sphere', sphere({ radius: 0.4 })],
  ['cylinder', cylinder({ radius: 0.3, halfHeight: 0.4 })],
  ['half-space', halfSpace({ normal: [0, 1, 0] })],
  ['mesh', mesh(boxMesh([0.3, 0.4, 0.2]))],
  ['heightfield', heightfield({ rows: 2, columns: 3, heights: [0, 0.2, 0, 0.1, 0, 0.3], size: [2, 2] })],
  [
    'compound',
    compound({
      children: [-0.4, 0.4].map((x) => ({ shape: box({ halfExtents: [0.2, 0.2, 0.2] }), position: [x, 0, 0] })),
    }),
  ],
  ['NURBS sphere', ball(0.4)],
])('a sheet that deforms and turns first touches a %s when it says', (name, shape) => {
  for (let i = 0; i < (name === 'NURBS sphere' ? 2 : 8); i++) {
    const { vertices, indices } = gridMesh(3, 3, (u, v) => add([2 * u - 1, 1.5, 2 * v - 1], random.point(0.1)));
    const end = vertices.map((point) => add(point, add([0, -3, 0], random.point(0.5))));
    const [axis, angle, shift] = [random.point(1), i % 2 ? 0.8 : 0, random.point(0.2)];
    const sheet = moving(vertices, end, indices);
    Object.assign(sheet.to, { rotation: turn(axis, angle), position: shift });
    const hit = i < 4 ? timeOfImpact(sheet, { shape }) : timeOfImpact({ shape }, sheet);
    const gapAt = (time) => {
      const frozen = mesh({ vertices: between(vertices, end, time), indices });
      return distance({ shape: frozen, rotation: turn(axis, angle * time), position: scale(shift, time) }, { shape })
        .distance;
    };
    expect(hit.converged).toBe(true);
    expect(Math.abs(gapAt(hit.time))).toBeLessThan(2e-6);
    for (let k = 0; k < 8; k++) expect(gapAt((hit.time * k) / 8)).toBeGreaterThan(0);
  }
});

test('a crumpling sheet is clear of itself until the impact, and crosses itself just after', () => {
  let hits = 0;
  for (let i = 0; i < 30; i++) {
    const { vertices, indices } = gridMesh(4, 4, (u, v) => add([u, 0, v], random.point(0.05)));
    const end = vertices.map((point) => add(point, random.point(0.4)));
    const sheet = moving(vertices, end, indices);
    const hit = timeOfImpact(sheet, sheet);
    const crossings = (time) => selfIntersections(mesh({ vertices: between(vertices, end, time), indices })).length;
    for (let k = 0; k < 20; k++) expect(crossings(((hit?.time ?? 1) * k) / 19.001)).toBe(0);
    if (hit === null) continue;
    hits++;
    expect(hit.converged).toBe(true);
    expect(crossings(hit.time + 1e-6)).toBeGreaterThan(0);
  }
  expect(hits).toBeGreaterThan(15);
});

test('a cloth of 20,000 triangles is caught as it folds through itself', () => {
  const [{ vertices, indices }, { vertices: end }] = [cloth(100, 0.7), cloth(100, 0.85)];
  const sheet = moving(vertices, end, indices);
  const { time } = timeOfImpact(sheet, sheet);
  const crossings = (at) => selfIntersections(mesh({ vertices: between(vertices, end, at), indices })).length;
  expect([crossings(time - 1e-6), Math.sign(crossings(time + 1e-6))]).toEqual([0, 1]);
}, 30_000);

test('a sheet at rest on a floor may lift or slide, but not sink', () => {
  const { vertices, indices } = gridMesh(2, 2, (u, v) => [u - 0.5, 0, v - 0.5]);
  const slab = [2, 1, 2];
  for (const shape of [box({ halfExtents: slab }), mesh(boxMesh(slab))]) {
    const floor = { shape, position: [0, -1, 0] };
    const cast = (way, options = { ignoreSeparating: true }) =>
      timeOfImpact(
        floor,
        moving(
          vertices,
          vertices.map((point) => add(point, way)),
          indices,
        ),
        options,
      )?.time;
    expect([cast([0, 1, 0]), cast([1, 0, 0]), cast([0, -1, 0]), cast([0, 1, 0], {})]).toEqual([
      undefined,
      undefined,
      0,
      0,
    ]);
  }
});

test('a world casts moving vertices, and bad ones are refused', () => {
  const world = new World();
  const body = world.add({ shape: sphere({ radius: 1 }), position: [0, -6, 0] });
  const falling = moving(spike(1), spike(-11));
  expect(world.cast(falling)).toMatchObject({ body, time: expect.closeTo(0.5, 6) });
  expect(() => timeOfImpact(body, { ...falling, to: { vertices: [0, 0, 0] } })).toThrow(
    /count of b.to.vertices must be 3/,
  );
  expect(() => timeOfImpact({ ...body, to: { vertices: FACE } }, falling)).toThrow(/a.shape is a sphere/);
});
