import { OsculateError, refuse } from '../../core/errors.ts';
import { nestedJSON } from '../../core/nesting.ts';
import type { Manifold, Vec2, VectorLike } from '../../core/types.ts';
import type { Core } from '../convex/core.ts';
import { checkExtent } from '../convex/extent.ts';
import { type Method, QueryResult } from '../convex/result.ts';
import { Vector } from '../math/vector.ts';
import { type Geometry, SubShape } from './geometry.ts';

/** A shape's JSON: the object that it was made from, plus `type`. */
export interface ShapeJSON {
  type: string;
  [field: string]: unknown;
}

/** What a shape was made from: checked copies that become its read-only fields. */
export type Fields = ShapeJSON;

/** Every class of shape, by its `type`. The registry of shapes fills it in. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be filled in from another file.
export interface ShapeTypes {}

/** Geometry in its own model space. Shapes are immutable, and may be shared between colliders. `type` tells which it is. */
export type Shape = ShapeTypes[keyof ShapeTypes];

/** What all shapes have. */
export abstract class BaseShape {
  readonly type: string;
  readonly dimensions = 2 as const;
  /** @internal Set on convex shapes, which the solvers take directly. */
  readonly core: Core | null;
  /** @internal Set on all other shapes. They bring their own queries, so a bundler drops them when unused. */
  readonly engine: Engine | null;
  /** @internal What those queries see of the shape. */
  readonly geometry: Geometry | null;
  private readonly fields: Fields;

  /** @internal */
  constructor(fields: Fields, core: Core | null, geometry: Geometry | null, engine: Engine | null) {
    this.type = fields.type;
    this.core = core;
    this.geometry = geometry;
    this.engine = engine;
    this.fields = fields;
    for (const field of Object.values(fields)) if (Array.isArray(field)) Object.freeze(field);
    Object.freeze(Object.assign(this, fields));
  }

  /** What `JSON.stringify` writes, and `shapeFromJSON` reads. */
  toJSON(): ShapeJSON {
    return plain(this.fields) as ShapeJSON;
  }
}

/** A deep copy as plain data. Flat lists of points come out as pairs. */
function plain(value: unknown): unknown {
  if (typeof value === 'function') {
    throw new OsculateError('UNSUPPORTED', 'A customConvex has no JSON. Sample its support into a convexHull.');
  }
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof BaseShape) return nestedJSON(value);
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Float64Array) {
    return Array.from({ length: value.length / 2 }, (_, i) => [value[2 * i], value[2 * i + 1]]);
  }
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(given.map(([name, field]) => [name, plain(field)]));
}

/** A shape that is always convex. */
export type ConvexShape = Extract<Shape, BaseConvexShape>;

/** What all convex shapes have. */
export class BaseConvexShape extends BaseShape {
  /** @internal */
  declare readonly core: Core;

  /** A copy of the corners, flat and anticlockwise, or null if the shape is curved or rounded. */
  get vertices(): Float64Array | null {
    return this.core.count > 0 && this.core.radius === 0 ? this.core.corners() : null;
  }
}

class ConcaveShape extends BaseShape {}

/** @internal */
export function convex<const F extends Fields>(fields: F, core: Core): BaseConvexShape & Readonly<F> {
  return new BaseConvexShape(fields, checkExtent(core, fields.type), null, null) as BaseConvexShape & Readonly<F>;
}

/** @internal */
export function concave<const F extends Fields>(
  fields: F,
  geometry: Geometry,
  engine: Engine,
): BaseShape & Readonly<F> {
  return new ConcaveShape(fields, null, geometry, engine) as BaseShape & Readonly<F>;
}

/** Where a shape is. Both fields default to the identity. */
export interface Pose {
  position?: VectorLike;
  /** In radians, anticlockwise. */
  rotation?: number;
}

/** A shape in a place. */
export interface Collider extends Pose {
  shape: Shape;
}

/** A collider that moves from its own pose at time 0 to `to` at time 1. An omitted field stays as it was. */
export interface Moving extends Collider {
  to?: Pose;
}

/** @internal */
export function readShape(value: unknown, name: string): Shape {
  if (value instanceof BaseShape) return value as Shape;
  const { dimensions, type } = (value ?? {}) as { dimensions?: number; type?: string };
  if (dimensions !== 3) refuse('INVALID_SHAPE', name, 'a 2D shape, such as circle({ radius: 1 })', value);
  throw new OsculateError('UNSUPPORTED', `${name} is a 3D ${type}, in a 2D call. Make it with 'osculate/2d'.`);
}

/** @internal */
export function convexCore(shape: Shape, name: string): Core {
  if (shape.core !== null) return shape.core;
  throw new OsculateError(
    'UNSUPPORTED',
    `${name} must be convex and bounded, but is a ${shape.type} that is not. Use its convexHull, or its convex parts.`,
  );
}

/** A checked collider. */
export class Placed extends SubShape {
  shape = null as unknown as Shape;
}

/** A checked question about two placed shapes. */
export class PairQuery {
  readonly a = new Placed();
  readonly b = new Placed();
  /** A margin, or the `maxDistance` of `distance`. */
  maxDistance = Number.NaN;
  /** Negative when the caller gave none. */
  tolerance = Number.NaN;
  method: Method | null = null;
  /** In world space. */
  readonly result = new QueryResult();
}

/** One shape's motion from time 0 to time 1. */
export class Motion {
  readonly travel = new Vector();
  /** In radians, about the collider's origin. */
  spin = Number.NaN;
}

/** A checked cast. `maxDistance` is the margin. */
export class CastQuery {
  readonly pair = new PairQuery();
  readonly motionA = new Motion();
  readonly motionB = new Motion();
  ignoreSeparating = false;
  /** The earliest hit so far, or infinity. Its witness is the pair's result. */
  time = Number.NaN;
  converged = true;
}

/** The queries of shapes that are not convex. In a pair, at least one shape is the engine's. */
export interface Engine {
  intersects(query: PairQuery): boolean;
  /** Returns false, and finds nothing, when the pair is farther apart than `maxDistance`. */
  distance(query: PairQuery): boolean;
  contacts(query: PairQuery): Manifold<Vec2>[];
  cast(query: CastQuery): void;
}
