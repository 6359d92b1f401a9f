// A pose in either space is kept as seven numbers: x y z, then a unit quaternion or an angle. The rest stay zero.
import { IN_RANGE, isCoordinate, isList, refuseVector, toList } from '../core/checks.ts';
import { type ErrorCode, refuse } from '../core/errors.ts';
import { type Angle, asin, hypot, setSinCos, sin } from '../math/elementary.ts';
import type { Transform } from '../math/transform.ts';
import type { Geometry, PoseIn } from './space.ts';

export const enum PoseLayout {
  Rotation = 3,
  Size = 7,
}

/** Not `isList`, which sees so many kinds of list that it is slow for a call as frequent as `move`. */
function hasLength(value: unknown, length: number): value is ArrayLike<unknown> {
  return typeof value === 'object' && (value as ArrayLike<unknown> | null)?.length === length;
}

/** Checks a vector, and writes it to the start of `out`. */
export function readVectorInto(
  vector: unknown,
  name: string,
  dimensions: number,
  out: Float64Array,
  code: ErrorCode = 'INVALID_POSE',
): void {
  const value = Array.isArray(vector) ? vector : toList(vector);
  if (!hasLength(value, dimensions)) refuseVector(value, name, dimensions, code);
  const x = value[0];
  const y = value[1];
  const z = dimensions === 3 ? value[2] : 0;
  if (!isCoordinate(x) || !isCoordinate(y) || !isCoordinate(z)) refuseVector(value, name, dimensions, code);
  out[0] = x;
  out[1] = y;
  out[2] = z;
}

/** Scales the numbers from `start` to the end of a list to unit length. Returns false if they are all zero. */
export function normalizeFrom(numbers: Float64Array, start: number): boolean {
  let squared = 0;
  for (let i = start; i < numbers.length; i++) squared += numbers[i] * numbers[i];
  // Leaving a unit quaternion alone lets a saved scene open with the very same numbers.
  if (Math.abs(squared - 1) <= 8 * Number.EPSILON) return true;
  // The square of a tiny length loses digits, so such numbers are enlarged first.
  const isTiny = squared < 1e-200;
  const length = isTiny ? 1e-100 : Math.sqrt(squared);
  let isZero = true;
  for (let i = start; i < numbers.length; i++) {
    numbers[i] /= length;
    isZero &&= numbers[i] === 0;
  }
  return !isZero && (!isTiny || normalizeFrom(numbers, start));
}

function readRotation(rotation: unknown, name: string, dimensions: number, pose: Float64Array): void {
  if (dimensions === 2) {
    if (!isCoordinate(rotation)) refuse('INVALID_POSE', name, `an angle in radians, ${IN_RANGE}`, rotation);
    pose[PoseLayout.Rotation] = rotation;
    return;
  }
  const value = Array.isArray(rotation) ? rotation : toList(rotation);
  if (!hasLength(value, 4)) refuseVector(value, name, 4, 'INVALID_POSE');
  for (let i = 0; i < 4; i++) {
    const part = value[i];
    if (!isCoordinate(part)) refuseVector(value, name, 4, 'INVALID_POSE');
    pose[PoseLayout.Rotation + i] = part;
  }
  if (!normalizeFrom(pose, PoseLayout.Rotation)) refuse('INVALID_POSE', name, 'a quaternion that is not zero', value);
}

/** Reads the poses of one argument, whose name is joined to its fields' names once rather than on every call. */
export class PoseReader {
  private readonly positionName: string;
  private readonly rotationName: string;

  constructor(private readonly name: string) {
    this.positionName = `${name}.position`;
    this.rotationName = `${name}.rotation`;
  }

  /** Overwrites the fields of `out` that `pose` gives. */
  read(pose: PoseIn<Geometry>, dimensions: number, out: Float64Array): void {
    if (typeof pose !== 'object' || pose === null) this.refuse(pose);
    const { position, rotation } = pose;
    // A bare vector would otherwise pass for a pose that changes nothing.
    if (position === undefined && rotation === undefined && ('length' in pose || 'x' in pose)) this.refuse(pose);
    if (position !== undefined) readVectorInto(position, this.positionName, dimensions, out);
    if (rotation !== undefined) readRotation(rotation, this.rotationName, dimensions, out);
  }

  private refuse(pose: unknown): never {
    refuse('INVALID_POSE', this.name, 'an object such as { position, rotation }', pose);
  }
}

/** A flat array with a position, or a whole pose, in each row. Making one checks every row. */
export class PoseRows {
  private readonly stride: number;

