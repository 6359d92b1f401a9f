// Plain geometry on shape descriptions. It shares no code with the library.
import { add, dot, length, scale, subtract, unit } from '../support/vectors.ts';

export const spin = ([x, y], angle = 0) => [
  Math.cos(angle) * x - Math.sin(angle) * y,
  Math.sin(angle) * x + Math.cos(angle) * y,
];
export const place = ({ position = [0, 0], rotation }, point) => add(position, spin(point, rotation));
export const cross = (u, v) => u[0] * v[1] - u[1] * v[0];

/** How far a convex description reaches from its origin along the unit vector `u`. */
export function reach(shape, u) {
  switch (shape.type) {
    case 'circle':
      return shape.radius;
    case 'box':
      return Math.abs(u[0]) * shape.halfExtents[0] + Math.abs(u[1]) * shape.halfExtents[1];
    case 'capsule':
      return Math.abs(u[1]) * shape.halfHeight + shape.radius;
    case 'ellipse':
      return Math.hypot(u[0] * shape.radii[0], u[1] * shape.radii[1]);
    case 'rounded':
      return reach(shape.shape, u) + shape.radius;
    case 'scaled': {
      const stretched = [u[0] * shape.scale[0], u[1] * shape.scale[1]];
      return length(stretched) * reach(shape.shape, unit(stretched));
    }
    case 'minkowskiSum':
      return reachOf(shape.a, u) + reachOf(shape.b, u);
    case 'minkowskiDifference':
      return reachOf(shape.a, u) + reachOf(shape.b, scale(u, -1));
    default:
      return shape.points.reduce((most, [x, y]) => Math.max(most, x * u[0] + y * u[1]), -Infinity);
  }
}

export const reachOf = ({ shape, position = [0, 0], rotation = 0 }, u) =>
  dot(position, u) + reach(shape, spin(u, -rotation));

/** The gap between the two supporting lines: a lower bound on the signed distance. */
export const gapAlong = (a, b, n) =>
  dot(subtract(b.position, a.position), n) -
  reach(a.shape, spin(n, -a.rotation)) -
  reach(b.shape, spin([-n[0], -n[1]], -b.rotation));

export const sizeOf = (shape) =>
  Math.hypot(reach(shape, [1, 0]) + reach(shape, [-1, 0]), reach(shape, [0, 1]) + reach(shape, [0, -1])) / 2;

export const isCurved = (shape) =>
  shape.type === 'ellipse' ||
  shape.type === 'scaled' ||
  [shape.shape, shape.a?.shape, shape.b?.shape].some((inner) => inner && isCurved(inner));

/** The largest value of a function of direction, from samples around the circle, each peak among them refined. */
export function largest(valueAlong, samples = 24) {
  const at = (angle) => valueAlong([Math.cos(angle), Math.sin(angle)]);
  const step = (2 * Math.PI) / samples;
  const values = Array.from({ length: samples }, (_, i) => at(i * step));
  let most = Math.max(...values);
  for (const [i, value] of values.entries()) {
    if (value < values.at(i - 1) || value <= values[(i + 1) % samples]) continue;
    let [angle, best] = [i * step, value];
    for (let width = step / 2; width > 1e-11; width /= 2) {
      const [left, right] = [at(angle - width), at(angle + width)];
      if (Math.max(left, right) > best) [angle, best] = left > right ? [angle - width, left] : [angle + width, right];
    }
    most = Math.max(most, best);
  }
  return most;
}

/** A lower bound on how far a point is outside a convex collider. */
export function outside({ shape, position, rotation }, point) {
  const local = spin(subtract(point, position), -rotation);
  return largest((u) => u[0] * local[0] + u[1] * local[1] - reach(shape, u), 12);
}

export function pointToSegment([x, y], [[px, py], [qx, qy]]) {
  const [ex, ey] = [qx - px, qy - py];
  const share = Math.min(1, Math.max(0, ((x - px) * ex + (y - py) * ey) / (ex * ex + ey * ey) || 0));
  return Math.hypot(x - px - share * ex, y - py - share * ey);
}

export function segmentToSegment(first, second) {
  const parts = ([p, q], [r, s]) => cross(subtract(q, p), subtract(r, p)) * cross(subtract(q, p), subtract(s, p)) < 0;
  if (parts(first, second) && parts(second, first)) return 0;
  return Math.min(...first.map((p) => pointToSegment(p, second)), ...second.map((p) => pointToSegment(p, first)));
}

/** The world edges of a polygon or polyline collider, by the caller's numbering. */
export function edgesOf(collider) {
  const { type, points, holes = [], closed } = collider.shape;
  return [points, ...holes].flatMap((ring) => {
    const placed = ring.map((point) => place(collider, point));
    const edges = placed.map((point, i) => [point, placed[(i + 1) % placed.length]]);
    return type === 'polyline' && !closed ? edges.slice(0, -1) : edges;
  });
}

export const encloses = (edges, [x, y]) =>
  edges.filter(([p, q]) => p[1] > y !== q[1] > y && x < p[0] + ((y - p[1]) / (q[1] - p[1])) * (q[0] - p[0])).length %
    2 ===
  1;

export const signedDistance = (edges, point) =>
  (encloses(edges, point) ? -1 : 1) * Math.min(...edges.map((edge) => pointToSegment(point, edge)));
