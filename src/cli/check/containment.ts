import type { Bounds } from '../../base/types.ts';
import { Mesh } from '../../concave/shapes/mesh.ts';
import { type Collider, closestPoint, intersects, mesh, type Shape } from '../../index.ts';
import { affineOf, transformGeometry } from '../../io/model/placement.ts';
import { isBounded } from '../shared/shapes.ts';
import { toMesh } from '../shared/triangles.ts';

interface Boxed {
  part: Collider;
  box: Bounds;
}

/** Decides whether one part is buried in another, keeping the surfaces that it builds for that. */
export class Containment {
  private readonly surfaces = new Map<Shape, Shape>();

  /** Whether `inner` is inside `outer`, and clear of its boundary by more than `margin`. */
  holds(outer: Boxed, inner: Boxed, margin: number): boolean {
    const { min, max } = outer.box;
    if (![0, 1, 2].every((axis) => min[axis] < inner.box.min[axis] && inner.box.max[axis] < max[axis])) return false;

    const { shape, position = [0, 0, 0], rotation = [0, 0, 0, 1] } = inner.part;
    const { vertices } = transformGeometry(toMesh(shape), affineOf(position, rotation));
    for (let i = 0; i < vertices.length; i += 3) {
      if (closestPoint(outer.part, vertices.subarray(i, i + 3)).distance >= -margin) return false;
    }
    // With every corner inside, a part can still bridge a hollow, or enclose one.
    const hasNoHollows = outer.part.shape.core !== null || !isBounded(outer.part.shape);
    return hasNoHollows || !intersects({ ...outer.part, shape: this.surfaceOf(outer.part.shape) }, inner.part);
  }

  private surfaceOf(shape: Shape): Shape {
    let surface = this.surfaces.get(shape);
    if (!surface) {
      surface = shape instanceof Mesh ? new Mesh(shape.parts, false) : mesh({ ...toMesh(shape), solid: false });
      this.surfaces.set(shape, surface);
    }
    return surface;
  }
}
