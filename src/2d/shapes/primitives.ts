import { readLength, readLengths, readObject, readVector } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { VectorLike } from '../../core/types.ts';
import { type Core, curveCore, Field, polygonCore } from '../convex/core.ts';
import { type BaseConvexShape, convex } from '../geometry/shape.ts';
import type { Vector } from '../math/vector.ts';

export type Circle = BaseConvexShape & Readonly<{ type: 'circle'; radius: number }>;

/** A disc about the origin. */
export function circle(options: { radius: number }): Circle {
  const radius = readLength(readObject(options, 'circle options', '{ radius: 1 }').radius, 'radius');
  return convex({ type: 'circle', radius }, polygonCore([0, 0], radius));
}

export type Box = BaseConvexShape & Readonly<{ type: 'box'; halfExtents: readonly number[] }>;

/** A rectangle about the origin. */
export function box(options: { halfExtents: VectorLike }): Box {
  const { halfExtents } = readObject(options, 'box options', '{ halfExtents: [1, 1] }');
  const [x, y] = readLengths(halfExtents, 'halfExtents', 2);
  const core = x > 0 && y > 0 ? polygonCore([x, -y, x, y, -x, y, -x, -y], 0) : segmentCore(-x, -y, x, y, 0);
  return convex({ type: 'box', halfExtents: [x, y] }, core);
}

/** A segment along Y with half its length given, or one between two points, grown by `radius`. */
export type CapsuleOptions =
  { halfHeight: number; radius: number } | { from: VectorLike; to: VectorLike; radius: number };

export type Capsule = BaseConvexShape & Readonly<{ type: 'capsule' }> & Readonly<CapsuleOptions>;

/** All points within `radius` of a segment. */
export function capsule(options: CapsuleOptions): Capsule {
  const given: { halfHeight?: number; from?: VectorLike; to?: VectorLike; radius: number } = readObject(
    options,
    'capsule options',
    '{ halfHeight: 1, radius: 0.5 }',
  );
  const radius = readLength(given.radius, 'radius');
  if (given.from === undefined && given.to === undefined) {
    const halfHeight = readLength(given.halfHeight, 'halfHeight');
    const core = segmentCore(0, -halfHeight, 0, halfHeight, radius);
    return convex({ type: 'capsule', halfHeight, radius }, core);
  }
  if (given.halfHeight !== undefined) {
    refuse('INVALID_SHAPE', 'halfHeight', 'left out when from and to are given', given.halfHeight);
  }
  const from = readVector(given.from, 'from', 2);
  const to = readVector(given.to, 'to', 2);
  const core = segmentCore(from[0], from[1], to[0], to[1], radius);
  return convex({ type: 'capsule', from, to, radius }, core);
}

export type Ellipse = BaseConvexShape & Readonly<{ type: 'ellipse'; radii: readonly number[] }>;

/** An ellipse about the origin, with one radius along each axis. */
export function ellipse(options: { radii: VectorLike }): Ellipse {
  const [x, y] = readLengths(readObject(options, 'ellipse options', '{ radii: [2, 1] }').radii, 'radii', 2);
  return convex({ type: 'ellipse', radii: [x, y] }, ellipseCore(x, y));
}

function ellipseCore(x: number, y: number): Core {
  if (x === y) return polygonCore([0, 0], x);
  if (x === 0 || y === 0) return segmentCore(-x, -y, x, y, 0);
  const core = curveCore((direction: Vector, out: Vector) => {
    out.aim(x * direction.x, y * direction.y).set(x * out.x, y * out.y);
  }, 0);
  core.data[Field.Reach] = Math.max(x, y);
  return core;
}

function segmentCore(fromX: number, fromY: number, toX: number, toY: number, radius: number): Core {
  return polygonCore(fromX === toX && fromY === toY ? [toX, toY] : [fromX, fromY, toX, toY], radius);
}
