import { Box, createBox } from './box.ts';

/** Long axes with a smaller squared sine between them are parallel: their cross product would be mostly rounding. */
const PARALLEL = 1e-4;

/** Bounds from below the distance between one oriented box and others. */
export class BoxGap {
  /** The box that the others are measured from, in their frame. */
  readonly box = createBox();
  /** The work stops once the gap is known to exceed this. */
  limit = Number.NaN;
  /** Negative where no axis parts the boxes, and the more so the deeper they overlap. */
  gap = Number.NaN;

  measure(boxes: Float64Array, at: number): void {
    const { box, limit } = this;
    const dx = box[0] - boxes[at];
    const dy = box[1] - boxes[at + 1];
    const dz = box[2] - boxes[at + 2];
    const a0 = boxes[at + Box.Half];
    const a1 = boxes[at + Box.Half + 1];
    const a2 = boxes[at + Box.Half + 2];
    const b0 = box[Box.Half];
    const b1 = box[Box.Half + 1];
    const b2 = box[Box.Half + 2];

    // In the axes of A, the box at `at`: t is B's centre, and column j of r is B's axis j. Thin axes part most often.
    let x = boxes[at + Box.W];
    let y = boxes[at + Box.W + 1];
    let z = boxes[at + Box.W + 2];
    const t2 = x * dx + y * dy + z * dz;
    const r20 = x * box[Box.U] + y * box[Box.U + 1] + z * box[Box.U + 2];
    const r21 = x * box[Box.V] + y * box[Box.V + 1] + z * box[Box.V + 2];
    const r22 = x * box[Box.W] + y * box[Box.W + 1] + z * box[Box.W + 2];
    const gap2 = Math.abs(t2) - a2 - b0 * Math.abs(r20) - b1 * Math.abs(r21) - b2 * Math.abs(r22);
    this.gap = gap2;
    if (gap2 > limit) return;
    x = boxes[at + Box.V];
    y = boxes[at + Box.V + 1];
    z = boxes[at + Box.V + 2];
    const t1 = x * dx + y * dy + z * dz;
    const r10 = x * box[Box.U] + y * box[Box.U + 1] + z * box[Box.U + 2];
    const r11 = x * box[Box.V] + y * box[Box.V + 1] + z * box[Box.V + 2];
    const r12 = x * box[Box.W] + y * box[Box.W + 1] + z * box[Box.W + 2];
    const gap1 = Math.abs(t1) - a1 - b0 * Math.abs(r10) - b1 * Math.abs(r11) - b2 * Math.abs(r12);
    x = boxes[at + Box.U];
    y = boxes[at + Box.U + 1];
    z = boxes[at + Box.U + 2];
    const t0 = x * dx + y * dy + z * dz;
    const r00 = x * box[Box.U] + y * box[Box.U + 1] + z * box[Box.U + 2];
    const r01 = x * box[Box.V] + y * box[Box.V + 1] + z * box[Box.V + 2];
    const r02 = x * box[Box.W] + y * box[Box.W + 1] + z * box[Box.W + 2];
    const gap0 = Math.abs(t0) - a0 - b0 * Math.abs(r00) - b1 * Math.abs(r01) - b2 * Math.abs(r02);
    let gap = larger(larger(gap0, gap1), gap2);
    this.gap = gap;
    if (gap > limit) return;

    // The same in the axes of B.
    const s0 = t0 * r00 + t1 * r10 + t2 * r20;
    const s1 = t0 * r01 + t1 * r11 + t2 * r21;
    const s2 = t0 * r02 + t1 * r12 + t2 * r22;
    const back0 = Math.abs(s0) - b0 - a0 * Math.abs(r00) - a1 * Math.abs(r10) - a2 * Math.abs(r20);
    const back1 = Math.abs(s1) - b1 - a0 * Math.abs(r01) - a1 * Math.abs(r11) - a2 * Math.abs(r21);
    const back2 = Math.abs(s2) - b2 - a0 * Math.abs(r02) - a1 * Math.abs(r12) - a2 * Math.abs(r22);
    gap = larger(gap, larger(larger(back0, back1), back2));
    this.gap = gap;
    if (gap > limit) return;

    // Across both long axes, which is how two crossing slivers are apart.
    const sineSquared = r10 * r10 + r20 * r20;
    if (sineSquared > PARALLEL) {
      const reach = a1 * Math.abs(r20) + a2 * Math.abs(r10) + b1 * Math.abs(r02) + b2 * Math.abs(r01);
      gap = larger(gap, (Math.abs(t2 * r10 - t1 * r20) - reach) / Math.sqrt(sineSquared));
      this.gap = gap;
    }
    if (gap <= 0 || gap > limit) return;

    // Apart, the gaps along each box's axes add up to a vector, and the sum of both is near the best direction.
    const e0 = signedExcess(back0, s0);
    const e1 = signedExcess(back1, s1);
    const e2 = signedExcess(back2, s2);
    const n0 = signedExcess(gap0, t0) + r00 * e0 + r01 * e1 + r02 * e2;
    const n1 = signedExcess(gap1, t1) + r10 * e0 + r11 * e1 + r12 * e2;
    const n2 = signedExcess(gap2, t2) + r20 * e0 + r21 * e1 + r22 * e2;
    const reachA = a0 * Math.abs(n0) + a1 * Math.abs(n1) + a2 * Math.abs(n2);
    const reachB =
      b0 * Math.abs(n0 * r00 + n1 * r10 + n2 * r20) +
      b1 * Math.abs(n0 * r01 + n1 * r11 + n2 * r21) +
      b2 * Math.abs(n0 * r02 + n1 * r12 + n2 * r22);
    const along = (n0 * t0 + n1 * t1 + n2 * t2 - reachA - reachB) / Math.sqrt(n0 * n0 + n1 * n1 + n2 * n2);
    if (along > gap) this.gap = along;
  }
}

/** `Math.max` by arithmetic: as a branch it would be mispredicted half the time. */
function larger(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}

/** Twice the positive part of `gap`, with the sign of `side`. */
function signedExcess(gap: number, side: number): number {
  return (gap + Math.abs(gap)) * (1 - 2 * +(side < 0));
}
