import type { Vec3 } from './types.ts';

/** One probe of the Minkowski difference A - B by a solver, in world orientation. */
export interface Step<V = Vec3> {
  solver: 'gjk' | 'epa' | 'mpr' | 'sat';
  /** The unit direction probed. */
  direction: V;
  /** The point of A - B that is farthest along `direction`. */
  support: V;
  /** The simplex, polytope or portal when the probe was made. In the plane, MPR's `interior` comes before its portal. */
  points: V[];
  /** For MPR: the point inside A - B from which its ray runs through the origin. */
  interior?: V;
  /** Index lists into `points`: triangles in space, edges in the plane. */
  faces: number[][];
  /** Bounds on the signed distance after the probe; infinite while there is none. */
  lower: number;
  upper: number;
}
