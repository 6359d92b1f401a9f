// Where a ray crosses a spline. Seen along the ray, a sub-patch is missed when its control points all lie to one side,
// as in Bézier clipping (Nishita, Sederberg and Kakimoto 1990). Once it is seen without a fold it is crossed at most
// once, and Newton's method finds where.

import { Traversal } from '../../bvh/traversal.ts';
import { Scratch } from '../../core/context.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { Vector } from '../../math/vector.ts';
import { type Bezier, Jet } from './bezier.ts';
import type { Spline } from './spline.ts';
import type { SubPatch } from './sub-patch.ts';

/** Of the size: a sub-patch this small that is not missed is hit. Only a pole or a tangent ray needs one. */
const SMALLEST = 1e-10;
/** Of a parameter: a crossing this near the edge of a sub-patch may be found in its neighbour too. */
const ON_EDGE = 1e-11;
const MOST_NEWTON_STEPS = 12;
/** Only a ray that lies in the surface for some way splits this many sub-patches. What is left then counts as hit. */
const MOST_SPLITS = 16_384;

/**
 * Steps through the crossings no farther along than `cutoff`, roughly nearest first.
 *
 *     crossings.start(spline, patchOf, origin, direction, cutoff);
 *     while (crossings.next()) use(crossings.distance);
 */
class Crossings {
  /** It may be lowered along the way. */
  cutoff = Number.NaN;
  distance = Number.NaN;
  /** Outward, where there is an inside. */
  readonly normal = new Vector();
  /** Whether the crossing is sure to be found once, and from the side that `normal` says. */
  isClean = false;
  private patchOf!: (leaf: number) => SubPatch;
  private readonly traversal = new Traversal();
  private readonly stack: SubPatch[] = [];
  private splits = 0;
  private roundOff = Number.NaN;
  private smallest = Number.NaN;
  private readonly origin = new Vector();
  private readonly direction = new Vector();
  /** Two axes across the ray. */
  private readonly right = new Vector();
  private readonly up = new Vector();
  /** The control points along those axes, each times its weight, and the weight. */
  private readonly seen: number[] = [];
  /** Of the control points: how far along the ray the nearest is, and how far they spread. */
  private near = Number.NaN;
  private spread = Number.NaN;
  private readonly jet = new Jet();
  private readonly point = new Vector();

  start(spline: Spline, patchOf: (leaf: number) => SubPatch, origin: Vector, direction: Vector, cutoff: number): void {
    this.patchOf = patchOf;
    this.origin.copy(origin);
    this.direction.copy(direction);
    this.up.cross(direction, this.right.perpendicular(direction));
    this.roundOff = ROUND_OFF * (spline.reach + origin.length());
    this.smallest = SMALLEST * spline.size + 4 * this.roundOff;
    this.stack.length = this.splits = 0;
    this.traversal.cutoff = this.cutoff = cutoff;
    this.traversal.alongRay(spline.bvh, origin, direction);
  }

  next(): boolean {
    const { stack, traversal, jet, direction, point } = this;
    for (;;) {
      traversal.cutoff = this.cutoff;
      const patch = stack.pop() ?? (traversal.next() ? this.patchOf(traversal.leaf) : null);
      if (patch === null) return false;
      if (!this.look(patch.bezier)) continue;
      if (this.isUnfolded(patch.bezier) && this.solve(patch)) {
        if (this.distance >= -this.roundOff && this.distance <= this.cutoff) return true;
      } else if (this.spread <= this.smallest || ++this.splits > MOST_SPLITS) {
        jet.u = patch.u;
        jet.v = patch.v;
        patch.normalOf(jet, this.origin, this.normal);
        this.distance = this.near;
        this.isClean = false;
        return true;
      } else {
        const [first, second] = patch.split();
        const firstAlong = first.bezier.controlPoint(0, point).dot(direction);
        if (firstAlong < second.bezier.controlPoint(0, point).dot(direction)) stack.push(second, first);
        else stack.push(first, second);
      }
    }
  }

