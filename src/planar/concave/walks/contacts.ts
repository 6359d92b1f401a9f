// The manifolds of any two shapes: those of their pieces, rid of ghosts, and joined where they share a normal.
import type { Manifold, ManifoldPoint, Vec2 } from '../../../base/types.ts';
import { Clipper, witnessPoint } from '../../motion/clip.ts';
import type { Core } from '../../shapes/core.ts';
import { Finding, type PairQuery } from '../../shapes/engine.ts';
import type { Placed } from '../../shapes/placed.ts';
import { csos } from '../../solvers/cso.ts';
import { isWithin, separate, setLimit } from '../../solvers/separate.ts';
import { CAST_TOLERANCE } from '../../solvers/tolerances.ts';
import { type Concave, Rank } from '../shapes/concave.ts';
import { GhostFilter } from './ghosts.ts';
import type { Nearest } from './nearest.ts';
import { envelopeOf, Traversal } from './traversal.ts';

export class Contacts extends Traversal {
  /** For one pair of pieces. */
  limit = Number.NaN;
  private margin = Number.NaN;
  private overlap = Number.NaN;
  private slack = Number.NaN;
  private manifolds: Manifold<Vec2>[] = [];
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
    const manifolds: Manifold<Vec2>[] = [];
    this.manifolds = manifolds;
    this.traverse(query);
    for (const { pointA, pointB } of manifolds.flatMap(({ points }) => points)) {
      this.point.load(pointA).add(this.point, a.frame.origin).store(pointA);
      this.point.load(pointB).add(this.point, a.frame.origin).store(pointB);
    }
    if (manifolds.length > 0 || !(needsDepth || nearest.run(query, false))) return manifolds;
    // One shape is buried in the other, too deep for any edge to answer for it.
    const { normal, partA, partB } = finding;
    return [{ normal: normal.toTuple(), partA, partB, points: [witnessPoint(finding, 0)] }];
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
    // A half-space has but one normal, whichever way the edges in it face.
    const mends = rankA !== Rank.HalfSpace && rankB !== Rank.HalfSpace;
    if (mends && !ghosts.mend(a, b, finding.normal)) return;
    if (mends && ghosts.changed) this.add(a, b, clipper.clip(a, b, finding.normal, margin));
    else if (finding.distance <= margin) this.add(a, b, clipper.around(a, b, finding, margin));
  }

  private add(a: Placed, b: Placed, points: ManifoldPoint<Vec2>[]): void {
    if (points.length === 0) return;
    const { normal } = this.finding;
    const known = this.manifolds.find(
      ({ partA, partB, normal: [x, y] }) =>
        partA === a.part && partB === b.part && Math.abs(x - normal.x) + Math.abs(y - normal.y) <= CAST_TOLERANCE,
    );
    if (known) known.points = this.reduce(known.points.concat(points));
    else this.manifolds.push({ normal: normal.toTuple(), partA: a.part, partB: b.part, points });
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
