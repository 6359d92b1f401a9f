// The manifolds of any two shapes: those of their sub-shapes, rid of ghosts, and joined where they share a normal.
import { findFaces, leastTrueDistance, mix, ROUGHLY_ALIKE, SAME_NORMAL, thinCrowd } from '../../../core/manifolds.ts';
import type { Manifold, ManifoldPoint, Vec2 } from '../../../core/types.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { csos } from '../../convex/solvers/cso.ts';
import { isWithin, separate, setLimit } from '../../convex/solvers/separate.ts';
import { CAST_TOLERANCE } from '../../convex/solvers/tolerances.ts';
import { SubShape } from '../../geometry/geometry.ts';
import { halfSpaceOf } from '../../geometry/half-space.ts';
import { PairQuery } from '../../geometry/shape.ts';
import { Vector } from '../../math/vector.ts';
import { Dispatcher, isPolygonEdge, type PairVisitor } from '../dispatch.ts';
import type { SeparationVisitor } from '../visitors/separation.ts';
import { Clipper, witnessPoint } from './clip.ts';
import { GhostFilter } from './ghosts.ts';
import { isFlush, Touch } from './seams.ts';

export class ContactVisitor implements PairVisitor {
  cutoff = Number.NaN;
  private readonly dispatcher = new Dispatcher(this);
  private readonly bound = { maxDistance: Number.NaN };
  private readonly point = new Vector();
  private margin = Number.NaN;
  /** The depth of two shapes that are not convex, and that of the deepest two sub-shapes. */
  private overlap = Number.NaN;
  private deepest = Number.NaN;
  private slack = Number.NaN;
  /** Those of each two parts. */
  private manifolds = new Map<string, Manifold<Vec2>[]>();
  private mended: Manifold<Vec2>[] = [];
  private touches: Touch[] = [];
  /** The children of compounds that are near each other, where one is a polygon. */
  private solids: SubShape[][] = [];
  private readonly inner = new PairQuery();
  private readonly result = new QueryResult();
  private readonly clipper = new Clipper();
  private readonly ghosts = new GhostFilter();

  constructor(private readonly separation: SeparationVisitor) {}

  run(query: PairQuery): Manifold<Vec2>[] {
    const { a, b, result } = query;
    // The edges of two polygons that overlap lie behind each other, and as far apart as the overlap is deep.
    const needsDepth = a.core === null && b.core === null;
    if (needsDepth && !this.separation.locate(query)) return [];
    this.overlap = needsDepth ? Math.max(0, -result.distance) : 0;
    this.margin = query.maxDistance;
    this.cutoff = query.maxDistance + 2 * this.overlap;
    this.slack = CAST_TOLERANCE * Math.max(a.convexHull?.size ?? 0, b.convexHull?.size ?? 0);
    this.manifolds = new Map();
    this.touches = [];
    this.solids = [];
    this.mended = [];
    this.deepest = this.overlap;
    this.dispatcher.run(query);
    this.addTouches();
    this.addMended();
    this.addContained();
    const manifolds = [...this.manifolds.values()].flatMap((ofParts) => this.thin(ofParts));
    for (const { pointA, pointB } of manifolds.flatMap(({ points }) => points)) {
      this.point.load(pointA).add(this.point, a.transform.origin).store(pointA);
      this.point.load(pointB).add(this.point, a.transform.origin).store(pointB);
    }
    // No edge answers for a shape that is buried in the other, or run through by it.
    const least = manifolds.reduce((low, manifold) => Math.min(low, distanceOf(manifold)), Number.POSITIVE_INFINITY);
    const tooShallow = this.deepest > this.slack ? 0 : Number.POSITIVE_INFINITY;
    if (least < tooShallow || !(needsDepth || this.separation.locate(query))) return manifolds;
    const { normal, partA, partB } = result;
    return [...manifolds, { normal: normal.toTuple(), partA, partB, points: [witnessPoint(result, 0)] }];
  }

  solidPair(a: SubShape, b: SubShape): void {
    const areChildren = (a.part >= 0 || b.part >= 0) && a.edge < 0 && b.edge < 0;
    if (areChildren) this.solids.push([new SubShape().copy(a), new SubShape().copy(b)]);
    this.dispatcher.descend(a, b);
  }

