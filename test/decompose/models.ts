// Meshes whose true distance is known in closed form.
import { many } from '../hull/clouds.ts';

/** Turns an outline of `[radius, height]` points about Y. A closed anticlockwise outline gives a solid. */
export function revolve(outline, sides) {
  const vertices = outline.flatMap(([radius, y]) =>
    many(sides, (i) => [radius * Math.cos((2 * Math.PI * i) / sides), y, radius * Math.sin((2 * Math.PI * i) / sides)]),
  );
  const indices = many((outline.length - 1) * sides, (a) => {
    const b = a % sides === sides - 1 ? a + 1 - sides : a + 1;
    return [a, a + sides, b, b, a + sides, b + sides];
  });
  return { vertices, indices: indices.flat() };
}

const BOX_QUADS = [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 0, 2, 3, 1, 4, 5, 7, 6, 2, 6, 7, 3];

/** The last two triangles are the lid. */
export function cuboid(min, max) {
  const vertices = many(8, (i) => many(3, (axis) => ((i >> axis) & 1 ? max : min)[axis]));
  return { vertices, indices: many(6, (quad) => [0, 1, 2, 0, 2, 3].map((k) => BOX_QUADS[4 * quad + k])).flat() };
}

export const insideOut = ({ vertices, indices }) => ({ vertices, indices: [...indices].reverse() });

export const join = (...models) =>
  models.reduce((a, b) => ({
    vertices: [...a.vertices, ...b.vertices],
    indices: [...a.indices, ...b.indices.map((i) => i + a.vertices.length)],
  }));

/** Negative inside. */
export function boxDistance(point, min, max) {
  const gaps = point.map((x, axis) => Math.max(min[axis] - x, x - max[axis]));
  return Math.hypot(...gaps.map((gap) => Math.max(gap, 0))) + Math.min(Math.max(...gaps), 0);
}

const circle = (steps) => many(steps + 1, (i) => (2 * Math.PI * (i % steps)) / steps);

/** `slack` is how far the facets depart from `distance`. */
export const torus = {
  ...revolve(
    circle(24).map((angle) => [1 + 0.4 * Math.cos(angle), 0.4 * Math.sin(angle)]),
    48,
  ),
  distance: ([x, y, z]) => Math.hypot(Math.hypot(x, z) - 1, y) - 0.4,
  slack: 0.007,
};

export const cup = {
  // biome-ignore format: an outline
  ...revolve([[0, -1], [1, -1], [1, 1], [0.85, 1], [0.85, -0.8], [0, -0.8]], 48),
  distance: ([x, y, z]) => {
    const point = [Math.hypot(x, z), y];
    return Math.min(boxDistance(point, [-1, -1], [1, -0.8]), boxDistance(point, [0.85, -1], [1, 1]));
  },
  slack: 0.003,
};

/** Boxes, given as `[min, max]`, that may overlap. */
export const boxes = (...list) => ({
  ...join(...list.map(([min, max]) => cuboid(min, max))),
  distance: (point) => Math.min(...list.map(([min, max]) => boxDistance(point, min, max))),
  slack: 1e-12,
});
