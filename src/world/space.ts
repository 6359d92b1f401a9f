// What a world needs to know of the space that it lives in.
import type { Bounds, ClosestPoint, Impact, Manifold, Ray, RayHit, Separation, VectorLike } from '../core/types.ts';

/** What worlds see of a shape in either space. */
export interface AnyShape {
  readonly type: string;
  readonly dimensions: 2 | 3;
  /** @internal Only on shapes that change in place, where it grows with each change. */
  readonly revision?: number;
  toJSON(): object;
}

/** Whether `support` takes the shape. */
export function isConvex(shape: AnyShape): boolean {
  return 'core' in shape && shape.core !== null;
}

/** The types that differ between space and the plane. */
export interface Geometry {
  shape: AnyShape;
  vector: number[];
  /** A rotation on the way out. */
  rotation: number[] | number;
  /** A rotation on the way in. */
  rotationLike: VectorLike | number;
}

export interface PoseIn<G extends Geometry> {
  position?: VectorLike;
  rotation?: G['rotationLike'];
}

export interface ColliderIn<G extends Geometry> extends PoseIn<G> {
  shape: G['shape'];
}

export interface MovingIn<G extends Geometry> extends ColliderIn<G> {
  to?: PoseIn<G> & { vertices?: ArrayLike<VectorLike> | ArrayLike<number> };
}

/** The public queries of one space. They must keep none of their arguments, since a world reuses those objects. */
export interface Space<G extends Geometry = Geometry, Cache extends object = object> {
  readonly dimensions: 2 | 3;
  bounds(collider: ColliderIn<G>, out: Bounds<G['vector']>): unknown;
  support(collider: ColliderIn<G>, direction: VectorLike, out?: G['vector']): G['vector'];
  closestPoint(
    collider: ColliderIn<G>,
    point: VectorLike,
    options: { out?: ClosestPoint<G['vector']> },
  ): ClosestPoint<G['vector']>;
  createCache(): Cache;
  intersects(a: ColliderIn<G>, b: ColliderIn<G>, options: { margin?: number; cache?: Cache }): boolean;
  distance(
    a: ColliderIn<G>,
    b: ColliderIn<G>,
    options: { maxDistance?: number; tolerance?: number; cache?: Cache; out?: Separation<G['vector']> },
  ): Separation<G['vector']>;
  raycast(collider: ColliderIn<G>, ray: Ray, options?: { out?: RayHit<G['vector']> }): RayHit<G['vector']> | null;
  contacts(a: ColliderIn<G>, b: ColliderIn<G>, options: { margin?: number; cache?: Cache }): Manifold<G['vector']>[];
  timeOfImpact(
    a: MovingIn<G>,
    b: MovingIn<G>,
    options: { margin?: number; ignoreSeparating?: boolean; out?: Impact<G['vector']> },
  ): Impact<G['vector']> | null;
}
