// In a large scene, fetching two shapes from memory costs more than testing them. So balls and boxes, the commonest
// bodies, are also kept in a flat array, which gives their bounds and settles all their pairs but the close calls.
// Each is a box grown by a radius, of which one or the other is zero.
import { withRoom } from '../broad/lists.ts';
import { CONTACT_SLACK } from './collider-box.ts';
import { Placement } from './placement.ts';
import { PoseLayout } from './pose.ts';
import type { AnyShape } from './space.ts';

export const enum Family {
  Other = 0,
  Primitive = 1,
  HalfSpace = 2,
}

export const enum Verdict {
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

/**
 * Two boxes are a close call unless their faces overlap by this share of their size. That is enough to make up for an
 * axis across nearly parallel edges, which is mostly rounding.
 */
const CLEAR = 1e-4;
const NOISE = 32 * Number.EPSILON;

export class Primitives {
  families: Uint8Array = new Uint8Array(0);
  private fields: Float64Array = new Float64Array(0);
  private readonly placement = new Placement();

  set(slot: number, shape: AnyShape): void {
    const { type, halfExtents, radius } = shape as AnyShape & { halfExtents: number[]; radius: number };
    const ball = type === 'sphere' || type === 'circle';
    const at = Field.Size * slot;
    this.families = withRoom(this.families, slot + 1);
    this.families[slot] = type === 'halfSpace' ? Family.HalfSpace : Family.Other;
    if (!ball && type !== 'box') return;
    this.families[slot] = Family.Primitive;
    this.fields = withRoom(this.fields, at + Field.Size).fill(0, at, at + Field.Size);
    if (ball) this.fields[at + Field.Radius] = radius;
    else for (let i = 0; i < shape.dimensions; i++) this.fields[at + Field.HalfExtents + i] = halfExtents[i];
    // In space a flat box is a sheet, but in the plane it is as good as a tall prism, whose ends never matter.
    if (!ball && shape.dimensions === 2) this.fields[at + 2] = halfExtents[0] + halfExtents[1];
  }

  /** Takes up a slot's position. */
  place(slot: number, poses: Float64Array): void {
    if (this.families[slot] !== Family.Primitive) return;
    for (let i = 0; i < 3; i++) this.fields[Field.Size * slot + Field.Position + i] = poses[PoseLayout.Size * slot + i];
  }

  /** Takes up a slot's rotation, and writes its box as seen from its position. */
  turn(slot: number, poses: Float64Array, dimensions: number, offsets: Float64Array): void {
    const { fields } = this;
    const at = Field.Size * slot;
    const rotation = PoseLayout.Size * slot + PoseLayout.Rotation;
    if (dimensions === 3) for (let i = 0; i < 4; i++) fields[at + Field.Rotation + i] = poses[rotation + i];
    else {
      fields[at + Field.Rotation + 2] = Math.sin(poses[rotation] / 2);
      fields[at + Field.Rotation + 3] = Math.cos(poses[rotation] / 2);
    }
    const rows = this.placement.setRotation(fields, at + Field.Rotation);
    const x = fields[at];
    const y = fields[at + 1];
    const z = fields[at + 2];
    const radius = fields[at + Field.Radius];
    const margin = radius + CONTACT_SLACK * (x + y + z + 3 * radius);
    for (let axis = 0; axis < 3; axis++) {
      const reach = x * Math.abs(rows[4 * axis]) + y * Math.abs(rows[4 * axis + 1]) + z * Math.abs(rows[4 * axis + 2]);
      offsets[6 * slot + axis] = axis < dimensions ? -reach - margin : 0;
      offsets[6 * slot + axis + 3] = axis < dimensions ? reach + margin : 0;
    }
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
    this.placement.rows[0] = sum;
  }

  /** Whether two primitives are within `margin` of each other. */
  judge(a: number, b: number, margin: number): Verdict {
    const { fields, placement } = this;
    // The work is done in the frame of A, which is the box if there is just one.
    const atA = Field.Size * (fields[Field.Size * a + Field.Radius] > 0 ? b : a);
    const atB = Field.Size * (a + b) - atA;
    const turned = placement.setRelative(fields, atA + Field.Position, atB + Field.Position);
    let size = margin;
    for (let i = 0; i <= Field.Radius; i++) size += fields[atA + i] + fields[atB + i];
    if (turned && fields[atB + Field.Radius] === 0) return this.judgeBoxes(atA, atB, margin, size);
    let squared = 0;
    for (let i = 0; i < 3; i++) {
      const gap = Math.abs(placement.rows[4 * i + 3]) - fields[atA + i] - fields[atB + i];
      squared += (gap + Math.abs(gap)) * (gap + Math.abs(gap));
    }
    const gap = Math.sqrt(squared) / 2 - fields[atA + Field.Radius] - fields[atB + Field.Radius] - margin;
    return gap <= 0 ? Verdict.Within : gap > CLEAR * size ? Verdict.Apart : Verdict.Unsure;
  }

  /** Looks for a gap along the fifteen axes that can part two boxes. It only compares, so it hardly branches. */
  private judgeBoxes(atA: number, atB: number, margin: number, size: number): Verdict {
    const { fields } = this;
    const { rows } = this.placement;
    const bx = fields[atB];
    const by = fields[atB + 1];
    const bz = fields[atB + 2];
    const wide = margin + CLEAR * size;
    const deep = -CLEAR * size;
    const noise = NOISE * size;
    let apart = 0;
    let close = 0;
    for (let i = 0; i < 3; i++) {
      const alongX = Math.abs(rows[4 * i]);
      const alongY = Math.abs(rows[4 * i + 1]);
      const alongZ = Math.abs(rows[4 * i + 2]);
      const faceA = Math.abs(rows[4 * i + 3]) - fields[atA + i] - (bx * alongX + by * alongY + bz * alongZ);
      const x = rows[i];
      const y = rows[4 + i];
      const z = rows[8 + i];
      const reachA = fields[atA] * Math.abs(x) + fields[atA + 1] * Math.abs(y) + fields[atA + 2] * Math.abs(z);
      const faceB = Math.abs(x * rows[3] + y * rows[7] + z * rows[11]) - fields[atB + i] - reachA;
      apart |= +(faceA > wide) | +(faceB > wide);
      close |= +(faceA >= deep) | +(faceB >= deep);
    }
    // The axes across edge i of A lie in the plane of its other two axes, u and v.
    for (let i = 0, u = 1, v = 2; i < 3 && apart === 0; u = v, v = i, i++) {
      const alongX = Math.abs(rows[4 * i]);
      const alongY = Math.abs(rows[4 * i + 1]);
      const alongZ = Math.abs(rows[4 * i + 2]);
      const gapX = this.edgeGap(atA, u, v, 0) - by * alongZ - bz * alongY;
      const gapY = this.edgeGap(atA, u, v, 1) - bx * alongZ - bz * alongX;
      const gapZ = this.edgeGap(atA, u, v, 2) - bx * alongY - by * alongX;
      apart |= +(gapX > wide) | +(gapY > wide) | +(gapZ > wide);
      close |= +(gapX > noise) | +(gapY > noise) | +(gapZ > noise);
    }
    return apart ? Verdict.Apart : close ? Verdict.Unsure : Verdict.Within;
  }

  /** The gap from A to the centre of B, across an edge of A and edge `j` of B. */
  private edgeGap(atA: number, u: number, v: number, j: number): number {
    const { fields } = this;
    const { rows } = this.placement;
    const alongU = rows[4 * u + j];
    const alongV = rows[4 * v + j];
    const reach = fields[atA + u] * Math.abs(alongV) + fields[atA + v] * Math.abs(alongU);
    return Math.abs(rows[4 * v + 3] * alongU - rows[4 * u + 3] * alongV) - reach;
  }
}
