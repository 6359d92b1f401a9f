// Colliders, checked and held in working memory.
import { IN_RANGE, LARGEST, refuseVector, toList } from '../../core/checks.ts';
import { type ErrorCode, OsculateError, refuse } from '../../core/errors.ts';
import type { VectorLike } from '../../core/types.ts';
import type { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';
import { BaseShape, type Collider, type Placed, type Pose, readShape } from './shape.ts';

/** `name` is the argument's, for messages. */
export function readCollider(collider: Collider, name: string, out: Placed): Placed {
  const shape = collider?.shape;
  if (!(shape instanceof BaseShape)) refuseCollider(collider, name);
  out.shape = shape;
  out.core = shape.core;
  out.geometry = shape.geometry;
  readPose(collider, name, out.transform);
  return out;
}

function refuseCollider(collider: unknown, name: string): never {
  if (typeof collider === 'object' && collider !== null && 'shape' in collider) {
    readShape(collider.shape, `${name}.shape`);
  }
  const wanted = 'a collider, such as { shape, position: [0, 0], rotation: 0 }';
  if (!(collider instanceof BaseShape)) refuse('INVALID_ARGUMENT', name, wanted, collider);
  throw new OsculateError(
    'INVALID_ARGUMENT',
    `${name} must be ${wanted}, not a bare shape, but got a ${collider.type}.`,
  );
}

export function readPose({ position, rotation }: Pose, name: string, out: Transform): void {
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

function loadVector(vector: VectorLike, out: Vector): boolean {
  const value = Array.isArray(vector) ? vector : toList(vector);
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
    ...(position && { position: Object.freeze(Array.from(toList(position))) }),
    ...(rotation !== undefined && { rotation }),
  });
}
