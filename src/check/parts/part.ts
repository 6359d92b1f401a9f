import type { Bounds, Quaternion, Vec3 } from '../../core/types.ts';
import { bounds, createBroadPhase, type Shape } from '../../index.ts';
import { hypot } from '../../math/elementary.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';

export interface Part {
  /** As it is reported. Once the parts are prepared, no two have the same. */
  name: string;
  /** As in its file. A part that was joined from several has all their names. */
  givenNames: string[];
  id: string;
  /** Empty for a part that came from no file. */
  file: string;
  /** Whether it is one of those that the others are checked against. */
  isAgainst: boolean;
  shape: Shape;
  position: Vec3;
  rotation: Quaternion;
  /** For a mesh that stands for an exact curved surface. Instances share it. */
  meshing?: Meshing;
}

export interface Meshing {
  /** How far the mesh may stray from the surface. */
  deflection: number;
  /** The part meshed to `deflection`, or as finely as it can be. */
  refine(deflection: number): Promise<Pick<Part, 'shape' | 'meshing'>>;
}

export type Placed = Pick<Part, 'shape' | 'position' | 'rotation'>;

/** IFC's GlobalId: 128 bits in 22 characters. */
export function isGlobalId(id: string): boolean {
  return /^[0-3][\w$]{21}$/.test(id);
}

export function transformOf({ position, rotation }: Placed): Transform {
  const transform = new Transform();
  transform.setRotation(Float64Array.from(rotation));
  transform.origin.copyList(position);
  return transform;
}

export function extentsOf({ min, max }: Bounds): Vec3 {
  return max.map((high, axis) => high - min[axis]) as Vec3;
}

/** Half the diagonal of a shape's own bounding box: infinite for one without end. */
export function sizeOf(shape: Shape): number {
  const extents = extentsOf(bounds({ shape }));
  return extents.every(Number.isFinite) ? hypot(...extents) / 2 : Number.POSITIVE_INFINITY;
}

/** A box round a part. For one that is not convex it is that round its own box, which takes no search to find. */
export function boxRound(part: Placed): Bounds {
  const own = bounds({ shape: part.shape });
  const halfExtents = extentsOf(own).map((extent) => extent / 2);
  if (part.shape.core || !halfExtents.every(Number.isFinite)) return bounds(part);
  const transform = transformOf(part);
  const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = transform;
  const middle = new Vector().copyList(own.min.map((low, axis) => low + halfExtents[axis]));
  const center = transform.transformPoint(middle, middle).toTuple();
  const reach = [
    [xx, xy, xz],
    [yx, yy, yz],
    [zx, zy, zz],
  ].map((row) => row.reduce((sum, x, i) => sum + Math.abs(x) * halfExtents[i], 0));
  const [min, max] = [-1, 1].map((sign) => center.map((x, axis) => x + sign * reach[axis]) as Vec3);
  return { min, max };
}

export function isWithin(inner: Bounds, outer: Bounds): boolean {
  return inner.min.every((low, axis) => outer.min[axis] < low && inner.max[axis] < outer.max[axis]);
}

/** The indices of the boxes that meet once each has grown by its padding, the lower first, in order. */
export function meetingBoxes(
  boxes: Bounds[],
  paddingOf: (index: number) => number = () => 0,
  isWanted: (first: number, second: number) => boolean = () => true,
): [number, number][] {
  const flat = new Float64Array(6 * boxes.length);
  for (const [i, { min, max }] of boxes.entries()) {
    const padding = paddingOf(i);
    flat.set([...min.map((low) => low - padding), ...max.map((high) => high + padding)], 6 * i);
  }
  const found = createBroadPhase('auto').findPairs(flat);
  const pairs: [number, number][] = [];
  for (let at = 0; at < found.length; at += 2)
    if (isWanted(found[at], found[at + 1])) pairs.push([found[at], found[at + 1]]);
  return pairs.sort((p, q) => p[0] - q[0] || p[1] - q[1]);
}
