import * as o from 'osculate';
import { expect, test } from 'vitest';

const ball = o.sphere({ radius: 1 });
const [a, b] = [{ shape: ball }, { shape: o.box({ halfExtents: [1, 1, 1] }), position: [3, 0, 0] }];
const ray = { origin: [0, 0, 5], direction: [0, 0, -1] };
const loop = { type: 'rounded', radius: 1 };
loop.shape = loop;

const REFUSALS = {
  INVALID_SHAPE: [
    [/sphere radius .* got -1/, () => o.sphere({ radius: -1 })],
    [/sphere radius .* got NaN/, () => o.sphere({ radius: Number.NaN })],
    [/sphere radius .* got "1"/, () => o.sphere({ radius: '1' })],
    [/sphere's argument must be an object such as \{ radius: 1 \}, but got 2/, () => o.sphere(2)],
    [
      /halfExtents must be an array \[x, y, z\] or an object \{ x, y, z \}, but got \{x, y\}/,
      () => o.box({ halfExtents: { x: 1, y: 1 } }),
    ],
    [/halfExtents\[1\] .* got -2/, () => o.box({ halfExtents: [1, -2, 1] })],
    [/cone halfHeight .* got undefined/, () => o.cone({ height: 1, radius: 1 })],
    [/capsule to must be/, () => o.capsule({ from: [0, 0, 0], radius: 1 })],
    [/at least one point/, () => o.convexHull({ points: [] })],
    [/multiple of 3, but got 4/, () => o.convexHull({ points: [1, 2, 3, 4] })],
    [
      /points\[1\] .* got \[0, Infinity, 0\]/,
      () =>
        o.convexHull({
          points: [
            [0, 0, 0],
            [0, Infinity, 0],
          ],
        }),
    ],
    [/never zero/, () => o.scaled({ shape: ball, scale: [1, 0, 1] })],
    [/not a collider/, () => o.rounded({ shape: a, radius: 1 })],
    [/must be a function/, () => o.customConvex({})],
    [/shapeFromJSON/, () => o.distance({ shape: ball.toJSON() }, b)],
    [/shape.shape.type must be one of sphere/, () => o.shapeFromJSON({ type: 'scaled', shape: { type: 'toString' } })],
  ],
  INVALID_POSE: [
    [/b.position .* finite.* got \[NaN, 0, 0\]/, () => o.distance(a, { ...b, position: [Number.NaN, 0, 0] })],
    [/a.position must be an array/, () => o.intersects({ ...a, position: { x: 0, y: 0 } }, b)],
    [/a.position must be an array/, () => o.intersects({ ...a, position: [0, 0] }, b)],
    [/a.rotation .* not zero/, () => o.penetration({ ...a, rotation: [0, 0, 0, 0] }, b)],
    [/rotation must be an array \[x, y, z, w\]/, () => o.bounds({ ...a, rotation: [0, 1, 0] })],
  ],
  INVALID_ARGUMENT: [
    [/a must be a collider, but got a sphere shape. Wrap it/, () => o.distance(ball, b)],
    [/b must be a collider/, () => o.distance(a)],
    [/margin .* got -1/, () => o.intersects(a, b, { margin: -1 })],
    [/maxDistance .* got NaN/, () => o.distance(a, b, { maxDistance: Number.NaN })],
    [/method must be one of 'gjk', 'mpr', 'sat'/, () => o.intersects(a, b, { method: 'epa' })],
    [/createCache/, () => o.distance(a, b, { cache: {} })],
    [/createSeparation/, () => o.distance(a, b, { out: {} })],
    [/options must be an object/, () => o.distance(a, b, 0.5)],
    [/direction must be a vector that is not zero/, () => o.support(a, [0, 0, 0])],
    [/ray.origin/, () => o.raycast(a, { direction: ray.direction })],
    [/ray.maxDistance/, () => o.raycast(a, { ...ray, maxDistance: -1 })],
    [/point must be/, () => o.closestPoint(a, [1, 2, null])],
    [/support writes into out/, () => o.customConvex({ support() {} })],
  ],
  UNSUPPORTED: [
    [/'sat' takes only boxes and hulls, but a is a sphere/, () => o.intersects(a, b, { method: 'sat' })],
    [/supportVertex needs a convexHull/, () => o.supportVertex(b, [1, 0, 0])],
    [/has no JSON/, () => JSON.stringify(o.customConvex({ support: (direction) => direction }))],
  ],
  LIMIT_EXCEEDED: [[/nested more than/, () => o.shapeFromJSON(loop)]],
};

const cases = Object.entries(REFUSALS).flatMap(([code, calls]) =>
  calls.map(([message, call]) => [code, message, call]),
);

test.each(cases)('%s %s', (code, message, call) => {
  expect(call).toThrow(o.OsculateError);
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
  expect(o.distance(a, b).distance).toBe(1);
});
