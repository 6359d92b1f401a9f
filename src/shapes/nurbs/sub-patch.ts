// A part of a Bézier patch as a region: its control hull gives lower bounds, and Newton's method on the patch gives the
// points for upper ones (Johnson and Cohen 1998). Halving it both ways brings the hull four times as near.

import type { Core } from '../../convex/core.ts';
import { Scratch } from '../../core/context.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { unitInterval } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { Region, SpareHull } from '../../query/region.ts';
import { type Bezier, Jet } from './bezier.ts';

/** The longer way is halved, unless it bends this many times less than the other, as along a cylinder. */
const STRAIGHT = 1024;
/** Of its length: the least that any line is taken to bend. */
const LEAST_BEND = 1e-12;
const MOST_NEWTON_STEPS = 8;
/** Of a sub-patch's parameters: a step this short is taken along the tangents, and is the last. */
const LAST_STEP = 1e-7;
/** How far into a patch its normal is taken, since a tangent may vanish on the edge, as at a pole. */
const INSET = 1e-7;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  jet: new Jet(),
  corner: new Vector(),
  twist: new Vector(),
  step: new Vector(),
}));

/** What the sub-patches of one spline share. */
export interface Subdivision {
  /** 1 if the cross product of the two tangents points outward or there is no inside, and -1 if it points in. */
  readonly orientation: number;
  /** How many more sub-patches may be kept for later queries. */
  room: number;
}

export class SubPatch implements Region {
  readonly leaf = 0;
  /** About how far its hull strays from it. */
  private readonly deviation: number;
  private readonly size: number;
  private readonly halvesU: boolean;
  private children: SubPatch[] | null = null;

  constructor(
    private readonly subdivision: Subdivision,
    /** The whole knot span. */
    readonly span: Bezier,
    readonly bezier: Bezier = span,
    /** Its middle, and half of its extent, in the span's parameters. */
    readonly u = 0.5,
    readonly v = 0.5,
    readonly halfU = 0.5,
    readonly halfV = 0.5,
  ) {
    const { net, rows, columns } = bezier;
    const { corner, twist } = scratch.get();
    const last = rows * columns - 1;
    twist.add(bezier.controlPoint(0, twist), bezier.controlPoint(last, corner));
    twist.subtract(twist, bezier.controlPoint(columns - 1, corner));
    twist.subtract(twist, bezier.controlPoint(last + 1 - columns, corner));
    const lengthU = measureLines(net, rows, 3 * columns, columns, 3, corner).x;
    const bendU = corner.y + LEAST_BEND * lengthU;
    const lengthV = measureLines(net, columns, 3, rows, 3 * columns, corner).x;
    const bendV = corner.y + LEAST_BEND * lengthV;
    const warp = columns > 1 ? findWarp(bezier, twist) : 0;
    this.size = (lengthU + lengthV) / 2;
    this.deviation = (bendU + bendV + warp) / 2;
    this.halvesU = lengthU >= lengthV ? STRAIGHT * (bendU + warp) >= bendV : STRAIGHT * (bendV + warp) < bendU;
  }

  hull(spare: SpareHull): Core {
    return spare.wrap(this.bezier.net, this.bezier.count, this.size);
  }

  excess(): number {
    return this.deviation;
  }

  split(): readonly SubPatch[] {
    if (this.children) return this.children;
    const { subdivision, span, u, v, halvesU } = this;
    const halfU = halvesU ? this.halfU / 2 : this.halfU;
    const halfV = halvesU ? this.halfV : this.halfV / 2;
    const [first, second] = this.bezier.halve(halvesU);
    const children = [
      new SubPatch(subdivision, span, first, halvesU ? u - halfU : u, halvesU ? v : v - halfV, halfU, halfV),
      new SubPatch(subdivision, span, second, halvesU ? u + halfU : u, halvesU ? v : v + halfV, halfU, halfV),
    ];
    subdivision.room -= 2;
    if (subdivision.room > 0) this.children = children;
    return children;
  }

  project(point: Vector, target: Vector): boolean {
    const { jet, corner } = scratch.get();
    this.findFoot(corner.copy(target), jet);
    point.add(corner, jet.point);
    return true;
  }

  normalAt(point: Vector, out: Vector): void {
    const { jet } = scratch.get();
    this.findFoot(point, jet);
    jet.u = Math.min(Math.max(jet.u, INSET), 1 - INSET);
    jet.v = Math.min(Math.max(jet.v, INSET), 1 - INSET);
    this.normalOf(jet, point, out);
  }

