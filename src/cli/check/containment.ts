import type { Bounds } from '../../base/types.ts';
import { type Collider, type ConvexHull, closestPoint } from '../../index.ts';
import { affineOf, transformGeometry } from '../../io/model/placement.ts';

interface Boxed {
  part: Collider;
  box: Bounds;
}

/** Decides whether one part is buried in another, keeping the surfaces that it builds for that. */
export class Containment {
  /** Whether `inner` is inside `outer`, and clear of its boundary by more than `margin`. */
  holds(outer: Boxed, inner: Boxed, margin: number): boolean {
    if (inner.part.shape.type !== 'convexHull') return false;
    const { min, max } = outer.box;
    if (![0, 1, 2].every((axis) => min[axis] < inner.box.min[axis] && inner.box.max[axis] < max[axis])) return false;

    const { shape, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = inner.part;
    const { vertices } = transformGeometry(
      { vertices: (shape as ConvexHull).vertices, indices: new Uint32Array() },
      affineOf(position, rotation),
    );
    for (let i = 0; i < vertices.length; i += 3) {
      if (closestPoint(outer.part, vertices.subarray(i, i + 3)).distance >= -margin) return false;
    }
    return true;
  }
}
