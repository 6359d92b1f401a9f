import type { Bounds } from '../../base/types.ts';
import { Derived } from '../../concave/engine.ts';
import { Mesh } from '../../concave/shapes/mesh.ts';
import { type Collider, closestPoint, intersects, type Shape, scaled } from '../../index.ts';
import { Frame } from '../../math/frame.ts';
import { outerPoints } from '../shared/outer-points.ts';

interface Boxed {
  part: Collider;
  box: Bounds;
}

/** Whether `inner` is inside `outer`, and clear of its boundary by more than `margin`. */
export function isBuried(inner: Boxed, outer: Boxed, margin: number): boolean {
  const { min, max } = outer.box;
  if (![0, 1, 2].every((axis) => min[axis] < inner.box.min[axis] && inner.box.max[axis] < max[axis])) return false;

  const { shape, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = inner.part;
  const frame = new Frame();
  frame.setRotation(Float64Array.from(rotation));
  frame.origin.copyList(position);
  for (const point of outerPoints(shape)) {
    if (closestPoint(outer.part, frame.toOuter(point, point).toTuple()).distance >= -margin) return false;
  }
  // With every corner inside, a part can still bridge a hollow, or enclose one.
  const surface = surfaceOf(outer.part.shape);
  return !(surface && intersects({ ...outer.part, shape: surface }, inner.part));
}

/** A mesh without its inside. For other shapes the points alone decide. */
function surfaceOf(shape: Shape): Shape | null {
  if (shape instanceof Mesh) return new Mesh(shape.parts, false);
  if (!(shape instanceof Derived) || shape.scale === undefined) return null;
  const surface = surfaceOf(shape.shape);
  return surface && scaled({ shape: surface, scale: shape.scale });
}