  /** Writes the unit normal at a jet's parameters, and evaluates the jet from `origin`. A curve's is any. */
  normalOf(jet: Jet, origin: Vector, out: Vector): void {
    this.span.evaluate(origin, jet);
    if (!out.scale(out.cross(jet.du, jet.dv), this.subdivision.orientation).normalize()) out.perpendicular(jet.du);
  }

  /**
   * Newton's method on the squared distance from a target, starting at the middle and kept within the span. It leaves
   * the parameters of the foot in the jet, and the foot itself, from the target, in its `point`.
   */
  private findFoot(target: Vector, jet: Jet): void {
    const { point, du, dv } = jet;
    const { step } = scratch.get();
    let { u, v } = this;
    let least = Number.POSITIVE_INFINITY;
    step.set(0, 0, 0);
    for (let steps = 1; steps <= MOST_NEWTON_STEPS; steps++) {
      jet.u = u + step.x;
      jet.v = v + step.y;
      this.span.evaluate(target, jet);
      if (point.dot(point) > least * (1 + ROUND_OFF)) {
        step.scale(step, steps < MOST_NEWTON_STEPS - 1 ? 1 / 4 : 0);
        continue;
      }
      least = point.dot(point);
      ({ u, v } = jet);
      findNewtonStep(jet, step);
      if (Math.abs(step.x) > LAST_STEP * this.halfU || Math.abs(step.y) > LAST_STEP * this.halfV) continue;
      point.addScaled(point.addScaled(point, du, step.x), dv, step.y);
      return;
    }
  }
}

/** Writes, as `x` and `y`, the step of the parameters toward the least length of a jet's point, within the unit square. */
function findNewtonStep({ u, v, point, du, dv, duu, duv, dvv }: Jet, out: Vector): void {
  const slopeU = point.dot(du);
  const slopeV = point.dot(dv);
  let uu = du.dot(du) + point.dot(duu);
  let uv = du.dot(dv) + point.dot(duv);
  let vv = dv.dot(dv) + point.dot(dvv);
  // Where there is no minimum to aim at, each parameter goes downhill alone.
  if (!(uu > 0 && uu * vv > uv * uv)) {
    uv = 0;
    uu = uu > 0 ? uu : du.dot(du) || 1;
    vv = vv > 0 ? vv : dv.dot(dv) || 1;
  }
  // Where an edge stops one parameter, the other makes the best of that.
  out.y = unitInterval(v - (slopeV * uu - slopeU * uv) / (uu * vv - uv * uv)) - v;
  out.x = unitInterval(u - (slopeU + uv * out.y) / uu) - u;
  out.y = unitInterval(v - (slopeV + uv * out.x) / vv) - v;
}

/** Of some parallel lines of a net, writes the longest span as `x`, and the farthest that a point is off its chord as `y`. */
function measureLines(
  net: Float64Array,
  count: number,
  step: number,
  lines: number,
  lineStep: number,
  out: Vector,
): Vector {
  let longest = 0;
  let farthest = 0;
  for (let start = 0; start < lines * lineStep; start += lineStep) {
    const end = start + (count - 1) * step;
    const chordX = net[end] - net[start];
    const chordY = net[end + 1] - net[start + 1];
    const chordZ = net[end + 2] - net[start + 2];
    const chord = chordX * chordX + chordY * chordY + chordZ * chordZ;
    longest = Math.max(longest, chord);
    for (let at = start + step; at < end; at += step) {
      let x = net[at] - net[start];
      let y = net[at + 1] - net[start + 1];
      let z = net[at + 2] - net[start + 2];
      longest = Math.max(longest, x * x + y * y + z * z);
      const along = unitInterval((x * chordX + y * chordY + z * chordZ) / chord);
      x -= along * chordX;
      y -= along * chordY;
      z -= along * chordZ;
      farthest = Math.max(farthest, x * x + y * y + z * z);
    }
  }
  return out.set(Math.sqrt(longest), Math.sqrt(farthest), 0);
}

/** How far a patch's four corners are from lying in one plane, given their alternating sum, which is overwritten. */
function findWarp(bezier: Bezier, twist: Vector): number {
  const { jet, corner } = scratch.get();
  const { rows, columns } = bezier;
  const { duu: diagonal, dvv: normal } = jet;
  diagonal.subtract(bezier.controlPoint(rows * columns - 1, diagonal), bezier.controlPoint(0, corner));
  normal.subtract(bezier.controlPoint((rows - 1) * columns, normal), bezier.controlPoint(columns - 1, corner));
  return normal.cross(normal, diagonal).normalize() ? Math.abs(normal.dot(twist)) / 2 : twist.length() / 2;
}
