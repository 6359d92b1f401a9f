// Reading colliders and poses. Every query starts here, so the checks allocate nothing until they fail.

import type { Core } from '../convex/core.ts';
import { LARGEST, readVector, refuseVector, toList } from '../core/checks.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { nestedJSON } from '../core/nesting.ts';
import type { Quaternion, Vec3 } from '../core/types.ts';
import { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';
import { BaseShape, type Collider, type Placed, type Pose, type Shape, type ShapeJSON } from './shape.ts';

/** V8 folds a module's own constants into its code, but loads and checks imported ones each time. */
const MOST = LARGEST;

// Each is filled and read within one call, so it needs no nesting.
const quaternion = /* @__PURE__ */ new Float64Array(4);
const copies = [[], [], [], [0.5, 0, 0], [0.5, 0, 0, 0]];

/**
 * Passes an array through, and copies any other vector of `size` numbers into one. The code that reads the result then
 * sees few enough layouts to stay fast.
 */
function asArray(list: unknown, size: number): readonly unknown[] {
  return Array.isArray(list) ? list : copyList(list, size);
}

function copyList(vector: unknown, size: number): readonly unknown[] {
  const list = toList(vector);
  if (typeof list !== 'object' || list === null || (list as ArrayLike<unknown>).length !== size) return copies[0];
  const copy: number[] = copies[size];
  for (let i = 0; i < size; i++) {
    const value = (list as ArrayLike<unknown>)[i];
    copy[i] = typeof value === 'number' ? value : Number.NaN;
  }
  return copy;
}

function copyPoint(value: unknown, out: Vector): boolean {
  const list = asArray(value, 3);
  if (list.length !== 3) return false;
  const x = list[0];
  const y = list[1];
  const z = list[2];
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') return false;
  out.x = x;
  out.y = y;
  out.z = z;
  return Math.abs(x) <= MOST && Math.abs(y) <= MOST && Math.abs(z) <= MOST;
}

export function readPoint(value: unknown, name: string, out: Vector): Vector {
  if (!copyPoint(value, out)) refuseVector(value, name, 3, 'INVALID_ARGUMENT');
  return out;
}

/** Reads a vector of any length but zero, and scales it to unit length. */
export function readDirection(value: unknown, name: string, out: Vector): Vector {
  if (!readPoint(value, name, out).normalize()) refuse('INVALID_ARGUMENT', name, 'a vector that is not zero', value);
  return out;
}

/** Reads the pose of the argument called `name`. */
export function readPose({ position, rotation }: Pose, name: string, out: Transform): void {
  if (position === undefined) out.origin.set(0, 0, 0);
  else if (!copyPoint(position, out.origin)) refuseVector(position, `${name}.position`, 3, 'INVALID_POSE');
  if (rotation === undefined) {
    out.clearRotation();
    return;
  }
  if (!copyQuaternion(rotation)) rescaleQuaternion(rotation, `${name}.rotation`);
  out.setRotation(quaternion);
}

/** Takes the usual quaternion, whose squares neither underflow nor overflow. */
function copyQuaternion(value: unknown): boolean {
  const list = asArray(value, 4);
  if (list.length !== 4) return false;
  const x = list[0];
  const y = list[1];
  const z = list[2];
  const w = list[3];
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number' || typeof w !== 'number') return false;
  quaternion[0] = x;
  quaternion[1] = y;
  quaternion[2] = z;
  quaternion[3] = w;
  const squared = x * x + y * y + z * z + w * w;
  return squared > 1e-100 && squared < 1e100;
}

function rescaleQuaternion(value: unknown, name: string): void {
  const numbers = readVector(value, name, 4, 'INVALID_POSE');
  const largest = Math.max(...numbers.map(Math.abs));
  if (largest === 0) refuse('INVALID_POSE', name, 'a quaternion that is not zero, such as [0, 0, 0, 1]', value);
  quaternion.set(numbers.map((number) => number / largest));
}

/** Working memory for `readCollider`. */
export function createPlaced(): Placed {
  return { shape: undefined as never, transform: new Transform() };
}

export function readCollider(collider: Collider, name: string, out: Placed): void {
  const shape = collider?.shape;
  if (!(shape instanceof BaseShape)) refuseCollider(collider, name);
  out.shape = shape;
  readPose(collider, name, out.transform);
}

function refuseCollider(value: unknown, name: string): never {
  if (value instanceof BaseShape) {
    throw new OsculateError(
      'INVALID_ARGUMENT',
      `${name} must be a collider, but got a ${value.type} shape. Wrap it: { shape, position, rotation }.`,
    );
  }
  if (typeof value === 'object' && value !== null && 'shape' in value) readShape(value.shape, `${name}.shape`);
  refuse('INVALID_ARGUMENT', name, 'a collider such as { shape, position, rotation }', value);
}

export function readShape(value: unknown, name: string): Shape {
  if (value instanceof BaseShape) return value as Shape;
  const { dimensions, type, shape } = Object(value);
  if (dimensions === 2) {
    throw new OsculateError('UNSUPPORTED', `${name} is a 2D ${type}, but this is a 3D call. Use 'osculate/2d' for it.`);
  }
  if (shape instanceof BaseShape)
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
    ...(position && { position: Object.freeze(Array.from(toList(position)) as Vec3) }),
    ...(rotation && { rotation: Object.freeze(Array.from(toList(rotation)) as Quaternion) }),
  });
}

export function colliderToJSON({ shape, position, rotation }: ChildCollider): Pose & { shape: ShapeJSON } {
  return {
    shape: nestedJSON(shape),
    ...(position && { position: [...position] }),
    ...(rotation && { rotation: [...rotation] }),
  };
}
