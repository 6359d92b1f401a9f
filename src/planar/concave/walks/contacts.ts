// The manifolds of any two shapes: those of their pieces, rid of ghosts, and joined where they share a normal.
import { findFaces, leastTrueDistance, mix, ROUGHLY_ALIKE, SAME_NORMAL, thinCrowd } from '../../../base/manifolds.ts';
import type { Manifold, ManifoldPoint, Vec2 } from '../../../base/types.ts';
import { Clipper, witnessPoint } from '../../motion/clip.ts';
import type { Core } from '../../shapes/core.ts';
import { Finding, PairQuery } from '../../shapes/engine.ts';
import { copyPlaced, Placed } from '../../shapes/placed.ts';
import { csos } from '../../solvers/cso.ts';
import { isWithin, separate, setLimit } from '../../solvers/separate.ts';
import { CAST_TOLERANCE } from '../../solvers/tolerances.ts';
import { type Concave, Rank, rankOf } from '../shapes/concave.ts';
import { GhostFilter } from './ghosts.ts';
import type { Nearest } from './nearest.ts';
import { isFlush, Touch } from './seams.ts';
import { envelopeOf, Traversal } from './traversal.ts';

export class Contacts extends Traversal {
  /** For one pair of pieces. */
  limit = Number.NaN;
  private margin = Number.NaN;
  /** The depth of two shapes that are not convex, and that of the deepest two pieces. */
  private overlap = Number.NaN;
  private deepest = Number.NaN;
  private slack = Number.NaN;
  /** Those of each two parts. */
  private manifolds = new Map<string, Manifold<Vec2>[]>();
  private mended: Manifold<Vec2>[] = [];
  private touches: Touch[] = [];
  /** The children of compounds that are near each other, where one is a polygon. */
  private solids: Placed[][] = [];
  private readonly inner = new PairQuery();
  private readonly finding = new Finding();
  private readonly clipper = new Clipper();
  private readonly ghosts = new GhostFilter();

  run(query: PairQuery, nearest: Nearest): Manifold<Vec2>[] {
    const { a, b, finding } = query;
    // The edges of two polygons that overlap lie behind each other, and as far apart as the overlap is deep.
    const needsDepth = a.core === null && b.core === null;
    if (needsDepth && !nearest.run(query, false)) return [];
    this.overlap = needsDepth ? Math.max(0, -finding.distance) : 0;
    this.margin = query.limit;
    this.reach = query.limit + 2 * this.overlap;
    this.slack = CAST_TOLERANCE * Math.max(envelopeOf(a)?.size ?? 0, envelopeOf(b)?.size ?? 0);
    this.manifolds = new Map();
    this.touches = [];
    this.solids = [];
    this.mended = [];
    this.deepest = this.overlap;
    this.traverse(query);
    this.addTouches();
    this.addMended();
    this.addBuried(nearest);
    const manifolds = [...this.manifolds.values()].flatMap((ofParts) => this.thin(ofParts));
    for (const { pointA, pointB } of manifolds.flatMap(({ points }) => points)) {
      this.point.load(pointA).add(this.point, a.frame.origin).store(pointA);
      this.point.load(pointB).add(this.point, a.frame.origin).store(pointB);
    }
    // No edge answers for a shape that is buried in the other, or run through by it.
    const least = manifolds.reduce((low, manifold) => Math.min(low, distanceOf(manifold)), Number.POSITIVE_INFINITY);
    const tooShallow = this.deepest > this.slack ? 0 : Number.POSITIVE_INFINITY;
    if (least < tooShallow || !(needsDepth || nearest.run(query, false))) return manifolds;
    const { normal, partA, partB } = finding;
    return [...manifolds, { normal: normal.toTuple(), partA, partB, points: [witnessPoint(finding, 0)] }];
  }

