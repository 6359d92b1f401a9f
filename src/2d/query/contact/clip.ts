// The contact points of two convex sub-shapes along a normal: the ends of the stretch where their facing edges overlap.
import { mix } from '../../../core/manifolds.ts';
import type { ManifoldPoint, Vec2 } from '../../../core/types.ts';
import { type Core, pseudoAngle } from '../../convex/core.ts';
import type { QueryResult } from '../../convex/result.ts';
import { CAST_TOLERANCE, PARALLEL } from '../../convex/solvers/tolerances.ts';
import type { SubShape } from '../../geometry/geometry.ts';
import { Vector } from '../../math/vector.ts';

/** The edge of a sub-shape that faces along the normal, or its farthest point. Ends are `(along, height)`, by `along`. */
class Face {
  readonly low = new Vector();
  readonly high = new Vector();
  edge = 0;
  lowCorner = 0;
  highCorner = 0;
  private readonly facing = new Vector();
  private readonly offset = new Vector();

  /** `sign` is 1 for A and -1 for B. Coordinates are from `origin`. */
  find(side: SubShape, normal: Vector, sign: number, origin: Vector): void {
    const { transform } = side;
    const core = side.core as Core;
    const { low, high, facing } = this;
    transform.unrotate(facing.set(sign * normal.x, sign * normal.y), facing);
    high.copy(core.support(facing, low));
    this.edge = this.lowCorner = this.highCorner = 0;
    if (core.count > 1) this.findEdge(core, sign);
    this.offset.subtract(transform.origin, origin);
    for (const end of [low, high]) {
      transform.rotate(end, end).add(end, this.offset);
      end.set(normal.cross(end), normal.dot(end) + sign * core.radius);
    }
  }

  private findEdge(core: Core, sign: number): void {
    const { count } = core;
    const { facing, offset: edgeNormal } = this;
    const corner = core.farthest(pseudoAngle(facing.x, facing.y)) % count;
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
  clip(a: SubShape, b: SubShape, normal: Vector, margin: number): ManifoldPoint<Vec2>[] {
    const { ofA, ofB } = this;
    const { origin } = a.transform;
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
      const pointA = this.transformPoint(origin, normal, along, heightA);
      const pointB = this.transformPoint(origin, normal, along, heightB);
      points.push({ pointA, pointB, distance: heightB - heightA, id: this.idOf(a, b, along > low) });
    }
    return points;
  }

  /** The points of a pair that a solver found within `margin`: at least that result's own. */
  around(a: SubShape, b: SubShape, result: QueryResult, margin: number): ManifoldPoint<Vec2>[] {
    const points = this.clip(a, b, result.normal, margin);
    if (points.length > 0 && (a.core as Core).count > 1 && (b.core as Core).count > 1) return points;
    return [witnessPoint(result, this.idOf(a, b, false))];
  }

  private transformPoint(origin: Vector, normal: Vector, along: number, height: number): Vec2 {
    const { x, y } = normal;
    return this.point.set(origin.x + (height * x - along * y), origin.y + (height * y + along * x)).toTuple();
  }

  /**
   * Names a point by a corner of the smaller sub-shape and the edge of the larger. Unlike "reference" and "incident", those
   * roles never swap, and they stay as they are when the stretch comes to end at the other sub-shape's corner.
   */
  private idOf(a: SubShape, b: SubShape, isHigh: boolean): number {
    const [sizeA, sizeB] = [(a.core as Core).size, (b.core as Core).size];
    const cornerOfA = a.edge < 0 === b.edge < 0 ? sizeA < sizeB : a.edge < 0;
    const [small, large] = cornerOfA ? [this.ofA, this.ofB] : [this.ofB, this.ofA];
    return [isHigh ? small.highCorner : small.lowCorner, large.edge, a.id, b.id].reduce(mix, 0x2545f491);
  }
}

export function witnessPoint({ pointA, pointB, distance }: QueryResult, id: number): ManifoldPoint<Vec2> {
  return { pointA: pointA.toTuple(), pointB: pointB.toTuple(), distance: distance + 0, id };
}
