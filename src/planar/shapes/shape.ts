import { readLength } from '../../base/checks.ts';
import { OsculateError, refuse } from '../../base/errors.ts';
import type { VectorLike } from '../../base/types.ts';
import type { Core } from './core.ts';
import type { Engine } from './engine.ts';

/** A shape's JSON: the object that it was made from, plus `type`. */
export interface ShapeJSON {
  type: string;
  [field: string]: unknown;
}

/** What a shape was made from: checked copies that become its read-only fields. */
export type Identity = ShapeJSON;

/** Geometry in its own model space. Shapes are immutable, and may be shared between colliders. */
export abstract class Shape {
  readonly type: string;
  readonly dimensions = 2 as const;
  /** @internal Set on convex shapes, which the solvers take directly. */
  readonly core: Core | null;
  /** @internal Set on all other shapes. They bring their own queries, so a bundler drops them when unused. */
  readonly engine: Engine | null;
  private readonly identity: Identity;

  /** @internal */
  constructor(identity: Identity, core: Core | null, engine: Engine | null) {
    this.type = identity.type;
    this.core = core;
    this.engine = engine;
    this.identity = identity;
    Object.assign(this, identity);
  }

  /** What `JSON.stringify` writes, and `shapeFromJSON` reads. */
  toJSON(): ShapeJSON {
    return plain(this.identity) as ShapeJSON;
  }
}

/** A deep copy as plain data. Flat lists of points come out as pairs. */
function plain(value: unknown): unknown {
  if (typeof value === 'function') {
    throw new OsculateError('UNSUPPORTED', 'A customConvex has no JSON. Sample its support into a convexHull.');
  }
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Shape) return value.toJSON();
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Float64Array) {
    return Array.from({ length: value.length / 2 }, (_, i) => [value[2 * i], value[2 * i + 1]]);
  }
  const given = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(given.map(([name, field]) => [name, plain(field)]));
}

/** @internal Makes a new shape read-only, and gives its type the fields that it was made from. */
export function seal<S extends Shape, I extends Identity>(shape: S, identity: I): S & Readonly<I> {
  for (const field of Object.values(identity)) if (Array.isArray(field)) Object.freeze(field);
  return Object.freeze(shape) as S & Readonly<I>;
}

/** A convex shape. */
export class ConvexShape extends Shape {
  /** @internal */
  declare readonly core: Core;

  /** A copy of the corners, flat and anticlockwise, or null if the shape is curved or rounded. */
  get vertices(): Float64Array | null {
    return this.core.count > 0 && this.core.radius === 0 ? this.core.corners() : null;
  }
}

/** @internal */
export function convex<I extends Identity>(identity: I, core: Core): ConvexShape & Readonly<I> {
  // Halved, since a box within range has its corners farther out than its sides.
  readLength((core.reach + core.radius) / 2, `The extent of a ${identity.type}`);
  return seal(new ConvexShape(identity, core, null), identity);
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
  if (value instanceof Shape) return value;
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
