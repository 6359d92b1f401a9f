import type { Core } from '../convex/core.ts';
import type { Method, QueryResult, RayQuery } from '../convex/result.ts';
import type { Cache } from '../convex/solvers/cache.ts';
import { OsculateError } from '../core/errors.ts';
import type { Manifold, VectorLike } from '../core/types.ts';
import type { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';
import type { RelativeMotion } from './motion.ts';
import type { SubShapeTree } from './sub-shapes.ts';

/** A shape's JSON: the object that it was made from, plus `type`. */
export interface ShapeJSON {
  type: string;
  [field: string]: unknown;
}

/** @internal Sets a `declare`d field that printing, comparing, spreading or deep-freezing a shape does not reach. */
export function defineInternal<S extends BaseShape, Key extends keyof S>(shape: S, key: Key, value: S[Key]): void {
  Object.defineProperty(shape, key, { value, writable: true });
}

/** Every class of shape, by its `type`. The registry of shapes fills it in. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be filled in from another file.
export interface ShapeTypes {}

/** Geometry in its own model space. Shapes are immutable, and may be shared between colliders. `type` tells which it is. */
export type Shape = ShapeTypes[keyof ShapeTypes];

/** What all shapes have. */
export abstract class BaseShape {
  abstract readonly type: string;
  readonly dimensions = 3 as const;
  /** @internal Set on convex shapes, which the solvers take directly. */
  declare readonly core: Core | null;
  /** @internal Set on all other shapes. They bring their own queries, so a bundler drops those when unused. */
  declare readonly engine: Engine | null;
  /** @internal What the engine's queries see of the shape. */
  declare readonly tree: SubShapeTree | null;

  /** @internal */
  constructor(core: Core | null, engine: Engine | null = null, tree: SubShapeTree | null = null) {
    defineInternal(this, 'core', core);
    defineInternal(this, 'engine', engine);
    defineInternal(this, 'tree', tree);
  }

  /** What `JSON.stringify` writes, and `shapeFromJSON` reads. */
  abstract toJSON(): ShapeJSON;

  /** @internal What `serialize` stores. Unlike the JSON, it may hold typed arrays, shapes, and `built` structures. */
  toRecord(): ShapeJSON {
    return this.toJSON();
  }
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

/** A checked collider. */
export interface Placed {
  shape: Shape;
  readonly transform: Transform;
}

/** A checked question about two placed shapes. */
export interface PairQuery {
  readonly a: Placed;
  readonly b: Placed;
  /** Shapes that are farther apart are only known to be so. For `intersects` it is the margin. */
  maxDistance: number;
  /** A shallower overlap need not be measured, or even reported. Infinity asks for any contact, unmeasured. */
  minDepth: number;
  /** The search for a local depth goes on until it knows which side of this the depth is on. */
  depthLimit?: number;
  /** Negative when the caller gave none. */
  tolerance: number;
  method: Method | null;
  cache?: Cache | null;
  /** In world space. */
  readonly result: QueryResult;
}

/** A checked question about two moving shapes, which are placed at time 0. `maxDistance` is the margin. */
export interface CastQuery extends PairQuery {
  readonly motion: RelativeMotion;
  readonly ignoreSeparating: boolean;
  /** That of the impact in `result`, or infinity. */
  time: number;
  converged: boolean;
}

/** The queries of shapes that are not convex. In a pair, at least one shape is the engine's. */
export interface Engine {
  intersects(query: PairQuery): boolean;
  /** Returns false, and finds nothing, when the pair is farther apart than `maxDistance`. */
  distance(query: PairQuery): boolean;
  cast(query: CastQuery): void;
  contacts(query: PairQuery): Manifold[];
  raycast(tree: SubShapeTree, ray: RayQuery): boolean;
  /** In model space: sets the signed `distance`, `error`, the boundary point `pointA` and the outward `normal`. */
  closestPoint(tree: SubShapeTree, point: Vector, result: QueryResult): void;
  /** A world box around the shape. Its sides may be infinite, and `min` exceeds `max` when the shape is empty. */
  bounds(tree: SubShapeTree, transform: Transform, min: Vector, max: Vector): void;
}

/** @internal Refuses a shape that is to be part of another, which could not follow it if it changed. */
export function requireRigid(shape: Shape, name: string): Shape {
  if (!('revision' in shape)) return shape;
  throw new OsculateError(
    'UNSUPPORTED',
    `${name} is a ${shape.type}, which cannot be part of another shape. Use a mesh, or a collider of its own.`,
  );
}
