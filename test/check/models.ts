import { mesh } from '../../build/index.js';
import { CORNERS, TRIANGLES } from '../io/models.ts';

/** The twelve triangles of a box, each as three points, wound outward. */
export const faces = (min, size) =>
  TRIANGLES.map((triangle) => triangle.map((i) => CORNERS[i].map((x, axis) => min[axis] + x * size[axis])));

export const inward = (triangles) => triangles.map((triangle) => triangle.toReversed());

export const partOf = (name, triangles) => ({ name, shape: mesh({ vertices: triangles.flat() }) });

export const brick = (name, min, size) => partOf(name, faces(min, size));

export const plate = brick('plate', [0, 0, -10], [100, 20, 10]);

/** A pin that stands on the plate, `sunk` into it. */
export const pin = (x, sunk, name = 'pin') => brick(name, [x, 5, -sunk], [5, 5, 20]);

/** Each triangle cut into four, `times` over. */
export function subdivided(triangles, times) {
  const middle = (p, q) => p.map((x, axis) => (x + q[axis]) / 2);
  const quarters = ([a, b, c]) => {
    const [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
    return [
      [a, ab, ca],
      [ab, b, bc],
      [ca, bc, c],
      [ab, bc, ca],
    ];
  };
  return times === 0 ? triangles : subdivided(triangles.flatMap(quarters), times - 1);
}

/** A tube along Z of so many `sides`, turned by `phase` sides. */
export function tube(inner, outer, [low, high], sides = 24, phase = 0) {
  const profile = [
    [inner, low],
    [outer, low],
    [outer, high],
    [inner, high],
  ];
  const at = (side, corner) => {
    const [[radius, z], angle] = [profile[corner % 4], (2 * Math.PI * ((side % sides) + phase)) / sides];
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  };
  return Array.from({ length: 4 * sides }, (_, i) => [i >> 2, i & 3]).flatMap(([side, corner]) => [
    [at(side, corner), at(side + 1, corner), at(side + 1, corner + 1)],
    [at(side, corner), at(side + 1, corner + 1), at(side, corner + 1)],
  ]);
}
