// In a large scene, fetching two shapes from memory costs more than testing them. So balls and boxes, the commonest
// bodies, are also kept in a flat array, which gives their bounds and settles all their pairs but the close calls.
// Each is a box grown by a radius, of which one or the other is zero.
import { withRoom } from '../broad/lists.ts';
import { CONTACT_SLACK } from './collider-box.ts';
import { PoseLayout, writeAxes } from './pose.ts';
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

const enum Field {
  HalfExtents = 0,
  Radius = 3,
  /** Three unit vectors, in world space. */
  Axes = 4,
  Size = 13,
}

/**
 * Two boxes are a close call unless their faces overlap by this share of their size. That is enough to make up for an
 * axis across nearly parallel edges, which is mostly rounding.
 */
const CLEAR = 1e-4;
const NOISE = 8 * Number.EPSILON;

export class Primitives {
  families: Uint8Array = new Uint8Array(0);
  private fields: Float64Array = new Float64Array(0);
  /** For each axis of one box: its dot product with the three axes of the other, and with the offset between them. */
  private readonly dots = new Float64Array(12);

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
    else this.fields.set(halfExtents, at + Field.HalfExtents);
    // In space a flat box is a sheet, but in the plane it is as good as a tall prism, whose ends never matter.
    if (!ball && shape.dimensions === 2) this.fields[at + 2] = halfExtents[0] + halfExtents[1];
  }

  /** Takes up a slot's rotation, and writes its box as seen from its position. */
  turn(slot: number, poses: Float64Array, dimensions: number, offsets: Float64Array): void {
    const { fields } = this;
    const at = Field.Size * slot;
    writeAxes(poses, PoseLayout.Size * slot, dimensions, fields, at + Field.Axes);
    const x = fields[at];
    const y = fields[at + 1];
    const z = fields[at + 2];
    const radius = fields[at + Field.Radius];
    const margin = radius + CONTACT_SLACK * (x + y + z + 3 * radius);
    for (let axis = 0, i = at + Field.Axes; axis < 3; axis++, i++) {
      const reach = x * Math.abs(fields[i]) + y * Math.abs(fields[i + 3]) + z * Math.abs(fields[i + 6]) + margin;
      offsets[6 * slot + axis] = axis < dimensions ? -reach : 0;
      offsets[6 * slot + axis + 3] = axis < dimensions ? reach : 0;
    }
  }

  /** Whether two primitives are within `margin` of each other. */
  judge(a: number, b: number, poses: Float64Array, margin: number): Verdict {
    const { fields, dots } = this;
    // The work is done in the frame of `near`, which is the box if there is just one.
    const near = fields[Field.Size * a + Field.Radius] > 0 ? b : a;
    const far = a + b - near;
    const atA = Field.Size * near;
    const atB = Field.Size * far;
    const dx = poses[PoseLayout.Size * far] - poses[PoseLayout.Size * near];
    const dy = poses[PoseLayout.Size * far + 1] - poses[PoseLayout.Size * near + 1];
    const dz = poses[PoseLayout.Size * far + 2] - poses[PoseLayout.Size * near + 2];
    const aligned = fields[atB + Field.Radius] > 0 || (isUpright(poses, a) && isUpright(poses, b));
    let squaredGap = 0;
    for (let i = 0, at = atA + Field.Axes; i < 3; i++, at += 3) {
      const x = fields[at];
      const y = fields[at + 1];
      const z = fields[at + 2];
      const offset = x * dx + y * dy + z * dz;
      if (aligned) {
        const gap = Math.abs(offset) - fields[atA + i] - fields[atB + i];
        squaredGap += (gap + Math.abs(gap)) * (gap + Math.abs(gap));
        continue;
      }
      const other = atB + Field.Axes;
      dots[4 * i] = x * fields[other] + y * fields[other + 1] + z * fields[other + 2];
      dots[4 * i + 1] = x * fields[other + 3] + y * fields[other + 4] + z * fields[other + 5];
      dots[4 * i + 2] = x * fields[other + 6] + y * fields[other + 7] + z * fields[other + 8];
      dots[4 * i + 3] = offset;
    }
    let size = margin;
    for (let i = 0; i <= Field.Radius; i++) size += fields[atA + i] + fields[atB + i];
    if (!aligned) return this.judgeBoxes(atA, atB, margin, size);
    const gap = Math.sqrt(squaredGap) / 2 - fields[atA + Field.Radius] - fields[atB + Field.Radius] - margin;
    return gap <= 0 ? Verdict.Within : gap > CLEAR * size ? Verdict.Apart : Verdict.Unsure;
  }

  /** Looks for a gap along the fifteen axes that can part two boxes. It only compares, so it hardly branches. */
  private judgeBoxes(atA: number, atB: number, margin: number, size: number): Verdict {
    const { fields, dots } = this;
    const bx = fields[atB];
    const by = fields[atB + 1];
    const bz = fields[atB + 2];
    const wide = margin + CLEAR * size;
    const deep = -CLEAR * size;
    const noise = NOISE * size;
    let apart = 0;
    let close = 0;
    for (let i = 0; i < 3; i++) {
      const alongX = Math.abs(dots[4 * i]);
      const alongY = Math.abs(dots[4 * i + 1]);
      const alongZ = Math.abs(dots[4 * i + 2]);
      const faceA = Math.abs(dots[4 * i + 3]) - fields[atA + i] - (bx * alongX + by * alongY + bz * alongZ);
      const x = dots[i];
      const y = dots[4 + i];
      const z = dots[8 + i];
      const reachA = fields[atA] * Math.abs(x) + fields[atA + 1] * Math.abs(y) + fields[atA + 2] * Math.abs(z);
      const faceB = Math.abs(x * dots[3] + y * dots[7] + z * dots[11]) - fields[atB + i] - reachA;
      apart |= +(faceA > wide) | +(faceB > wide);
      close |= +(faceA >= deep) | +(faceB >= deep);
    }
    // The axes across edge i of A lie in the plane of its other two axes, u and v.
    for (let i = 0, u = 1, v = 2; i < 3 && apart === 0; u = v, v = i, i++) {
      const alongX = Math.abs(dots[4 * i]);
      const alongY = Math.abs(dots[4 * i + 1]);
      const alongZ = Math.abs(dots[4 * i + 2]);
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
    const { fields, dots } = this;
    const alongU = dots[4 * u + j];
    const alongV = dots[4 * v + j];
    const reach = fields[atA + u] * Math.abs(alongV) + fields[atA + v] * Math.abs(alongU);
    return Math.abs(dots[4 * v + 3] * alongU - dots[4 * u + 3] * alongV) - reach;
  }
}

function isUpright(poses: Float64Array, slot: number): boolean {
  const at = PoseLayout.Size * slot + PoseLayout.Rotation;
  return poses[at] === 0 && poses[at + 1] === 0 && poses[at + 2] === 0;
}
