import { ROUND_OFF } from '../core/tolerances.ts';
import { IDENTITY, Transform } from '../math/transform.ts';
import type { NodeBound } from './dual-traversal.ts';
import { Obb, transformObb } from './obb.ts';
import { ObbGap } from './obb-gap.ts';
import type { Bvh } from './obb-tree.ts';

const NO_NODE = 2 ** 30 - 1;

/** Bounds the signed distance of two nodes at rest: what overlaps in them does so no more deeply than their boxes. */
export class GapBound implements NodeBound {
  cutoff = Number.NaN;
  value = Number.NaN;
  /** B in A's space. Set before a traversal starts, and left alone until it ends. */
  transform: Transform = IDENTITY;
  private a!: Bvh;
  private b!: Bvh;
  private readonly inverse = new Transform();
  private hasInverse = false;
  private roundOff = Number.NaN;
  private readonly obbGap = new ObbGap();
  /** Whose box `obbGap` holds, in the other's space: a node of B, or `~node` of A. */
  private held = NO_NODE;

  start(a: Bvh, b: Bvh): void {
    const { x, y, z } = this.transform.origin;
    this.a = a;
    this.b = b;
    this.held = NO_NODE;
    this.hasInverse = false;
    this.roundOff = ROUND_OFF * (Math.abs(x) + Math.abs(y) + Math.abs(z));
    this.value = Number.NEGATIVE_INFINITY;
  }

  /** Splits the stouter box. The longest axis counts for little: splitting a strip of slivers leaves it as long. */
  splitsA(nodeA: number, nodeB: number): boolean {
    const atA = this.a.boxAt(nodeA) + Obb.Half;
    const atB = this.b.boxAt(nodeB) + Obb.Half;
    const a = this.a.boxes;
    const b = this.b.boxes;
    return (a[atA] - b[atB]) / 8 + a[atA + 1] + a[atA + 2] >= b[atB + 1] + b[atB + 2];
  }

  measure(nodeA: number, nodeB: number, keptB: boolean): void {
    const { obbGap } = this;
    const kept = keptB ? nodeB : ~nodeA;
    if (kept !== this.held) this.hold(kept);
    const tree = keptB ? this.a : this.b;
    const at = tree.boxAt(keptB ? nodeA : nodeB);
    obbGap.cutoff = this.cutoff + this.roundOff;
    obbGap.measure(tree.boxes, at);
    this.value = obbGap.gap - this.roundOff;
  }

  private hold(kept: number): void {
    const ofB = kept >= 0;
    if (!ofB && !this.hasInverse) {
      this.inverse.setRelative(this.transform, IDENTITY);
      this.hasInverse = true;
    }
    const tree = ofB ? this.b : this.a;
    const at = tree.boxAt(ofB ? kept : ~kept);
    transformObb(tree.boxes, at, ofB ? this.transform : this.inverse, this.obbGap.box);
    this.held = kept;
  }
}
