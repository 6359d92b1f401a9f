import type { VectorLike } from '../base/types.ts';
import type { Core } from './core.ts';
import type { Engine } from './engine.ts';

/** A shape's JSON: the object that it was made from, plus `type`. */
export interface ShapeJSON {
  type: string;
  [field: string]: unknown;
}

/** @internal Sets a `declare`d field that printing, comparing, spreading or deep-freezing a shape does not reach. */
export function defineInternal<S extends Shape, Key extends keyof S>(shape: S, key: Key, value: S[Key]): void {
  Object.defineProperty(shape, key, { value, writable: true });
}

/** Geometry in its own model space. Shapes are immutable, and may be shared between colliders. */
export abstract class Shape {
  abstract readonly type: string;
  readonly dimensions = 3 as const;
  /** @internal Set on convex shapes, which the solvers take directly. */
  declare readonly core: Core | null;
  /** @internal Set on all other shapes. They bring their own queries, so a bundler drops them when unused. */
  declare readonly engine: Engine | null;

  /** @internal */
  constructor(core: Core | null, engine: Engine | null) {
    defineInternal(this, 'core', core);
    defineInternal(this, 'engine', engine);
  }

  /** What `JSON.stringify` writes, and `shapeFromJSON` reads. */
  abstract toJSON(): ShapeJSON;
}

/** Where a shape is. Both fields default to the identity. */
export interface Pose {
  position?: VectorLike;
  /** A quaternion `[x, y, z, w]`, normalised on the way in. */
  rotation?: VectorLike;
}

/** A shape in a place. */
export interface Collider extends Pose {
  shape: Shape;
}