  /** Fills `seen`, `near` and `spread`. Returns false if the ray is sure to miss. */
  private look(bezier: Bezier): boolean {
    const { seen, point, roundOff } = this;
    const { count, columns } = bezier;
    let near = Number.POSITIVE_INFINITY;
    let far = Number.NEGATIVE_INFINITY;
    let widest = 0;
    for (let i = 0; i < count; i++) {
      const along = point.subtract(bezier.controlPoint(i, point), this.origin).dot(this.direction);
      const x = point.dot(this.right);
      const y = point.dot(this.up);
      const weight = bezier.weight(i);
      seen[3 * i] = x * weight;
      seen[3 * i + 1] = y * weight;
      seen[3 * i + 2] = weight;
      near = Math.min(near, along);
      far = Math.max(far, along);
      widest = Math.max(widest, Math.abs(x) + Math.abs(y));
    }
    this.near = near;
    this.spread = far - near + widest;
    if (far < -roundOff || near >= this.cutoff + Math.min(this.spread, roundOff)) return false;
    const last = 3 * (count - 1);
    // The axes are across its two edges, and toward its first corner.
    return !(
      this.isBeside(this.chord(3 * (columns - 1), last), last) ||
      this.isBeside(this.chord(last - 3 * (columns - 1), last), last) ||
      this.isBeside(point.set(seen[0], seen[1], 0), last)
    );
  }

  /** The mean of two opposite edges, from the first corner to `next` and on to `last`, turned by a right angle. */
  private chord(next: number, last: number): Vector {
    const { seen } = this;
    const opposite = last - next;
    const x = seen[next] / seen[next + 2] - seen[0] / seen[2];
    const y = seen[next + 1] / seen[next + 2] - seen[1] / seen[2];
    const farX = seen[last] / seen[last + 2] - seen[opposite] / seen[opposite + 2];
    const farY = seen[last + 1] / seen[last + 2] - seen[opposite + 1] / seen[opposite + 2];
    return this.point.set(-y - farY, x + farX, 0);
  }

  /** Whether the control points are all on one side of the ray, along an axis. */
  private isBeside({ x, y }: Vector, last: number): boolean {
    const { seen } = this;
    const slack = this.roundOff * (Math.abs(x) + Math.abs(y));
    let sides = 0;
    for (let at = 0; at <= last; at += 3) {
      const height = seen[at] * x + seen[at + 1] * y;
      sides |= +(height <= slack * seen[at + 2]) | (2 * +(height >= -slack * seen[at + 2]));
    }
    return sides !== 3;
  }

  /** Whether every step down the net, as it is seen, turns the same way onto every step along it. */
  private isUnfolded({ rows, columns }: Bezier): boolean {
    const { seen } = this;
    const [down, end] = [3 * columns, 3 * rows * columns];
    let turns = 0;
    for (let i = down; i < end && turns !== 3; i += 3) {
      const x = seen[i] - seen[i - down];
      const y = seen[i + 1] - seen[i - down + 1];
      for (let row = 0; row < end; row += down) {
        for (let j = row + 3; j < row + down; j += 3) {
          const turn = x * (seen[j + 1] - seen[j - 2]) - y * (seen[j] - seen[j - 3]);
          turns |= +(turn <= 0) | (2 * +(turn >= 0));
        }
      }
    }
    return turns === 1 || turns === 2;
  }

  /** Returns whether Newton's method finds a crossing within the sub-patch. */
  private solve(patch: SubPatch): boolean {
    const { jet, direction, normal } = this;
    const { point, du, dv } = jet;
    jet.u = patch.u;
    jet.v = patch.v;
    for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
      patch.normalOf(jet, this.origin, normal);
      const inside = Math.min(patch.halfU - Math.abs(jet.u - patch.u), patch.halfV - Math.abs(jet.v - patch.v));
      const off = this.point.cross(point, direction);
      if (off.length() <= this.roundOff) {
        this.distance = point.dot(direction);
        this.isClean = inside > ON_EDGE;
        return inside >= -ON_EDGE;
      }
      if (!(inside > -patch.halfU - patch.halfV)) return false;
      const [byU, byV] = [off.dot(dv), -off.dot(du)];
      const area = this.point.cross(du, direction).dot(dv);
      jet.u -= byU / area;
      jet.v -= byV / area;
    }
    return false;
  }
}

export const crossingSearches = /* @__PURE__ */ new Scratch(() => new Crossings());
