// web-ifc splits every circle and arc into the same number of edges, so the largest radius bounds the deflection.
import { cos, hypot } from '../../../math/elementary.ts';
import type { Geometry } from '../../model/model.ts';
import type { Exchange } from '../exchange.ts';

/** Which attributes are radii. */
const RADII: Record<string, number[] | undefined> = {
  IFCCIRCLE: [1],
  IFCELLIPSE: [1, 2],
  IFCCIRCLEPROFILEDEF: [3],
  IFCCIRCLEHOLLOWPROFILEDEF: [3],
  IFCELLIPSEPROFILEDEF: [3, 4],
  IFCROUNDEDRECTANGLEPROFILEDEF: [5],
  IFCSWEPTDISKSOLID: [1],
  IFCSWEPTDISKSOLIDPOLYGONAL: [1, 5],
  IFCRIGHTCIRCULARCYLINDER: [2],
  IFCRIGHTCIRCULARCONE: [2],
  IFCCYLINDRICALSURFACE: [1],
  IFCSPHERE: [1],
  IFCSPHERICALSURFACE: [1],
};

/** Curves that state no radius. No arc within an element strays further than a circle round the whole of it would. */
const OTHER_CURVES = /REVOL|SPLINE|TOROIDAL/;
const CURVED_BOTH_WAYS = /REVOL|SPLINESURFACE|TOROIDAL|SPHER|SWEPTDISK|CURVESWEPT|REFERENCESWEPT/;

export interface Curvature {
  /** Zero for an element with only flat faces. */
  radius: number;
  curvesBothWays: boolean;
}

/** `ids` are all the entities of an element's shape, and `geometry` is its mesh. */
export function curvatureOf(file: Exchange, ids: number[], geometry: Geometry, stretch: number): Curvature {
  let [radius, hasOtherCurves, curvesBothWays] = [0, false, false];
  for (const id of ids) {
    const type = file.typeOf(id);
    for (const at of RADII[type] ?? []) radius = Math.max(radius, stretch * file.get(id).number(at, 0));
    hasOtherCurves ||= OTHER_CURVES.test(type) || (type === 'IFCINDEXEDPOLYCURVE' && file.mentions(id, /IFCARCINDEX/i));
    curvesBothWays ||= CURVED_BOTH_WAYS.test(type);
  }
  if (hasOtherCurves) radius = Math.max(radius, halfDiagonal(geometry));
  // Where a solid curves both ways, the deflections of the two directions add up.
  return { radius: curvesBothWays ? 2 * radius : radius, curvesBothWays };
}

/** The sagitta of one edge of a full circle. */
export function deflectionOf(radius: number, segments: number): number {
  return radius * (1 - cos(Math.PI / segments));
}

/** Enough edges for that deflection, since 1 - cos x is at most x²/2. A multiple of four keeps a circle's extremes. */
export function segmentsFor(radius: number, deflection: number): number {
  return 4 * Math.ceil((Math.PI / 4) * Math.sqrt(radius / (2 * deflection)));
}

function halfDiagonal({ vertices }: Geometry): number {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    let [low, high] = [vertices[axis], vertices[axis]];
    for (let at = axis; at < vertices.length; at += 3) {
      low = Math.min(low, vertices[at]);
      high = Math.max(high, vertices[at]);
    }
    return high - low;
  });
  return hypot(x, y, z) / 2;
}
