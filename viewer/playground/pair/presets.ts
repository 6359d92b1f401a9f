import type { ShapeJSON } from 'osculate';
import { Euler, Quaternion, Vector3 } from 'three';
import { type Dimensions, LIBRARIES, type Shape } from '../library.ts';
import { type NamedShape, Pair } from './pair.ts';

/** Points evenly round a circle, flat, each made from its place on it. */
function ring(count: number, make: (cos: number, sin: number, index: number) => number[]): number[] {
  const angle = (i: number): number => (2 * Math.PI * i) / count;
  return Array.from({ length: count }, (_, i) => make(Math.cos(angle(i)), Math.sin(angle(i)), i)).flat();
}

const slab = (halfExtents: number[], position: number[]): object => ({ shape: { type: 'box', halfExtents }, position });

const PRESETS: Record<Dimensions, Record<string, ShapeJSON>> = {
  2: {
    Heptagon: { type: 'convexHull', points: ring(7, (cos, sin) => [1.2 * cos, sin]) },
    Box: { type: 'box', halfExtents: [0.8, 0.5] },
    Triangle: { type: 'convexHull', points: ring(3, (cos, sin) => [sin, cos]) },
    Circle: { type: 'circle', radius: 0.8 },
    Ellipse: { type: 'ellipse', radii: [1.1, 0.6] },
    Capsule: { type: 'capsule', halfHeight: 0.6, radius: 0.45 },
    'Rounded box': { type: 'rounded', shape: { type: 'box', halfExtents: [0.6, 0.35] }, radius: 0.25 },
    'Star (concave)': {
      type: 'polygon',
      points: ring(10, (cos, sin, i) => (i % 2 ? [0.55 * sin, 0.55 * cos] : [1.2 * sin, 1.2 * cos])),
    },
  },
  3: {
    Gem: {
      type: 'convexHull',
      points: [0, -1, 0, ...ring(7, (cos, sin) => [1.1 * cos, 0.25, 1.1 * sin, 0.65 * cos, 0.75, 0.65 * sin])],
    },
    Box: { type: 'box', halfExtents: [0.7, 0.5, 0.45] },
    Tetrahedron: { type: 'convexHull', points: [0, 1, 0, ...ring(3, (cos, sin) => [cos, -0.4, sin])] },
    Sphere: { type: 'sphere', radius: 0.8 },
    Ellipsoid: { type: 'ellipsoid', radii: [1.1, 0.6, 0.75] },
    Capsule: { type: 'capsule', halfHeight: 0.6, radius: 0.45 },
    Cylinder: { type: 'cylinder', halfHeight: 0.7, radius: 0.6 },
    Cone: { type: 'cone', halfHeight: 0.8, radius: 0.75 },
    'Rounded box': { type: 'rounded', shape: { type: 'box', halfExtents: [0.55, 0.35, 0.3] }, radius: 0.25 },
    'Bracket (concave)': {
      type: 'compound',
      children: [slab([1, 0.2, 0.6], [0, -0.7, 0]), slab([0.2, 0.7, 0.6], [-0.8, 0.2, 0])],
    },
  },
};

/** Poses of B in which each of GJK's first probes adds a corner to the simplex, well away from the others. */
const OPENINGS = {
  2: { position: [1.6, 1.5, 0], degrees: [0, 0, -60] },
  3: { position: [1.4, 1.2, 0], degrees: [-40, -30, -65] },
};

/** The pair that the page opens with, and all the shapes that it offers. */
export function createPair(dimensions: Dimensions): Pair {
  const make = (json: ShapeJSON): Shape => LIBRARIES[dimensions].shapeFromJSON(json);
  const shapes: NamedShape[] = Object.entries(PRESETS[dimensions]).map(([name, json]) => ({ name, shape: make(json) }));
  const { position, degrees } = OPENINGS[dimensions];
  const turn = new Euler(...new Vector3(...degrees).multiplyScalar(Math.PI / 180).toArray());
  return new Pair(shapes, [
    { ...shapes[0], position: new Vector3(-1, -0.4, 0), rotation: new Quaternion() },
    { ...shapes[1], position: new Vector3(...position), rotation: new Quaternion().setFromEuler(turn) },
  ]);
}
