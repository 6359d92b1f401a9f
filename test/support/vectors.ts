// Plain vector arithmetic for oracles. It shares no code with the library.

export const add = (u, v) => u.map((x, i) => x + v[i]);
export const subtract = (u, v) => u.map((x, i) => x - v[i]);
export const scale = (u, factor) => u.map((x) => x * factor);
export const dot = (u, v) => u.reduce((sum, x, i) => sum + x * v[i], 0);
export const length = (u) => Math.hypot(...u);
export const unit = (u) => scale(u, 1 / length(u));
export const cross = (u, v) => [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];

export const turn = (axis, angle) => [...scale(unit(axis), Math.sin(angle / 2)), Math.cos(angle / 2)];
export const inverse = ([x, y, z, w]) => [-x, -y, -z, w];

/** The rotation `q` followed by `p`. */
export function compose(p, q) {
  const [u, v] = [p.slice(0, 3), q.slice(0, 3)];
  return [...add(add(scale(v, p[3]), scale(u, q[3])), cross(u, v)), p[3] * q[3] - dot(u, v)];
}

export const rotate = (q, v) => compose(compose(q, [...v, 0]), inverse(q)).slice(0, 3);
export const toWorld = ({ position = [0, 0, 0], rotation = [0, 0, 0, 1] }, point) =>
  add(position, rotate(rotation, point));
