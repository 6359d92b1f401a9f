import { bounds, closestPoint, intersects, toMesh } from '../../index.ts';
import { Vector } from '../../math/vector.ts';
import { isWithin, type Placed, sizeOf, transformOf } from '../parts/part.ts';
import { surfaceOf } from './stand-ins.ts';

/** A curved shape is known by the vertices of a mesh that is this close to it, as a share of its size. */
const SAMPLING = 1e-3;

/** Whether `inner` is inside `outer`, and clear of its boundary by more than `margin`. */
export function isBuried(inner: Placed, outer: Placed, margin: number): boolean {
  // Even with every vertex inside, a part could bridge a hollow, or enclose one.
  const surface = surfaceOf(outer.shape);
  if (surface !== outer.shape && intersects({ ...outer, shape: surface }, inner)) return false;
  if (!isWithin(bounds(inner), bounds(outer))) return false;

  const { vertices } = toMesh(inner.shape, { tolerance: SAMPLING * sizeOf(inner.shape) || undefined });
  const [transform, point] = [transformOf(inner), new Vector()];
  for (let at = 0; at < vertices.length; at += 3) {
    transform.transformPoint(point.load(vertices, at), point);
    if (closestPoint(outer, point.toTuple()).distance >= -margin) return false;
  }
  return true;
}
