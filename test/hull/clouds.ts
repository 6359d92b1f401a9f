// Clouds that break hull builders and support look-ups.
import { add, rotate, scale } from '../support/vectors.ts';

export const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const flatten = (points) => new Float64Array(points.flat());
export const ring = (sides, y, radius = 1) =>
  many(sides, (i) => [radius * Math.cos((2 * Math.PI * i) / sides), y, radius * Math.sin((2 * Math.PI * i) / sides)]);

/** Each makes about `count` points. */
export const FAMILIES = {
  ball: (random, count) => many(count, () => random.point()),
  sphere: (random, count) => many(count, () => random.direction()),
  lattice: (random, count) => many(count, () => many(3, () => random.integer(5))),
  'lattice ball': (random, count) => many(count, () => scale(random.direction(), 9).map(Math.round)),
  prism: (_, count) => [...ring(count, 1), ...ring(count, -1)],
  coin: (_, count) => [...ring(count, 1e-6), ...ring(count, 0)],
  cone: (_, count) => [...ring(count, 0), [0, 1, 0]],
  disc: (_, count) => ring(count, 0),
  'tilted sheet': (random, count) =>
    many(count, () => random.direction(2).map((x) => Math.round(500 * x))).map(([u, v]) => [u + v, u - v, 3 * u]),
  lens: (random, count) => many(count, () => random.direction().map((x, axis) => (axis ? x : 1e-13 * x))),
  needle: (random, count) => many(count, () => random.direction().map((x, axis) => (axis ? 1e-12 * x : x))),
  line: (random, count) => many(count, () => scale([1, 2, -3], random.integer(50))),
  'cube edges': (random, count) =>
    many(count, (i) => many(3, (axis) => (axis === i % 3 ? random.next() : random.integer(2)))),
  repeated: (random, count) => {
    const few = many(1 + random.integer(6), () => random.point());
    return many(count, () => random.pick(few));
  },
};

/** Turning a cloud makes what was exactly flat or straight only nearly so. */
export const PLACEMENTS = {
  plain: (points) => points,
  turned: (points, random) => {
    const rotation = random.rotation();
    return points.map((point) => rotate(rotation, point));
  },
  rounded: (points, random) => PLACEMENTS.turned(points, random).map((point) => point.map(Math.fround)),
  far: (points, random) => PLACEMENTS.turned(points, random).map((point) => add(point, [1e9, -3e8, 7e5])),
  tiny: (points, random) => PLACEMENTS.turned(points, random).map((point) => scale(point, 1e-140)),
  huge: (points) => points.map((point) => scale(point, 1e55)),
};
