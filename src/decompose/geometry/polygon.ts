import { square } from '../../math/elementary.ts';
import { Vector } from '../../math/vector.ts';

/** The points `p` with `normal · p = offset`. The normal has unit length and points "above". */
export interface Plane {
  normal: Vector;
  offset: number;
}

/** Convex, and anticlockwise from outside. Its points are shared with other polygons, so they never change. */
export type Polygon = Vector[];

export function heightOver({ normal, offset }: Plane, point: Vector): number {
  return normal.dot(point) - offset;
}

export function flip({ normal, offset }: Plane): Plane {
  return { normal: new Vector().negate(normal), offset: -offset };
}

export function between(from: Vector, to: Vector, share: number): Vector {
  const point = new Vector();
  return point.addScaled(from, point.subtract(to, from), share);
}

export function separation(a: Vector, b: Vector): number {
  return Math.sqrt(square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z));
}

export function meanOf(points: Vector[]): Vector {
  const sum = new Vector();
  for (const point of points) sum.add(sum, point);
  return sum.scale(sum, 1 / points.length);
}

export function flatten(points: Vector[]): Float64Array {
  const flat = new Float64Array(3 * points.length);
  for (let i = 0; i < points.length; i++) points[i].store(flat, 3 * i);
  return flat;
}

export function unflatten(flat: Float64Array): Vector[] {
  return Array.from({ length: flat.length / 3 }, (_, i) => new Vector().load(flat, 3 * i));
}

const spoke = /* @__PURE__ */ new Vector();
const nextSpoke = /* @__PURE__ */ new Vector();

/** The outward normal, as long as the polygon's area. */
export function areaVector(polygon: Polygon, out: Vector): Vector {
  out.set(0, 0, 0);
  for (let i = 2; i < polygon.length; i++) {
    spoke.cross(spoke.subtract(polygon[i - 1], polygon[0]), nextSpoke.subtract(polygon[i], polygon[0]));
    out.addScaled(out, spoke, 0.5);
  }
  return out;
}

export const enum Side {
  /** All in the plane. */
  On = 0,
  Below = 1,
  Above = 2,
  Both = Below | Above,
}

export function sideOf(polygon: Polygon, plane: Plane): Side {
  let side = Side.On;
  for (const point of polygon) {
    const height = heightOver(plane, point);
    if (height !== 0) side |= height < 0 ? Side.Below : Side.Above;
  }
  return side;
}

/** Cuts a polygon that lies on both sides. Where its outline meets the plane is added to `seam`. */
export function splitPolygon(polygon: Polygon, plane: Plane, seam?: Vector[]): [below: Polygon, above: Polygon] {
  const below: Polygon = [];
  const above: Polygon = [];
  let from = polygon[polygon.length - 1];
  let fromHeight = heightOver(plane, from);
  for (const to of polygon) {
    const toHeight = heightOver(plane, to);
    if (fromHeight < 0 ? toHeight > 0 : fromHeight > 0 && toHeight < 0) {
      // Always measured from the lower end, so that both polygons along an edge get the very same point.
      const crossing =
        fromHeight < 0
          ? between(from, to, fromHeight / (fromHeight - toHeight))
          : between(to, from, toHeight / (toHeight - fromHeight));
      below.push(crossing);
      above.push(crossing);
      seam?.push(crossing);
    }
    if (toHeight <= 0) below.push(to);
    if (toHeight >= 0) above.push(to);
    from = to;
    fromHeight = toHeight;
  }
  return [below, above];
}
