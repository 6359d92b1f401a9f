// Reading colliders and poses. Every query starts here, so the checks allocate nothing until they fail.
import { LARGEST, refuseVector } from '../base/checks.ts';
import { OsculateError, refuse } from '../base/errors.ts';
import type { Quaternion, Vec3, VectorLike } from '../base/types.ts';
import { Frame } from '../math/frame.ts';
import type { Vector } from '../math/vector.ts';
import type { Core } from './core.ts';
import type { Placed } from './engine.ts';
import { type Collider, type Pose, Shape, type ShapeJSON } from './shape.ts';

/** Filled and read within one call, so it needs no nesting. */
const numbers = /* @__PURE__ */ new Float64Array(4);

/** Arrays and other lists are copied by separate loops, so that neither sees so many layouts that it slows. */
function copyCoordinates(list: unknown, size: number): boolean {
  if (!Array.isArray(list)) return typeof list === 'object' && list !== null && copyList(list as VectorLike, size);
  if (list.length !== size) return false;
  for (let i = 0; i < size; i++) {
    const value = list[i];
    if (typeof value !== 'number' || !(Math.abs(value) <= LARGEST)) return false;
    numbers[i] = value;
  }
  return true;
}

function copyList(list: VectorLike, size: number): boolean {
  if (list.length !== size) return false;
  for (let i = 0; i < size; i++) {
    const value = list[i];
    if (typeof value !== 'number' || !(Math.abs(value) <= LARGEST)) return false;
    numbers[i] = value;
  }
  return true;
}

export function readPoint(value: unknown, name: string, out: Vector): Vector {
  if (!copyCoordinates(value, 3)) refuseVector(value, name, 3, 'INVALID_ARGUMENT');
  return out.load(numbers);
}

/** Reads a vector of any length but zero, and scales it to unit length. */
export function readDirection(value: unknown, name: string, out: Vector): Vector {
  if (!readPoint(value, name, out).normalize()) refuse('INVALID_ARGUMENT', name, 'a vector that is not zero', value);
  return out;
}

/** Reads the pose of the argument called `name`. */
export function readPose({ position, rotation }: Pose, name: string, out: Frame): void {
  if (position === undefined) out.origin.set(0, 0, 0);
  else if (copyCoordinates(position, 3)) out.origin.load(numbers);
  else refuseVector(position, `${name}.position`, 3, 'INVALID_POSE');

  if (rotation === undefined) out.clearRotation();
  else if (copyCoordinates(rotation, 4)) readRotation(name, out);
  else refuseVector(rotation, `${name}.rotation`, 4, 'INVALID_POSE');
}

function readRotation(name: string, out: Frame): void {
  const sum = Math.abs(numbers[0]) + Math.abs(numbers[1]) + Math.abs(numbers[2]) + Math.abs(numbers[3]);
  if (sum === 0)
    refuse('INVALID_POSE', `${name}.rotation`, 'a quaternion that is not zero, such as [0, 0, 0, 1]', numbers);
  // The squares of so short a quaternion would underflow.
  if (sum < 1e-100) for (let i = 0; i < 4; i++) numbers[i] /= sum;
  out.setRotation(numbers);
}

/** Working memory for `readCollider`. */
export function createPlaced(): Placed {
  return { shape: undefined as never, frame: new Frame() };
}

export function readCollider(collider: Collider, name: string, out: Placed): void {
  const shape = collider?.shape;
  if (!(shape instanceof Shape)) refuseCollider(collider, name);
  out.shape = shape;
  readPose(collider, name, out.frame);
}

function refuseCollider(value: unknown, name: string): never {
  if (value instanceof Shape) {
    throw new OsculateError(
      'INVALID_ARGUMENT',
      `${name} must be a collider, but got a ${value.type} shape. Wrap it: { shape, position, rotation }.`,
    );
  }
  if (typeof value === 'object' && value !== null && 'shape' in value) readShape(value.shape, `${name}.shape`);
  refuse('INVALID_ARGUMENT', name, 'a collider such as { shape, position, rotation }', value);
}

export function readShape(value: unknown, name: string): Shape {
  if (value instanceof Shape) return value;
  const { dimensions, type, shape } = Object(value);
  if (dimensions === 2) {
    throw new OsculateError('UNSUPPORTED', `${name} is a 2D ${type}, but this is a 3D call. Use 'osculate/2d' for it.`);
  }
  if (shape instanceof Shape)
    refuse('INVALID_SHAPE', name, "a shape, not a collider: pass the collider's shape", value);
  const remedy = typeof type === 'string' ? 'shapeFromJSON(object)' : 'a constructor such as sphere({ radius: 1 })';
  refuse('INVALID_SHAPE', name, `a shape made by ${remedy}`, value);
}

/** The core of a shape that `purpose` needs to be convex. */
export function requireCore(shape: Shape, name: string, purpose: string): Core {
  if (shape.core) return shape.core;
  throw new OsculateError(
    'UNSUPPORTED',
    `${purpose} needs a bounded convex shape, but ${name} is a ${shape.type}. Use its convexHull, or its convex parts.`,
  );
}

/** A collider that is part of a shape: a frozen copy, with only the fields that were given. */
export interface ChildCollider {
  readonly shape: Shape;
  readonly position?: Readonly<Vec3>;
  readonly rotation?: Readonly<Quaternion>;
}

/** Checks a collider, places it in `out`, and returns a copy for a shape to keep. */
export function copyCollider(collider: Collider, name: string, out: Placed): ChildCollider {
  readCollider(collider, name, out);
  const { position, rotation } = collider;
  return Object.freeze({
    shape: out.shape,
    ...(position && { position: Object.freeze(Array.from(position) as Vec3) }),
    ...(rotation && { rotation: Object.freeze(Array.from(rotation) as Quaternion) }),
  });
}

export function colliderToJSON({ shape, position, rotation }: ChildCollider): Pose & { shape: ShapeJSON } {
  return {
    shape: shape.toJSON(),
    ...(position && { position: [...position] }),
    ...(rotation && { rotation: [...rotation] }),
  };
}
