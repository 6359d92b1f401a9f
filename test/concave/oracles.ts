// Answers by looking at every triangle. None of this shares code with the library.
import { add, cross, dot, length, scale, subtract } from '../support/vectors.ts';

function toSegment(point, from, to) {
  const edge = subtract(to, from);
  const t = Math.min(1, Math.max(0, dot(subtract(point, from), edge) / dot(edge, edge) || 0));
  return length(subtract(point, add(from, scale(edge, t))));
}

export function toTriangle(point, [a, b, c]) {
  const normal = cross(subtract(b, a), subtract(c, a));
  const edges = [
    [a, b],
    [b, c],
    [c, a],
  ];
  const over =
    length(normal) > 1e-10 && edges.every(([p, q]) => dot(cross(subtract(q, p), subtract(point, p)), normal) > 0);
  if (over) return Math.abs(dot(subtract(point, a), normal)) / length(normal);
  return Math.min(...edges.map(([p, q]) => toSegment(point, p, q)));
}

export function winding(point, triangles) {
  let sum = 0;
  for (const triangle of triangles) {
    const [a, b, c] = triangle.map((corner) => subtract(corner, point));
    const [p, q, r] = [length(a), length(b), length(c)];
    sum += Math.atan2(dot(a, cross(b, c)), p * q * r + dot(a, b) * r + dot(b, c) * p + dot(c, a) * q);
  }
  return sum / (2 * Math.PI);
}

export const toSurface = (point, triangles) => Math.min(...triangles.map((triangle) => toTriangle(point, triangle)));

export const signedDistance = (point, triangles) =>
  toSurface(point, triangles) * (Math.abs(winding(point, triangles)) > 0.5 ? -1 : 1);

/** The distance along a unit ray to each triangle, or Infinity. */
export function rayDistances(origin, direction, triangles) {
  return triangles.map(([a, b, c]) => {
    const [u, v, w] = [subtract(b, a), subtract(c, a), subtract(origin, a)];
    const volume = dot(cross(direction, v), u);
    const [s, t] = [dot(cross(direction, v), w) / volume, dot(cross(w, u), direction) / volume];
    const distance = dot(cross(w, u), v) / volume;
    return Math.abs(volume) > 1e-14 && s >= 0 && t >= 0 && s + t <= 1 && distance >= 0 ? distance : Infinity;
  });
}
