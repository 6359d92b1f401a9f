// The contact points of two convex pieces along a normal: the ends of the stretch where their facing edges overlap.
import { mix } from '../../base/manifolds.ts';
import type { ManifoldPoint, Vec2 } from '../../base/types.ts';
import { Vector } from '../math/vector.ts';
import { bearing, type Core } from '../shapes/core.ts';
import type { Finding } from '../shapes/engine.ts';
import type { Placed } from '../shapes/placed.ts';
import { CAST_TOLERANCE, PARALLEL } from '../solvers/tolerances.ts';

/** The edge of a piece that faces along the normal, or its farthest point. Ends are `(along, height)`, by `along`. */
class Face {
  readonly low = new Vector();
  readonly high = new Vector();
  edge = 0;
  lowCorner = 0;
  highCorner = 0;
  private readonly facing = new Vector();
  private readonly offset = new Vector();

  /** `sign` is 1 for A and -1 for B. Coordinates are from `origin`. */
  find({ core: piece, frame }: Placed, normal: Vector, sign: number, origin: Vector): void {
    const core = piece as Core;
    const { low, high, facing } = this;
    frame.unrotate(facing.set(sign * normal.x, sign * normal.y), facing);
    high.copy(core.support(facing, low));
    this.edge = this.lowCorner = this.highCorner = 0;
    if (core.count > 1) this.findEdge(core, sign);
    this.offset.subtract(frame.origin, origin);
    for (const end of [low, high]) {
      frame.rotate(end, end).add(end, this.offset);
      end.set(normal.cross(end), normal.dot(end) + sign * core.radius);
    }
  }

  private findEdge(core: Core, sign: number): void {
    const { count } = core;
    const { facing, offset: edgeNormal } = this;
    const corner = core.farthest(bearing(facing.x, facing.y)) % count;
    const before = (corner + count - 1) % count;
    const alignBefore = core.normal(before, edgeNormal).dot(facing);
    const alignAfter = core.normal(corner, edgeNormal).dot(facing);
    this.lowCorner = this.highCorner = this.edge = corner;
    // An edge that stands on end has no height to interpolate: only its corner counts.
    if (Math.max(alignBefore, alignAfter) < PARALLEL) return;
    if (alignBefore > alignAfter) this.edge = before;
    // A side that is straight but for rounding may have several edges.
    let first = this.edge;
    let last = this.edge;
    while (this.continues(core, (first + count - 1) % count)) first = (first + count - 1) % count;
    while (this.continues(core, (last + 1) % count)) last = (last + 1) % count;
    this.edge = first;
    this.lowCorner = sign > 0 ? first : (last + 1) % count;
    this.highCorner = sign > 0 ? (last + 1) % count : first;
    core.corner(this.lowCorner, this.low);
    core.corner(this.highCorner, this.high);
  }

  private continues(core: Core, edge: number): boolean {
    const [own, other] = [core.normal(this.edge, this.low), core.normal(edge, this.high)];
    return Math.abs(own.cross(other)) <= CAST_TOLERANCE && own.dot(other) > 0;
  }

  heightAt(along: number): number {
    const { low, high } = this;
    const share = high.x > low.x ? Math.min(1, Math.max(0, (along - low.x) / (high.x - low.x))) : 0;
    return low.y + share * (high.y - low.y);
  }
}

export class Clipper {
  private readonly ofA = new Face();
  private readonly ofB = new Face();
  private readonly point = new Vector();

  /** The points within `margin`, none to two, in order along the normal's left. */
  clip(a: Placed, b: Placed, normal: Vector, margin: number): ManifoldPoint<Vec2>[] {
    const { ofA, ofB } = this;
    const { origin } = a.frame;
    ofA.find(a, normal, 1, origin);
    ofB.find(b, normal, -1, origin);
    const low = Math.max(ofA.low.x, ofB.low.x);
    const high = Math.min(ofA.high.x, ofB.high.x);
    const slack = CAST_TOLERANCE * Math.max((a.core as Core).size, (b.core as Core).size);
    const points: ManifoldPoint<Vec2>[] = [];
    if (high < low - slack) return points;
    for (const along of high - low > slack ? [low, high] : [low]) {
      const heightA = ofA.heightAt(along);
      const heightB = ofB.heightAt(along);
      if (heightB - heightA > margin) continue;
      const pointA = this.toWorld(origin, normal, along, heightA);
      const pointB = this.toWorld(origin, normal, along, heightB);
      points.push({ pointA, pointB, distance: heightB - heightA, id: this.idOf(a, b, along > low) });
    }
    return points;
  }

  /** The points of a pair that a solver found within `margin`: at least that finding's own. */
  around(a: Placed, b: Placed, finding: Finding, margin: number): ManifoldPoint<Vec2>[] {
    const points = this.clip(a, b, finding.normal, margin);
    if (points.length > 0 && (a.core as Core).count > 1 && (b.core as Core).count > 1) return points;
    return [witnessPoint(finding, this.idOf(a, b, false))];
  }

  private toWorld(origin: Vector, normal: Vector, along: number, height: number): Vec2 {
    const { x, y } = normal;
    return this.point.set(origin.x + (height * x - along * y), origin.y + (height * y + along * x)).toTuple();
  }

  /**
   * Names a point by a corner of the smaller piece and the edge of the larger. Unlike "reference" and "incident", those
   * roles never swap, and they stay as they are when the stretch comes to end at the other piece's corner.
   */
  private idOf(a: Placed, b: Placed, isHigh: boolean): number {
    const [sizeA, sizeB] = [(a.core as Core).size, (b.core as Core).size];
    const cornerOfA = a.edge < 0 === b.edge < 0 ? sizeA < sizeB : a.edge < 0;
    const [small, large] = cornerOfA ? [this.ofA, this.ofB] : [this.ofB, this.ofA];
    return [isHigh ? small.highCorner : small.lowCorner, large.edge, a.piece, b.piece].reduce(mix, 0x2545f491);
  }
}

export function witnessPoint({ pointA, pointB, distance }: Finding, id: number): ManifoldPoint<Vec2> {
  return { pointA: pointA.toTuple(), pointB: pointB.toTuple(), distance: distance + 0, id };
}
