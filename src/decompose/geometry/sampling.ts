import { Vector } from '../../math/vector.ts';
import { areaVector, between, type Polygon } from './polygon.ts';

/** A point on a surface. */
export interface Sample {
  point: Vector;
  /** Outward, of unit length. */
  normal: Vector;
}

/** A step off a surface that is far above rounding and far below any feature, in a mesh of about unit size. */
export const NUDGE = 1e-9;

const GOLDEN = 0.6180339887498949;
const SILVER = 0.41421356237309515;

/** Steps that together fill a square evenly: powers of the plastic number. */
export const SQUARE_STEPS = [0.7548776662466927, 0.5698402909980532];

/** The `i`th of a sequence that fills 0 to 1 evenly, and stands in for chance so that results repeat. */
export function scatter(i: number, step = GOLDEN): number {
  const turns = 0.5 + i * step;
  return turns - Math.floor(turns);
}

/** About `count` points spread evenly by area; none if there is no area. */
export function sampleSurface(polygons: Polygon[], count: number): Sample[] {
  const normal = new Vector();
  const spacing = polygons.reduce((sum, polygon) => sum + areaVector(polygon, normal).length(), 0) / count;
  const samples: Sample[] = [];
  let covered = 0;
  for (const polygon of polygons) {
    for (let k = 2; k < polygon.length; k++) {
      const [a, b, c] = [polygon[0], polygon[k - 1], polygon[k]];
      covered += areaVector([a, b, c], normal).length();
      // Each sample falls somewhere in its own share of the area, or a regular mesh would be sampled in stripes.
      for (let i = samples.length; i < count && (i + scatter(i, Math.SQRT1_2)) * spacing < covered; i++) {
        normal.normalize();
        const point = between(a, between(b, c, scatter(i, SILVER)), Math.sqrt(scatter(i)));
        samples.push({ point, normal: new Vector().copy(normal) });
      }
    }
  }
  return samples;
}
