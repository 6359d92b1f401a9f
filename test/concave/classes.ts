// One shape of each class, with the depth of a point in it by a closed form or by brute force. It is negative outside.

import * as osculate from 'osculate';
import { many } from '../hull/clouds.ts';
import { blobMesh, boxMesh, gridMesh, joinMeshes, torusMesh, trianglesOf } from '../support/meshes.ts';
import { length, subtract } from '../support/vectors.ts';
import { signedDistance, toSurface } from './oracles.ts';

const { box, capsule, compound, csg, cylinder, mesh, sphere } = osculate;

/** From how far a point is past each of some sides that are at right angles. */
const pastSides = (gaps) => -Math.hypot(...gaps.map((x) => Math.max(x, 0))) - Math.min(Math.max(...gaps), 0);
const inBox = (point, halves) => pastSides(point.map((x, i) => Math.abs(x) - halves[i]));
const inCylinder = ([x, y, z], radius, half) => pastSides([Math.hypot(x, z) - radius, Math.abs(y) - half]);

function solidMesh(data, shape = mesh(data)) {
  const triangles = trianglesOf(data);
  return { shape, kind: 'solid', depth: (point) => -signedDistance(point, triangles) };
}

function sheet(data, shape) {
  const triangles = trianglesOf(data);
  return { shape, kind: 'parts', depth: (point) => -toSurface(point, triangles) };
}

/** An L, 0.5 thick, whose two arms are 1 long. */
const ELL = {
  vertices: [0, 0.5].flatMap((z) =>
    [
      [0, 0],
      [1, 0],
      [1, 0.5],
      [0.5, 0.5],
      [0.5, 1],
      [0, 1],
    ].map((xy) => [...xy, z]),
  ),
  indices: [
    ...[1, 2, 3, 4].flatMap((i) => [0, i + 1, i, 6, 6 + i, 7 + i]),
    ...many(6, (i) => [i, (i + 1) % 6, 6 + ((i + 1) % 6), i, 6 + ((i + 1) % 6), 6 + i]).flat(),
  ],
};

function ring() {
  const circle = many(9, (i) => [Math.round(Math.cos((i * Math.PI) / 4)), Math.round(Math.sin((i * Math.PI) / 4))]);
  const weights = circle.map((_, i) => (i % 2 ? Math.SQRT1_2 : 1));
  const knots = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4];
  const controlPoints = circle.map(([x, z]) =>
    circle.map(([r, y]) => [(0.7 + 0.3 * r) * x, 0.3 * y, (0.7 + 0.3 * r) * z]),
  );
  return osculate.nurbsSurface({
    controlPoints,
    weights: weights.map((u) => weights.map((v) => u * v)),
    knotsU: knots,
    knotsV: knots,
    solid: true,
  });
}

function ground() {
  const heights = [0.1, 0.5, 0, -0.2, -0.3, 0.3, 0.4, 0, 0.2];
  const at = (row, column) => [5 * column - 5, 4 * heights[3 * row + column], 5 * row - 5];
  const triangles = many(4, (i) => [i >> 1, i & 1]).flatMap(([r, c]) => [
    [at(r, c), at(r + 1, c), at(r, c + 1)],
    [at(r + 1, c), at(r + 1, c + 1), at(r, c + 1)],
  ]);
  const heightAt = (x, z) => {
    const [r, c] = [+(z > 0), +(x > 0)];
    const [v, u] = [z / 5 + 1 - r, x / 5 + 1 - c];
    const [first, down, across, last] = [at(r, c), at(r + 1, c), at(r, c + 1), at(r + 1, c + 1)].map(([, y]) => y);
    return u + v < 1
      ? first + u * (across - first) + v * (down - first)
      : last + (1 - u) * (down - last) + (1 - v) * (across - last);
  };
  return {
    shape: osculate.heightfield({ rows: 3, columns: 3, heights: heights.map((y) => 4 * y), size: [10, 10] }),
    kind: 'solid',
    isGround: true,
    depth: ([x, y, z]) => toSurface([x, y, z], triangles) * Math.sign(heightAt(x, z) - y),
  };
}

const PLACES = [
  [-0.4, 0, 0],
  [0.2, 0.3, 0],
  [0.3, -0.3, 0.3],
  [0, 0, -0.5],
];
const CLOUD = many(60, (i) => [Math.sin(i), Math.sin(2.3 * i), Math.sin(4.7 * i)].map((x) => 0.5 * x));
const WAVE = gridMesh(4, 4, (u, v) => [2 * u - 1, 0.3 * Math.sin(5 * u) * Math.cos(4 * v), 2 * v - 1]);
const FLAT = gridMesh(1, 1, (u, v) => [2 * u - 1, 0, v - 0.5]);

