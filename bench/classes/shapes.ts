// One shape of each class, all about two units across, made by whichever release is being timed.
import type * as Osculate from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';
import { hillyBall } from '../meshes/scene.ts';

export type Library = typeof Osculate;

const range = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
const wave = (x: number, z: number): number => 0.25 * Math.sin(2.5 * x + 1) * Math.cos(2 * z);

function onBall(count: number, radius: number): number[][] {
  const random = seeded(count);
  return range(count, () => randomUnit(random, 3).map((x) => radius * x));
}

function sheet(side: number): { vertices: number[][]; indices: number[] } {
  const vertices = range(side * side, (i) => {
    const [x, z] = [i % side, Math.floor(i / side)].map((step) => (2 * step) / (side - 1) - 1);
    return [x, wave(x, z), z];
  });
  const corners = range(side * (side - 1), (i) => i).filter((i) => i % side < side - 1);
  return { vertices, indices: corners.flatMap((i) => [i, i + side, i + 1, i + 1, i + side, i + side + 1]) };
}

/** A box with a bore through it and a ball on one corner. */
function machined({ box, csg, cylinder, sphere }: Library): Osculate.Shape {
  const children = [
    { shape: box({ halfExtents: [0.8, 0.6, 0.7] }) },
    { shape: cylinder({ radius: 0.4, halfHeight: 1 }) },
  ];
  const knob = { shape: sphere({ radius: 0.35 }), position: [0.8, 0.6, 0.7] };
  return csg({ operation: 'union', children: [{ shape: csg({ operation: 'difference', children }) }, knob] });
}

/** An exact torus: a rational circle swept round another. */
function ring({ nurbsSurface }: Library): Osculate.Shape {
  const circle = range(9, (i) => [Math.round(Math.cos((i * Math.PI) / 4)), Math.round(Math.sin((i * Math.PI) / 4))]);
  const weights = circle.map((_, i) => (i % 2 ? Math.SQRT1_2 : 1));
  const knots = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4];
  return nurbsSurface({
    controlPoints: circle.map(([x, z]) =>
      circle.map(([out, y]) => [(0.7 + 0.3 * out) * x, 0.3 * y, (0.7 + 0.3 * out) * z]),
    ),
    weights: weights.map((u) => weights.map((v) => u * v)),
    knotsU: knots,
    knotsV: knots,
    solid: true,
  });
}

export const CLASSES: Record<string, (library: Library) => Osculate.Shape> = {
  sphere: ({ sphere }) => sphere({ radius: 0.7 }),
  box: ({ box }) => box({ halfExtents: [0.8, 0.5, 0.6] }),
  cylinder: ({ cylinder }) => cylinder({ radius: 0.5, halfHeight: 0.8 }),
  halfSpace: ({ halfSpace }) => halfSpace({ normal: [0, 1, 0] }),
  mesh: ({ mesh }) => mesh(hillyBall(48, 24)),
  sheet: ({ mesh }) => mesh(sheet(24)),
  heightfield: ({ heightfield }) =>
    heightfield({
      rows: 33,
      columns: 33,
      heights: range(33 * 33, (i) => wave((i % 33) / 4, Math.floor(i / 33) / 4)),
      size: [8, 8],
    }),
  compound: ({ box, capsule, compound, convexHull }) => {
    const shapes = [
      box({ halfExtents: [0.3, 0.2, 0.25] }),
      capsule({ halfHeight: 0.2, radius: 0.15 }),
      convexHull({ points: onBall(24, 0.3) }),
    ];
    return compound({ children: onBall(18, 0.7).map((position, i) => ({ shape: shapes[i % 3], position })) });
  },
  csg: machined,
  distanceField: ({ bakeDistanceField, mesh }) => bakeDistanceField(mesh(hillyBall(16, 8)), { resolution: 24 }),
  nurbsSheet: ({ nurbsSurface }) => {
    const { vertices } = sheet(6);
    return nurbsSurface({ controlPoints: range(6, (row) => vertices.slice(6 * row, 6 * row + 6)) });
  },
  nurbsSolid: ring,
  nurbsCurve: ({ nurbsCurve }) =>
    nurbsCurve({
      controlPoints: range(8, (i) => [0.6 * Math.cos(1.3 * i), i / 4 - 0.875, 0.6 * Math.sin(1.3 * i)]),
      radius: 0.1,
    }),
  pointCloud: ({ pointCloud }) => pointCloud({ points: onBall(5000, 0.9), radius: 0.02 }),
  voxels: ({ voxels }) => {
    const cells = range(16 ** 3, (i) => [i % 16, (i >> 4) % 16, i >> 8].map((index) => index - 8));
    return voxels({ cells: cells.filter((cell) => Math.hypot(...cell.map((index) => index + 0.5)) < 8), size: 0.11 });
  },
};

/** The first release lacks these, so their pairs are left out of the totals. */
export const NEW_CLASSES = ['pointCloud', 'voxels'];

/** Makes each class's shape on first use. */
export function shapesOf(library: Library): (name: string) => Osculate.Shape {
  const known = new Map<string, Osculate.Shape>();
  return (name) => known.get(name) ?? (known.set(name, CLASSES[name](library)).get(name) as Osculate.Shape);
}
