// V8 compiles a query for the shapes that it has seen, so a process that has seen only boxes flatters the library.
import * as osculate from '../../dist/index.js';
import { randomUnit, seeded } from '../harness/random.ts';
import { scale } from './geometry.ts';

const POSES = 4;

function describeEveryKind(): Record<string, object> {
  const random = seeded(1);
  const ball = { shape: osculate.sphere({ radius: 0.3 }), position: [0.2, 0.1, 0.1] };
  const crate = { shape: osculate.box({ halfExtents: [0.4, 0.3, 0.35] }) };
  const axial = { halfHeight: 0.4, radius: 0.3 };
  const corners = [0, 0, 0, 0.8, 0, 0, 0, 0.8, 0, 0, 0, 0.8];
  const tetrahedron = { vertices: corners, indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
  const arch = (z: number): number[][] => [-0.4, 0, 0.4].map((x) => [x, 0.4 - Math.abs(x), z]);
  const support = (direction: ArrayLike<number>, out: number[]): void => {
    for (let axis = 0; axis < 3; axis++) out[axis] = direction[axis] < 0 ? -0.3 : 0.3;
  };
  return {
    sphere: { radius: 0.5 },
    box: { halfExtents: [0.5, 0.2, 0.3] },
    capsule: axial,
    cylinder: axial,
    cone: axial,
    ellipsoid: { radii: [0.5, 0.3, 0.4] },
    convexHull: { points: corners },
    customConvex: { support },
    minkowskiSum: { a: ball, b: crate },
    minkowskiDifference: { a: crate, b: ball },
    rounded: { shape: crate.shape, radius: 0.1 },
    scaled: { shape: osculate.cone(axial), scale: [1.5, 1, 0.7] },
    halfSpace: { normal: [0, 1, 0] },
    mesh: tetrahedron,
    deformableMesh: tetrahedron,
    heightfield: { rows: 3, columns: 3, heights: Array.from({ length: 9 }, () => 0.2 * random()), size: [2, 2] },
    compound: { children: [ball, crate] },
    csg: { operation: 'difference', children: [crate, ball] },
    distanceField: {
      resolution: [3, 3, 3],
      min: [-0.5, -0.5, -0.5],
      max: [0.5, 0.5, 0.5],
      values: Array.from({ length: 27 }, (_, i) => (i === 13 ? -0.25 : 0.25)),
    },
    nurbsCurve: { controlPoints: arch(0), radius: 0.1, tolerance: 1e-2 },
    nurbsSurface: { controlPoints: [arch(-0.3), arch(0.3)], tolerance: 1e-2 },
  };
}

/** Puts every kind of shape through the three queries, against each convex primitive and in both orders. */
export function useEveryShapeKind(): void {
  const random = seeded(2);
  const constructors = osculate as unknown as Record<string, (options: object) => osculate.Shape>;
  const shapes = Object.entries(describeEveryKind()).map(([kind, options]) => constructors[kind](options));
  const large = osculate.convexHull({ points: Array.from({ length: 200 }, () => scale(randomUnit(random, 3), 0.5)) });
  const primitives = [large, ...shapes.slice(0, 7)];
  const place = (shape: osculate.Shape): osculate.Collider => ({
    shape,
    position: scale(randomUnit(random, 3), 0.6),
    rotation: randomUnit(random, 4),
  });
  for (const shape of [large, ...shapes]) {
    for (const primitive of primitives) {
      for (let pose = 0; pose < POSES; pose++) {
        const [a, b] = (pose % 2 ? [shape, primitive] : [primitive, shape]).map(place);
        osculate.intersects(a, b);
        osculate.distance(a, b);
        osculate.penetration(a, b);
      }
    }
  }
}
