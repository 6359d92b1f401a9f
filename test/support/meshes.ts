// Meshes made from formulas. Each is plain `{ vertices, indices }`, wound outward where it is closed.
import { toWorld } from './vectors.ts';

/** The surface `point(u, v)` on a grid of cells, with its seams and poles left for welding. */
export function gridMesh(columns, rows, point) {
  const vertices = [];
  const indices = [];
  for (let j = 0; j <= rows; j++) for (let i = 0; i <= columns; i++) vertices.push(point(i / columns, j / rows));
  for (let j = 0; j < rows; j++) {
    for (let i = 0, at = j * (columns + 1); i < columns; i++, at++) {
      indices.push(at, at + columns + 1, at + 1, at + 1, at + columns + 1, at + columns + 2);
    }
  }
  return { vertices, indices };
}

/** Turns a profile of `[radius, y]`, which runs up the outside, about Y. */
export function latheMesh(profile, sides, phase = 0) {
  return gridMesh(sides, profile.length - 1, (u, v) => {
    const [radius, y] = profile[Math.round(v * (profile.length - 1))];
    const angle = 2 * Math.PI * u + phase;
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  });
}

export const pegMesh = (radius, half, sides, phase = 0) =>
  latheMesh(
    [
      [0, -half],
      [radius, -half],
      [radius, half],
      [0, half],
    ],
    sides,
    phase,
  );

export const tubeMesh = (inner, outer, half, sides) =>
  latheMesh(
    [
      [inner, -half],
      [outer, -half],
      [outer, half],
      [inner, half],
      [inner, -half],
    ],
    sides,
  );

export const torusMesh = (major, minor, sides, rings) =>
  latheMesh(
    Array.from({ length: rings + 1 }, (_, i) => (2 * Math.PI * i) / rings).map((t) => [
      major + minor * Math.cos(t),
      minor * Math.sin(t),
    ]),
    sides,
  );

/** A ball of about unit radius, with hills and hollows of height `bumps`. */
export const blobMesh = (sides, rings, bumps = 0) =>
  gridMesh(sides, rings, (u, v) => {
    const [around, up] = [2 * Math.PI * u, Math.PI * v];
    const [x, y, z] = [Math.sin(up) * Math.cos(around), -Math.cos(up), Math.sin(up) * Math.sin(around)];
    const radius = 1 + bumps * Math.sin(5 * x + 1) * Math.sin(4 * y + 2) * Math.sin(6 * z);
    return [radius * x, radius * y, radius * z];
  });

export function boxMesh([x, y, z], position = [0, 0, 0]) {
  return {
    vertices: [0, 1, 2, 3, 4, 5, 6, 7].map((i) =>
      toWorld({ position }, [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]),
    ),
    indices: [
      0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
    ],
  };
}

export const insideOut = ({ vertices, indices }) => ({ vertices, indices: indices.toReversed() });

export const joinMeshes = (...meshes) =>
  meshes.reduce((all, { vertices, indices }) => ({
    vertices: [...all.vertices, ...vertices],
    indices: [...all.indices, ...indices.map((i) => i + all.vertices.length)],
  }));

/** Each triangle's three corners, placed by a pose. */
export function trianglesOf({ vertices, indices }, pose = {}) {
  const placed = vertices.map((vertex) => toWorld(pose, vertex));
  return Array.from({ length: indices.length / 3 }, (_, i) => [0, 1, 2].map((k) => placed[indices[3 * i + k]]));
}
