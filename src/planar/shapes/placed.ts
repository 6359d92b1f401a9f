// Colliders, checked and held in working memory.
import { IN_RANGE, LARGEST, refuseVector } from '../../base/checks.ts';
import { type ErrorCode, OsculateError, refuse } from '../../base/errors.ts';
import type { VectorLike } from '../../base/types.ts';
import { Frame } from '../math/frame.ts';
import type { Vector } from '../math/vector.ts';
import type { Core } from './core.ts';
import { type Collider, type Pose, readShape, Shape } from './shape.ts';

/** A shape in the world, or one piece of a shape. */
export class Placed {
  shape = null as unknown as Shape;
  /** The shape's core, or that of the one edge that is meant. */
  core: Core | null = null;
  readonly frame = new Frame();
  /** The top-level child that this is, or -1. */
  part = -1;
  /** Which edge of `shape` this is, or -1. */
  edge = -1;

  /** That edge by the caller's own numbering. */
  number = -1;
  /** Tells the pieces of one collider apart. */
  piece = 0;

  /** `name` is the argument's, for messages. */
  read(collider: Collider, name: string): this {
    const shape = collider?.shape;
    if (!(shape instanceof Shape)) refuseCollider(collider, name);
    this.shape = shape;
    this.core = shape.core;
    readPose(collider, name, this.frame);
    return this;
  }
}

function refuseCollider(collider: unknown, name: string): never {
  if (typeof collider === 'object' && collider !== null && 'shape' in collider) {
    readShape(collider.shape, `${name}.shape`);
  }
  const wanted = 'a collider, such as { shape, position: [0, 0], rotation: 0 }';
  if (!(collider instanceof Shape)) refuse('INVALID_ARGUMENT', name, wanted, collider);
  throw new OsculateError(
    'INVALID_ARGUMENT',
    `${name} must be ${wanted}, not a bare shape, but got a ${collider.type}.`,
  );
}

export function readPose({ position, rotation }: Pose, name: string, out: Frame): void {
  if (position === undefined) out.origin.set(0, 0);
  else if (!loadVector(position, out.origin)) refuseVector(position, `${name}.position`, 2, 'INVALID_POSE');
  if (rotation === undefined || rotation === 0) {
    out.angle = 0;
    out.cos = 1;
    out.sin = 0;
    return;
  }
  if (typeof rotation !== 'number' || !(Math.abs(rotation) <= LARGEST)) refuseRotation(rotation, name);
  out.angle = rotation;
  out.turn();
}

function refuseRotation(rotation: unknown, name: string): never {
  refuse('INVALID_POSE', `${name}.rotation`, `an angle in radians, ${IN_RANGE}`, rotation);
}

function loadVector(value: VectorLike, out: Vector): boolean {
  if (value === null || value.length !== 2) return false;
  const x = value[0];
  const y = value[1];
  if (typeof x !== 'number' || typeof y !== 'number' || !(Math.abs(x) <= LARGEST && Math.abs(y) <= LARGEST))
    return false;
  out.x = x;
  out.y = y;
  return true;
}

export function readPoint(value: VectorLike, name: string, out: Vector, code: ErrorCode = 'INVALID_ARGUMENT'): Vector {
  if (value === undefined || !loadVector(value, out)) refuseVector(value, name, 2, code);
  return out;
}

/** Reads a vector of any length but zero, and makes it a unit. */
export function readDirection(value: VectorLike, name: string, out: Vector, code: ErrorCode): Vector {
  readPoint(value, name, out, code);
  if (out.x === 0 && out.y === 0) refuse(code, name, 'a direction, not zero', value);
  return out.aim(out.x, out.y);
}

/** A frozen copy of a checked collider, with only the fields that were given, for a shape to keep. */
export function copyCollider({ shape, position, rotation }: Collider): Collider {
  return Object.freeze({
    shape,
    ...(position && { position: Object.freeze(Array.from(position)) }),
    ...(rotation !== undefined && { rotation }),
  });
}

export function copyPlaced(from: Placed, to: Placed): Placed {
  to.shape = from.shape;
  to.core = from.core;
  to.frame.copy(from.frame);
  to.part = from.part;
  to.edge = from.edge;
  to.number = from.number;
  to.piece = from.piece;
  return to;
}

/** Copies a pair, moved so that A's position is the origin. Pieces can then be placed without loss, however far out. */
export function centerOnA({ a, b }: { a: Placed; b: Placed }, nearA: Placed, nearB: Placed): void {
  copyPlaced(a, nearA).frame.origin.set(0, 0);
  copyPlaced(b, nearB).frame.origin.subtract(b.frame.origin, a.frame.origin);
}
