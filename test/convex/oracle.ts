// Support distances of shapes given as JSON, and searches built on them. It shares no code with the library.

const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
const norm = (u) => Math.sqrt(dot(u, u));
const reverse = (u) => [-u[0], -u[1], -u[2]];
const stretch = (u, by) => [u[0] * by[0], u[1] * by[1], u[2] * by[2]];

function toLocal(rotation, v) {
  if (!rotation) return v;
  const [x, y, z, w] = rotation;
  const t = [2 * (z * v[1] - y * v[2]), 2 * (x * v[2] - z * v[0]), 2 * (y * v[0] - x * v[1])];
  return [
    v[0] + w * t[0] + z * t[1] - y * t[2],
    v[1] + w * t[1] + x * t[2] - z * t[0],
    v[2] + w * t[2] + y * t[0] - x * t[1],
  ];
}

const childReach = ({ shape, position, rotation }, u) => dot(position, u) + reach(shape, toLocal(rotation, u));
const radial = (u) => Math.sqrt(u[0] * u[0] + u[2] * u[2]);

const REACH = {
  sphere: ({ radius }, u) => radius * norm(u),
  box: ({ halfExtents }, u) => dot(halfExtents, u.map(Math.abs)),
  capsule: ({ halfHeight, from, to, radius }, u) =>
    radius * norm(u) + (from ? Math.max(dot(from, u), dot(to, u)) : halfHeight * Math.abs(u[1])),
  cylinder: ({ halfHeight, radius }, u) => halfHeight * Math.abs(u[1]) + radius * radial(u),
  cone: ({ halfHeight, radius }, u) => Math.max(halfHeight * u[1], radius * radial(u) - halfHeight * u[1]),
  ellipsoid: ({ radii }, u) => norm(stretch(u, radii)),
  convexHull({ points }, u) {
    let most = -Infinity;
    for (const point of points) most = Math.max(most, dot(point, u));
    return most;
  },
  rounded: ({ shape, radius }, u) => reach(shape, u) + radius * norm(u),
  scaled: ({ shape, scale }, u) => reach(shape, stretch(u, scale.length ? scale : [scale, scale, scale])),
  minkowskiSum: ({ a, b }, u) => childReach(a, u) + childReach(b, u),
  minkowskiDifference: ({ a, b }, u) => childReach(a, u) + childReach(b, reverse(u)),
};

/** The most that `u` gives when dotted with a point of the shape. */
export const reach = (shape, u) => REACH[shape.type](shape, u);

const AXES = [0, 1, 2].map((axis) => [0, 1, 2].map((i) => +(i === axis)));
export const sizeOf = (shape) => norm(AXES.map((u) => reach(shape, u) + reach(shape, reverse(u)))) / 2;

export function isCurved(shape) {
  if (shape.a) return isCurved(shape.a.shape) || isCurved(shape.b.shape);
  if (shape.type === 'scaled' && ['sphere', 'capsule'].includes(shape.shape.type)) return true;
  return shape.shape ? isCurved(shape.shape) : ['cylinder', 'cone', 'ellipsoid'].includes(shape.type);
}

/** The room between the two supporting planes across the unit vector `n`: never more than the signed distance. */
export function gapAlong(a, b, n) {
  const [p, q] = [a.position, b.position];
  const apart = (q[0] - p[0]) * n[0] + (q[1] - p[1]) * n[1] + (q[2] - p[2]) * n[2];
  return apart - reach(a.shape, toLocal(a.rotation, n)) - reach(b.shape, toLocal(b.rotation, reverse(n)));
}

/** The widest gap that random hill climbing finds from `start`. */
export function climb(a, b, start, random, steps) {
  let [best, widest] = [start, gapAlong(a, b, start)];
  for (let step = 0; step < steps; step++) {
    const width = 10 ** (-7 * (step / steps) * random.next() ** 0.5);
    const tried = best.map((x) => x + width * random.between(-1, 1));
    const n = stretch(tried, Array(3).fill(1 / norm(tried)));
    const gap = gapAlong(a, b, n);
    if (gap > widest) [best, widest] = [n, gap];
  }
  return widest;
}

/** A lower bound on how far a point is outside a collider. */
export function outside(collider, position, normal, random) {
  return climb(collider, { shape: { type: 'sphere', radius: 0 }, position }, normal, random, 12);
}
