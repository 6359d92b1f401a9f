// In a large scene, fetching two shapes from memory costs more than testing them. So balls and boxes, the commonest
// bodies, are also kept in a flat array, which gives their bounds and settles all their pairs but the close calls.
// Each is a box grown by a radius, of which one or the other is zero.

import { withRoom } from '../core/lists.ts';
import { ROUND_OFF } from '../core/tolerances.ts';
import { findBoxAxis } from '../math/box-box.ts';
import { cos, sin, square } from '../math/elementary.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { CONTACT_SLACK } from './collider-box.ts';
import { PoseLayout } from './pose.ts';
import type { AnyShape } from './space.ts';

export const enum ShapeClass {
  Other = 0,
  Primitive = 1,
  HalfSpace = 2,
}

export const enum Proximity {
  Apart,
  Within,
  Unsure,
}

/** All that a test reads of a body lies together. The rotation is a quaternion, also in the plane. */
const enum Field {
  HalfExtents = 0,
  Radius = 3,
  Position = 4,
  Rotation = 7,
  Size = 11,
}

/** Of a pair's size: a gap or an overlap that is less than this is a close call, and is left to the solvers. */
const CLEAR = 1e-4;

export class Primitives {
  classes: Uint8Array = new Uint8Array(0);
  private fields: Float64Array = new Float64Array(0);
  private readonly pair = {
    transform: new Transform(),
    roundOff: Number.NaN,
    apartAbove: Number.NaN,
    lower: Number.NaN,
  };
  private readonly extentA = new Vector();
  private readonly extentB = new Vector();

  set(slot: number, shape: AnyShape): void {
    const { type, halfExtents, radius } = shape as AnyShape & { halfExtents: number[]; radius: number };
    const ball = type === 'sphere' || type === 'circle';
    const at = Field.Size * slot;
    this.classes = withRoom(this.classes, slot + 1);
    this.classes[slot] = type === 'halfSpace' ? ShapeClass.HalfSpace : ShapeClass.Other;
    if (!ball && type !== 'box') return;
    this.classes[slot] = ShapeClass.Primitive;
    this.fields = withRoom(this.fields, at + Field.Size).fill(0, at, at + Field.Size);
    if (ball) this.fields[at + Field.Radius] = radius;
    else for (let i = 0; i < shape.dimensions; i++) this.fields[at + Field.HalfExtents + i] = halfExtents[i];
    // In space a flat box is a sheet, but in the plane it is as good as a tall prism, whose ends never matter.
    if (!ball && shape.dimensions === 2) this.fields[at + 2] = halfExtents[0] + halfExtents[1];
  }

  /** Takes up a slot's position. */
  place(slot: number, poses: Float64Array): void {
    if (this.classes[slot] !== ShapeClass.Primitive) return;
    for (let i = 0; i < 3; i++) this.fields[Field.Size * slot + Field.Position + i] = poses[PoseLayout.Size * slot + i];
  }

