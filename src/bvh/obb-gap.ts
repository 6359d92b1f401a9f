import { createObb, Obb } from './obb.ts';

/** Long axes with a smaller squared sine between them are parallel: their cross product would be mostly rounding. */
const PARALLEL = 1e-4;

/** Bounds from below the distance between one oriented box and others, by separating axes. */
export class ObbGap {
  /** The box that the others are measured from, in their space. */
  readonly box = createObb();
  /** The work stops once the gap is known to exceed this. */
  cutoff = Number.NaN;
  /** Negative where no axis parts the boxes, and the more so the deeper they overlap. */
  gap = Number.NaN;

  measure(boxes: Float64Array, at: number): void {
    const { box, cutoff } = this;
    const dx = box[0] - boxes[at];
    const dy = box[1] - boxes[at + 1];
    const dz = box[2] - boxes[at + 2];
    const a0 = boxes[at + Obb.Half];
    const a1 = boxes[at + Obb.Half + 1];
    const a2 = boxes[at + Obb.Half + 2];
    const b0 = box[Obb.Half];
    const b1 = box[Obb.Half + 1];
    const b2 = box[Obb.Half + 2];

    // In the axes of A, the box at `at`: t is B's centre, and column j of r is B's axis j. Thin axes part most often.
    let x = boxes[at + Obb.W];
    let y = boxes[at + Obb.W + 1];
    let z = boxes[at + Obb.W + 2];
    const t2 = x * dx + y * dy + z * dz;
    const r20 = x * box[Obb.U] + y * box[Obb.U + 1] + z * box[Obb.U + 2];
    const r21 = x * box[Obb.V] + y * box[Obb.V + 1] + z * box[Obb.V + 2];
    const r22 = x * box[Obb.W] + y * box[Obb.W + 1] + z * box[Obb.W + 2];
    const gap2 = Math.abs(t2) - a2 - b0 * Math.abs(r20) - b1 * Math.abs(r21) - b2 * Math.abs(r22);
    this.gap = gap2;
    if (gap2 > cutoff) return;
    x = boxes[at + Obb.V];
    y = boxes[at + Obb.V + 1];
    z = boxes[at + Obb.V + 2];
    const t1 = x * dx + y * dy + z * dz;
    const r10 = x * box[Obb.U] + y * box[Obb.U + 1] + z * box[Obb.U + 2];
    const r11 = x * box[Obb.V] + y * box[Obb.V + 1] + z * box[Obb.V + 2];
    const r12 = x * box[Obb.W] + y * box[Obb.W + 1] + z * box[Obb.W + 2];
    const gap1 = Math.abs(t1) - a1 - b0 * Math.abs(r10) - b1 * Math.abs(r11) - b2 * Math.abs(r12);
    x = boxes[at + Obb.U];
    y = boxes[at + Obb.U + 1];
    z = boxes[at + Obb.U + 2];
    const t0 = x * dx + y * dy + z * dz;
    const r00 = x * box[Obb.U] + y * box[Obb.U + 1] + z * box[Obb.U + 2];
    const r01 = x * box[Obb.V] + y * box[Obb.V + 1] + z * box[Obb.V + 2];
    const r02 = x * box[Obb.W] + y * box[Obb.W + 1] + z * box[Obb.W + 2];
    const gap0 = Math.abs(t0) - a0 - b0 * Math.abs(r00) - b1 * Math.abs(r01) - b2 * Math.abs(r02);
    let gap = larger(larger(gap0, gap1), gap2);
    this.gap = gap;
    if (gap > cutoff) return;

    // The same in the axes of B.
    const s0 = t0 * r00 + t1 * r10 + t2 * r20;
    const s1 = t0 * r01 + t1 * r11 + t2 * r21;
    const s2 = t0 * r02 + t1 * r12 + t2 * r22;
    const back0 = Math.abs(s0) - b0 - a0 * Math.abs(r00) - a1 * Math.abs(r10) - a2 * Math.abs(r20);
    const back1 = Math.abs(s1) - b1 - a0 * Math.abs(r01) - a1 * Math.abs(r11) - a2 * Math.abs(r21);
    const back2 = Math.abs(s2) - b2 - a0 * Math.abs(r02) - a1 * Math.abs(r12) - a2 * Math.abs(r22);
    gap = larger(gap, larger(larger(back0, back1), back2));
    this.gap = gap;
    if (gap > cutoff) return;

    // Across both long axes, which is how two crossing slivers are apart.
    const sineSquared = r10 * r10 + r20 * r20;
    if (sineSquared > PARALLEL) {
      const reach = a1 * Math.abs(r20) + a2 * Math.abs(r10) + b1 * Math.abs(r02) + b2 * Math.abs(r01);
      gap = larger(gap, (Math.abs(t2 * r10 - t1 * r20) - reach) / Math.sqrt(sineSquared));
      this.gap = gap;
    }
    if (gap <= 0 || gap > cutoff) return;

    // Apart, the gaps along each box's axes add up to a vector, and the sum of both is near the best direction.
    // Each term is twice a gap's positive part, with its side's sign. A helper would not be inlined here, and would box.
    const e0 = (back0 + Math.abs(back0)) * (1 - 2 * +(s0 < 0));
    const e1 = (back1 + Math.abs(back1)) * (1 - 2 * +(s1 < 0));
    const e2 = (back2 + Math.abs(back2)) * (1 - 2 * +(s2 < 0));
    const n0 = (gap0 + Math.abs(gap0)) * (1 - 2 * +(t0 < 0)) + r00 * e0 + r01 * e1 + r02 * e2;
    const n1 = (gap1 + Math.abs(gap1)) * (1 - 2 * +(t1 < 0)) + r10 * e0 + r11 * e1 + r12 * e2;
    const n2 = (gap2 + Math.abs(gap2)) * (1 - 2 * +(t2 < 0)) + r20 * e0 + r21 * e1 + r22 * e2;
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