  convexPair(a: SubShape, b: SubShape): void {
    const { result, ghosts, clipper, margin } = this;
    const areEdges = a.edge >= 0 && b.edge >= 0;
    ghosts.allowance = areEdges && (isPolygonEdge(a) || isPolygonEdge(b)) ? 2 * this.overlap + this.slack : 0;
    this.bound.maxDistance = margin + ghosts.allowance;
    const cso = csos.get().set(a.core as Core, a.transform, b.core as Core, b.transform);
    setLimit(cso, this.bound, false);
    cso.aimAtCenter();
    separate(cso);
    if (!isWithin(cso, this.bound)) return;
    cso.report(a.transform, result);
    this.deepest = Math.max(this.deepest, -result.distance);
    // A half-space has but one normal, whichever way the edges in it face.
    const mends = !halfSpaceOf(a) && !halfSpaceOf(b);
    const isTurned = areEdges && this.overlap > this.slack && ghosts.turnBack(a, b, result.normal);
    if (mends && !ghosts.mend(a, b, result.normal)) return;
    if (isTurned || (mends && ghosts.changed)) {
      const points = clipper.clip(a, b, result.normal, margin);
      this.mended.push({ normal: result.normal.toTuple(), partA: a.part, partB: b.part, points });
    } else if (mends && (a.part >= 0 || b.part >= 0) && result.distance <= margin) {
      this.touches.push(new Touch(a, b, result));
    } else if (result.distance <= margin) this.add(a.part, b.part, clipper.around(a, b, result, margin));
  }

  private addTouches(): void {
    const { result, clipper, margin } = this;
    const faces = findFaces(this.touches, isFlush);
    for (const touch of this.touches) {
      const { a, b } = touch;
      const normal = faces.find((face) => isFlush(touch, face))?.normal;
      const isSeam = normal !== undefined && normal.dot(touch.normal) < SAME_NORMAL;
      result.normal.copy(isSeam ? normal : touch.normal);
      this.add(a.part, b.part, isSeam ? clipper.clip(a, b, normal, margin) : clipper.around(a, b, touch, margin));
    }
  }

  private addMended(): void {
    const all = [...this.manifolds.values(), this.mended].flat().flatMap(({ points }) => points);
    const least = leastTrueDistance(all, this.deepest) - this.slack;
    for (const { normal, partA, partB, points } of this.mended) {
      this.result.normal.load(normal);
      const real = points.filter(({ distance }) => distance >= least);
      this.add(partA, partB, real);
    }
  }

  /** Adds the children that are wholly inside a polygon, or that hold one. */
  private addContained(): void {
    const { inner } = this;
    inner.maxDistance = 0;
    inner.tolerance = -1;
    for (const [a, b] of this.solids) {
      if (this.manifolds.has(`${a.part} ${b.part}`)) continue;
      inner.a.copy(a);
      inner.b.copy(b);
      if (!this.separation.locate(inner)) continue;
      this.result.copy(inner.result);
      this.add(a.part, b.part, [witnessPoint(inner.result, mix(mix(a.id, 1), b.id))]);
    }
  }

  private add(partA: number, partB: number, points: ManifoldPoint<Vec2>[]): void {
    if (points.length === 0) return;
    const { normal } = this.result;
    const parts = `${partA} ${partB}`;
    const ofParts = this.manifolds.get(parts) ?? [];
    this.manifolds.set(parts, ofParts);
    const known = ofParts.find(
      ({ normal: [x, y] }) => Math.abs(x - normal.x) + Math.abs(y - normal.y) <= CAST_TOLERANCE,
    );
    if (known) known.points = this.reduce(known.points.concat(points));
    else ofParts.push({ normal: normal.toTuple(), partA, partB, points });
  }

  private thin(manifolds: Manifold<Vec2>[]): Manifold<Vec2>[] {
    const { normal } = this.result;
    return thinCrowd(manifolds, distanceOf, (kept, other) => {
      if (normal.load(kept.normal).dot(this.point.load(other.normal)) < ROUGHLY_ALIKE) return false;
      for (const { pointA, pointB, distance } of other.points) {
        this.point.addScaled(this.point.load(pointA), normal, distance).store(pointB);
      }
      kept.points = this.reduce(kept.points.concat(other.points));
      return true;
    });
  }

  /** The two ends of the patch, or the deepest point and the end farther from it. */
  private reduce(points: ManifoldPoint<Vec2>[]): ManifoldPoint<Vec2>[] {
    const { slack } = this;
    const along = ({ pointA }: ManifoldPoint<Vec2>): number => this.result.normal.cross(this.point.load(pointA));
    // Ties go by id, so that a point's id does not depend on the order of the traversal.
    const least = (key: (point: ManifoldPoint<Vec2>) => number): ManifoldPoint<Vec2> =>
      points.reduce((best, point) => {
        const lead = key(best) - key(point);
        return lead > slack || (lead >= -slack && point.id < best.id) ? point : best;
      });
    const [low, high, deepest] = [least(along), least((point) => -along(point)), least(({ distance }) => distance)];
    if (along(high) - along(low) <= slack) return [deepest];
    if (Math.min(low.distance, high.distance) <= deepest.distance + slack) return [low, high];
    return along(deepest) - along(low) > along(high) - along(deepest) ? [low, deepest] : [deepest, high];
  }
}

function distanceOf({ points }: Manifold<Vec2>): number {
  return Math.min(...points.map(({ distance }) => distance));
}