  /** Takes up a slot's rotation, and writes its box as seen from its position. */
  turn(slot: number, poses: Float64Array, dimensions: number, offsets: Float64Array): void {
    const { fields } = this;
    const at = Field.Size * slot;
    const rotation = PoseLayout.Size * slot + PoseLayout.Rotation;
    if (dimensions === 3) for (let i = 0; i < 4; i++) fields[at + Field.Rotation + i] = poses[rotation + i];
    else {
      fields[at + Field.Rotation + 2] = sin(poses[rotation] / 2);
      fields[at + Field.Rotation + 3] = cos(poses[rotation] / 2);
    }
    const { transform } = this.pair;
    transform.setRotation(fields, at + Field.Rotation);
    const x = fields[at];
    const y = fields[at + 1];
    const z = fields[at + 2];
    const radius = fields[at + Field.Radius];
    const margin = radius + CONTACT_SLACK * (x + y + z + 3 * radius);
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz } = transform;
    const box = 6 * slot;
    offsets[box + 3] = x * Math.abs(xx) + y * Math.abs(xy) + z * Math.abs(xz) + margin;
    offsets[box + 4] = x * Math.abs(yx) + y * Math.abs(yy) + z * Math.abs(yz) + margin;
    offsets[box + 5] = dimensions === 3 ? x * Math.abs(zx) + y * Math.abs(zy) + z * Math.abs(zz) + margin : 0;
    for (let axis = box; axis < box + 3; axis++) offsets[axis] = 0 - offsets[axis + 3];
  }

  /** Reads a run of slots into the cache. With no work between them, the reads wait for memory together. */
  prefetch(slots: Int32Array, from: number, to: number): void {
    const { fields } = this;
    let sum = 0;
    for (let i = from; i < to; i++) {
      const at = Field.Size * slots[i];
      if (at + Field.Size <= fields.length) sum += fields[at] + fields[at + 5] + fields[at + Field.Size - 1];
    }
    // Stored only so that the compiler keeps the reads.
    this.pair.lower = sum;
  }

  /** Whether two primitives are within `margin` of each other. */
  compare(a: number, b: number, margin: number): Proximity {
    const { fields, pair, extentA, extentB } = this;
    // The work is done in the frame of A, which is the box if there is just one.
    const atA = Field.Size * (fields[Field.Size * a + Field.Radius] > 0 ? b : a);
    const atB = Field.Size * (a + b) - atA;
    const turned = setRelativePose(pair.transform, fields, atA + Field.Position, atB + Field.Position);
    extentA.load(fields, atA);
    extentB.load(fields, atB);
    const radii = fields[atA + Field.Radius] + fields[atB + Field.Radius];
    const size = margin + radii + extentA.x + extentA.y + extentA.z + extentB.x + extentB.y + extentB.z;
    const clear = CLEAR * size;
    if (turned && fields[atB + Field.Radius] === 0) {
      pair.roundOff = ROUND_OFF * size;
      pair.apartAbove = margin + clear;
      findBoxAxis(pair, extentA, extentB);
      return pair.lower > pair.apartAbove ? Proximity.Apart : pair.lower < -clear ? Proximity.Within : Proximity.Unsure;
    }
    const { origin } = pair.transform;
    const x = Math.abs(origin.x) - extentA.x - extentB.x;
    const y = Math.abs(origin.y) - extentA.y - extentB.y;
    const z = Math.abs(origin.z) - extentA.z - extentB.z;
    // Each term is twice the gap along an axis, or zero, without a branch.
    const squared = square(x + Math.abs(x)) + square(y + Math.abs(y)) + square(z + Math.abs(z));
    const gap = Math.sqrt(squared) / 2 - radii - margin;
    return gap <= 0 ? Proximity.Within : gap > clear ? Proximity.Apart : Proximity.Unsure;
  }
}

const quaternion = /* @__PURE__ */ new Float64Array(4);

/**
 * Makes `out` pose `b` as seen from pose `a`, straight from their quaternions, which is quicker than from two matrices.
 * Returns false, and sets only the origin, when they are turned alike.
 */
function setRelativePose(out: Transform, poses: Float64Array, a: number, b: number): boolean {
  const dx = poses[b] - poses[a];
  const dy = poses[b + 1] - poses[a + 1];
  const dz = poses[b + 2] - poses[a + 2];
  const ax = poses[a + 3];
  const ay = poses[a + 4];
  const az = poses[a + 5];
  const aw = poses[a + 6];
  const tx = 2 * (dy * az - dz * ay);
  const ty = 2 * (dz * ax - dx * az);
  const tz = 2 * (dx * ay - dy * ax);
  out.origin.x = dx + aw * tx + (ty * az - tz * ay);
  out.origin.y = dy + aw * ty + (tz * ax - tx * az);
  out.origin.z = dz + aw * tz + (tx * ay - ty * ax);
  const bx = poses[b + 3];
  const by = poses[b + 4];
  const bz = poses[b + 5];
  const bw = poses[b + 6];
  if (ax === bx && ay === by && az === bz && aw === bw) return false;
  quaternion[0] = aw * bx - ax * bw - (ay * bz - az * by);
  quaternion[1] = aw * by - ay * bw - (az * bx - ax * bz);
  quaternion[2] = aw * bz - az * bw - (ax * by - ay * bx);
  quaternion[3] = aw * bw + ax * bx + ay * by + az * bz;
  out.setRotation(quaternion);
  return true;
}
