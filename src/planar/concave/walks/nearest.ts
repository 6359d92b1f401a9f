// The signed distance of any two shapes: the least over their pieces, and between solids that overlap, a local depth.
import { Vector } from '../../math/vector.ts';
import type { Core } from '../../shapes/core.ts';
import { Finding, type PairQuery } from '../../shapes/engine.ts';
import type { Placed } from '../../shapes/placed.ts';
import { csos } from '../../solvers/cso.ts';
import { isWithin, separate, setLimit } from '../../solvers/separate.ts';
import { CAST_TOLERANCE } from '../../solvers/tolerances.ts';
import { DepthSearch } from '../depth/search.ts';
import { Rank, rankOf } from '../shapes/concave.ts';
import type { HalfSpace } from '../shapes/half-space.ts';
import { type Outline, Sides } from '../shapes/outline.ts';
import { envelopeOf, Traversal } from './traversal.ts';

export class Nearest extends Traversal {
  /** For one pair of pieces. */
  limit = Number.NaN;
  private query = null as unknown as PairQuery;
  private boolean = false;
  private found = false;
  /** No pair of pieces is nearer than this. */
  private lower = Number.NaN;
  /** Whether the boundaries of two solids are being searched, and whether their sharp cores were found to meet. */
  private inSolids = false;
  private crossed = false;
  private readonly candidate = new Finding();
  private readonly search = new DepthSearch();
  private readonly normal = new Vector();

  /** Returns whether the shapes are within the query's limit. Unless `boolean`, it then fills the query's finding. */
  run(query: PairQuery, boolean: boolean): boolean {
    this.query = query;
    this.boolean = boolean;
    this.found = this.inSolids = this.crossed = false;
    this.reach = query.limit;
    this.lower = Number.POSITIVE_INFINITY;
    this.traverse(query);
    if (!this.found || boolean) return this.found;
    const { finding } = query;
    finding.pointA.add(finding.pointA, query.a.frame.origin);
    finding.pointB.add(finding.pointB, query.a.frame.origin);
    // A local depth says nothing of how far the shapes must move to part. Against a half-space it is the true one.
    const size = Math.max(envelopeOf(query.a)?.size ?? 0, envelopeOf(query.b)?.size ?? 0);
    const isExact = rankOf(query.a) === Rank.HalfSpace || rankOf(query.b) === Rank.HalfSpace;
    const isLocal = !isExact && finding.distance < -CAST_TOLERANCE * size;
    finding.error = isLocal ? Number.POSITIVE_INFINITY : Math.max(0, finding.distance - this.lower);
    return true;
  }

  override visit(a: Placed, b: Placed): void {
    const first = Math.min(rankOf(a), rankOf(b));
    if (first !== Rank.Compound && rankOf(a) === Rank.HalfSpace) this.meetHalfSpace(a, b, true);
    else if (first !== Rank.Compound && rankOf(b) === Rank.HalfSpace) this.meetHalfSpace(b, a, false);
    else if (first === Rank.Polygon && !this.inSolids) this.meetSolids(a, b);
    else super.visit(a, b);
  }

  protected meet(a: Placed, b: Placed): void {
    const { tolerance } = this.query;
    const cso = csos.get().set(a.core as Core, a.frame, b.core as Core, b.frame);
    if (tolerance >= 0) cso.tolerance = Math.max(tolerance, 2 * cso.rounding);
    this.limit = this.reach;
    setLimit(cso, this, this.boolean);
    cso.aimAtCenter();
    separate(cso);
    if (!isWithin(cso, this)) return;
    cso.report(a.frame, this.candidate);
    this.candidate.label(a, b);
    if (this.inSolids && cso.upper <= 0) {
      this.crossed = true;
      this.reach = -1;
      this.faceOutward(a, 1);
      this.faceOutward(b, -1);
    } else this.offer();
  }

  /** Where two edges lie on each other the solver cannot know their outsides. */
  private faceOutward({ shape, edge, frame }: Placed, sign: number): void {
    if (edge < 0 || (shape as Outline).sides !== Sides.Solid) return;
    const outward = frame.rotate((shape as Outline).edges.normal(edge, this.normal), this.normal);
    const { normal } = this.candidate;
    if (sign * normal.dot(outward) < 0) normal.negate(normal);
  }

  private offer(): void {
    const { candidate } = this;
    const { finding, limit } = this.query;
    if (!this.boolean && candidate.distance > limit) return;
    this.lower = Math.min(this.lower, candidate.distance - candidate.error);
    if (!this.found || candidate.distance < finding.distance) finding.copy(candidate);
    this.found = true;
    this.reach = this.boolean ? -1 : Math.max(0, finding.distance);
  }

  /** At least one is a polygon. They overlap if their boundaries meet, or else if one holds a point of the other. */
  private meetSolids(a: Placed, b: Placed): void {
    const isHeld = this.holds(a, b) || this.holds(b, a);
    this.inSolids = true;
    this.crossed = false;
    if (!isHeld) this.takeApart(a, b);
    this.inSolids = false;
    if (!isHeld && !this.crossed) return;
    if (!this.boolean) this.search.run(a, b, this.query.tolerance, this.candidate, this.crossed);
    this.offer();
  }

  private holds(outer: Placed, inner: Placed): boolean {
    const { point } = this;
    if (rankOf(outer) !== Rank.Polygon) return false;
    if (inner.core !== null) inner.core.center(point);
    else point.load((inner.shape as Outline).edges.points);
    return (outer.shape as Outline).edges.encloses(
      this.relative.relate(outer.frame, inner.frame).toWorld(point, point),
    );
  }

  private meetHalfSpace(floor: Placed, other: Placed, floorIsA: boolean): void {
    const { candidate, point } = this;
    const { up, level } = floor.shape as HalfSpace;
    const core = envelopeOf(other) as Core;
    const [onFloor, lowest] = floorIsA ? [candidate.pointA, candidate.pointB] : [candidate.pointB, candidate.pointA];
    const normal = floor.frame.rotate(up, candidate.normal);
    core.support(point.negate(other.frame.unrotate(normal, point)), lowest);
    other.frame.toWorld(lowest.addScaled(lowest, point, core.radius), lowest);
    candidate.distance = point.subtract(lowest, floor.frame.origin).dot(normal) - level;
    if (candidate.distance > this.reach) return;
    candidate.error = 0;
    onFloor.addScaled(lowest, normal, -candidate.distance);
    if (!floorIsA) normal.negate(normal);
    candidate.label(floorIsA ? floor : other, floorIsA ? other : floor);
    if (other.core === null) {
      const { edges } = other.shape as Outline;
      candidate[floorIsA ? 'edgeB' : 'edgeA'] = edges.numbers[edges.nearest(other.frame.toLocal(lowest, point))];
    }
    this.offer();
  }
}