/** `kind` is 'convex', 'solid', 'plane' or 'parts'. `slack` is how far `depth` may be from that in the shape. */
export const CLASSES = {
  sphere: { shape: sphere({ radius: 0.6 }), kind: 'convex', depth: (point) => 0.6 - length(point) },
  box: {
    shape: box({ halfExtents: [0.8, 0.3, 0.5] }),
    kind: 'convex',
    depth: (point) => inBox(point, [0.8, 0.3, 0.5]),
  },
  cylinder: {
    shape: cylinder({ radius: 0.4, halfHeight: 0.7 }),
    kind: 'convex',
    depth: (point) => inCylinder(point, 0.4, 0.7),
  },
  capsule: {
    shape: capsule({ radius: 0.2, halfHeight: 0.6 }),
    kind: 'convex',
    depth: (point) => 0.2 + inCylinder(point, 0, 0.6),
  },
  halfSpace: { shape: osculate.halfSpace({ normal: [0, 1, 0] }), kind: 'plane', isGround: true, depth: ([, y]) => -y },
  heightfield: ground(),
  blob: solidMesh(blobMesh(6, 5, 0.4)),
  ring: solidMesh(torusMesh(0.7, 0.3, 6, 4)),
  shells: solidMesh(
    ELL,
    mesh(joinMeshes(boxMesh([0.5, 0.25, 0.25], [0.5, 0.25, 0.25]), boxMesh([0.25, 0.5, 0.25], [0.25, 0.5, 0.25]))),
  ),
  voxels: solidMesh(
    ELL,
    osculate.voxels({
      cells: [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
      size: 0.5,
    }),
  ),
  sheet: sheet(WAVE, mesh(WAVE)),
  compound: {
    shape: compound({
      children: PLACES.map((position) => ({ shape: box({ halfExtents: [0.4, 0.2, 0.3] }), position })),
    }),
    kind: 'parts',
    depth: (point) => Math.max(...PLACES.map((place) => inBox(subtract(point, place), [0.4, 0.2, 0.3]))),
  },
  pointCloud: {
    shape: osculate.pointCloud({ points: CLOUD, radius: 0.05 }),
    kind: 'parts',
    depth: (point) => 0.05 - Math.min(...CLOUD.map((place) => length(subtract(point, place)))),
  },
  csg: {
    shape: csg({
      operation: 'difference',
      children: [
        { shape: box({ halfExtents: [0.8, 0.4, 0.7] }) },
        { shape: cylinder({ radius: 0.45, halfHeight: 1 }) },
      ],
    }),
    kind: 'solid',
    depth: ([x, y, z]) => {
      const sides = pastSides([Math.abs(x) - 0.8, Math.abs(z) - 0.7]);
      return pastSides([-Math.min(sides, Math.hypot(x, z) - 0.45), Math.abs(y) - 0.4]);
    },
  },
  distanceField: {
    shape: osculate.bakeDistanceField(sphere({ radius: 0.7 }), { resolution: 16 }),
    kind: 'solid',
    slack: 0.02,
    depth: (point) => 0.7 - length(point),
  },
  nurbsSolid: { shape: ring(), kind: 'solid', depth: ([x, y, z]) => 0.3 - Math.hypot(Math.hypot(x, z) - 0.7, y) },
  nurbsSheet: sheet(
    FLAT,
    osculate.nurbsSurface({ controlPoints: [-1, -0.5, 1].map((x) => [-0.5, 0.2, 0.5].map((z) => [x, 0, z])) }),
  ),
  nurbsCurve: {
    shape: osculate.nurbsCurve({
      controlPoints: [
        [0.8, 0, 0],
        [0.8, 0.8, 0],
        [0, 0.8, 0],
      ],
      weights: [1, Math.SQRT1_2, 1],
      radius: 0.1,
    }),
    kind: 'parts',
    depth: ([x, y, z]) => {
      const angle = Math.atan2(y, x);
      const places = [0, Math.PI / 2, Math.min(Math.max(angle, 0), Math.PI / 2)];
      return 0.1 - Math.min(...places.map((t) => Math.hypot(x - 0.8 * Math.cos(t), y - 0.8 * Math.sin(t), z)));
    },
  },
};