  override visit(a: Placed, b: Placed): void {
    const areChildren = (a.part >= 0 || b.part >= 0) && a.edge < 0 && b.edge < 0;
    if (areChildren && Math.min(rankOf(a), rankOf(b)) === Rank.Polygon) {
      this.solids.push([copyPlaced(a, new Placed()), copyPlaced(b, new Placed())]);
    }
    super.visit(a, b);
  }

  protected meet(a: Placed, b: Placed): void {
    const { finding, ghosts, clipper, margin } = this;
    const [rankA, rankB] = [(a.shape as Concave).rank, (b.shape as Concave).rank];
    const areEdges = a.edge >= 0 && b.edge >= 0;
    ghosts.allowance =
      areEdges && (rankA === Rank.Polygon || rankB === Rank.Polygon) ? 2 * this.overlap + this.slack : 0;
    this.limit = margin + ghosts.allowance;
    const cso = csos.get().set(a.core as Core, a.frame, b.core as Core, b.frame);
    setLimit(cso, this, false);
    cso.aimAtCenter();
    separate(cso);
    if (!isWithin(cso, this)) return;
    cso.report(a.frame, finding);
    this.deepest = Math.max(this.deepest, -finding.distance);
    // A half-space has but one normal, whichever way the edges in it face.
    const mends = rankA !== Rank.HalfSpace && rankB !== Rank.HalfSpace;
    const isTurned = areEdges && this.overlap > this.slack && ghosts.turnBack(a, b, finding.normal);
    if (mends && !ghosts.mend(a, b, finding.normal)) return;
    if (isTurned || (mends && ghosts.changed)) {
      const points = clipper.clip(a, b, finding.normal, margin);
      this.mended.push({ normal: finding.normal.toTuple(), partA: a.part, partB: b.part, points });
    } else if (a.shape.core !== null && b.shape.core !== null) {
      this.touches.push(new Touch(a, b, finding));
    } else if (finding.distance <= margin) this.add(a.part, b.part, clipper.around(a, b, finding, margin));
  }

  private addTouches(): void {
    const { finding, clipper, margin } = this;
    const faces = findFaces(this.touches, isFlush);
    for (const touch of this.touches) {
      const { a, b } = touch;
      const normal = faces.find((face) => isFlush(touch, face))?.normal;
      const isSeam = normal !== undefined && normal.dot(touch.normal) < SAME_NORMAL;
      finding.normal.copy(isSeam ? normal : touch.normal);
      this.add(a.part, b.part, isSeam ? clipper.clip(a, b, normal, margin) : clipper.around(a, b, touch, margin));
    }
  }

  private addMended(): void {
    const all = [...this.manifolds.values(), this.mended].flat().flatMap(({ points }) => points);
    const least = leastTrueDistance(all, this.deepest) - this.slack;
    for (const { normal, partA, partB, points } of this.mended) {
      this.finding.normal.load(normal);
      const real = points.filter(({ distance }) => distance >= least);
      this.add(partA, partB, real);
    }
  }

  /** Adds the children that are wholly inside a polygon, or that hold one. */
  private addBuried(nearest: Nearest): void {
    const { inner } = this;
    inner.limit = 0;
    inner.tolerance = -1;
    for (const [a, b] of this.solids) {
      if (this.manifolds.has(`${a.part} ${b.part}`)) continue;
      copyPlaced(a, inner.a);
      copyPlaced(b, inner.b);
      if (!nearest.run(inner, false)) continue;
      this.finding.copy(inner.finding);
      this.add(a.part, b.part, [witnessPoint(inner.finding, mix(mix(a.piece, 1), b.piece))]);
    }
  }

  private add(partA: number, partB: number, points: ManifoldPoint<Vec2>[]): void {
    if (points.length === 0) return;
    const { normal } = this.finding;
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
    const { normal } = this.finding;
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
    const along = ({ pointA }: ManifoldPoint<Vec2>): number => this.finding.normal.cross(this.point.load(pointA));
    // Ties go by id, so that a point's id does not depend on the order of the walk.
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