  constructor(
    private readonly numbers: ArrayLike<number>,
    count: number,
    private readonly dimensions: number,
  ) {
    const whole = dimensions === 3 ? 7 : 3;
    if (!isList(numbers)) refuse('INVALID_ARGUMENT', 'poses', 'a flat array of numbers', numbers);
    this.stride = numbers.length === count * whole ? whole : dimensions;
    if (numbers.length !== count * this.stride) {
      const wanted = `${count * whole} for ${count} whole poses, or ${count * dimensions} for positions alone`;
      refuse('INVALID_ARGUMENT', 'poses.length', wanted, numbers.length);
    }
    for (let i = 0; i < numbers.length; i++) {
      if (!isCoordinate(numbers[i])) refuse('INVALID_POSE', `poses[${i}]`, `a number, ${IN_RANGE}`, numbers[i]);
    }
    for (let i = PoseLayout.Rotation; this.stride === 7 && i < numbers.length; i += 7) {
      if (numbers[i + 3] === 0 && numbers[i] === 0 && numbers[i + 1] === 0 && numbers[i + 2] === 0) {
        refuse('INVALID_POSE', `poses[${i}] to poses[${i + 3}]`, 'a quaternion that is not zero', [0, 0, 0, 0]);
      }
    }
  }

  /** Overwrites the fields of `out` that a row gives. */
  read(row: number, out: Float64Array): void {
    const { numbers, stride, dimensions } = this;
    for (let i = 0; i < stride; i++) out[i < dimensions ? i : i + 3 - dimensions] = numbers[stride * row + i];
    if (stride === 7) normalizeFrom(out, PoseLayout.Rotation);
  }
}

export function setIdentity(pose: Float64Array, dimensions: number): Float64Array {
  pose.fill(0);
  if (dimensions === 3) pose[6] = 1;
  return pose;
}

export function positionAt(poses: Float64Array, at: number, dimensions: number): number[] {
  return dimensions === 3 ? [poses[at], poses[at + 1], poses[at + 2]] : [poses[at], poses[at + 1]];
}

export function rotationAt(poses: Float64Array, at: number, dimensions: number): number[] | number {
  return dimensions === 3 ? [poses[at + 3], poses[at + 4], poses[at + 5], poses[at + 6]] : poses[at + 3];
}

/** Bit for bit. */
export function isSamePose(poses: Float64Array, at: number, others: Float64Array, otherAt: number): boolean {
  for (let i = 0; i < PoseLayout.Size; i++) if (!Object.is(poses[at + i], others[otherAt + i])) return false;
  return true;
}

const planeAngle: Angle = { angle: Number.NaN, sin: Number.NaN, cos: Number.NaN };

/** A pose in the plane turns about Z. */
export function toTransform(poses: Float64Array, at: number, dimensions: number, out: Transform): Transform {
  out.origin.load(poses, at);
  if (dimensions === 3) {
    out.setRotation(poses, at + PoseLayout.Rotation);
    return out;
  }
  planeAngle.angle = poses[at + PoseLayout.Rotation];
  setSinCos(planeAngle);
  out.clearRotation();
  out.xx = out.yy = planeAngle.cos;
  out.yx = planeAngle.sin;
  out.xy = -planeAngle.sin;
  return out;
}

/** The angle turned from one pose to another: the short way round in space, and unwrapped in the plane. */
export function angleBetween(from: Float64Array, to: Float64Array, dimensions: number): number {
  if (dimensions === 2) return Math.abs(to[3] - from[3]);
  const sign = nearerSign(from, to);
  const chord = hypot(to[3] - sign * from[3], to[4] - sign * from[4], to[5] - sign * from[5], to[6] - sign * from[6]);
  // Unlike the arc cosine of a dot product, this keeps small angles.
  return chord === 0 ? 0 : 4 * asin(chord / 2);
}

/** The pose at a time between two others, turning at a constant rate (Shoemake 1985). */
export function interpolate(
  from: Float64Array,
  to: Float64Array,
  time: number,
  dimensions: number,
  out: Float64Array,
): void {
  for (let i = 0; i < PoseLayout.Size; i++) out[i] = from[i] + time * (to[i] - from[i]);
  if (dimensions === 2) return;
  const half = angleBetween(from, to, 3) / 2;
  const start = half > 0 ? sin((1 - time) * half) / sin(half) : 1;
  const end = half > 0 ? (nearerSign(from, to) * sin(time * half)) / sin(half) : 0;
  for (let i = PoseLayout.Rotation; i < PoseLayout.Size; i++) out[i] = start * from[i] + end * to[i];
}

/** Which of the two quaternions for the rotation of `to` is nearer to that of `from`. */
function nearerSign(from: Float64Array, to: Float64Array): number {
  return from[3] * to[3] + from[4] * to[4] + from[5] * to[5] + from[6] * to[6] < 0 ? -1 : 1;
}
