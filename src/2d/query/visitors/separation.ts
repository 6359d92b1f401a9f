import { Scratch } from '../../../core/context.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult } from '../../convex/result.ts';
import { csos } from '../../convex/solvers/cso.ts';
import { isWithin, separate, separateOverlapping, setLimit } from '../../convex/solvers/separate.ts';
import { CAST_TOLERANCE } from '../../convex/solvers/tolerances.ts';
import { GeometryKind, label, type SubShape } from '../../geometry/geometry.ts';
import { type HalfSpaceGeometry, halfSpaceOf } from '../../geometry/half-space.ts';
import { edgeNormal, type Outline, outlineOf } from '../../geometry/outline.ts';
import { PairQuery } from '../../geometry/shape.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { DepthSearch } from '../depth/search.ts';
import { Dispatcher, isPolygonEdge, type PairVisitor } from '../dispatch.ts';

/** The signed distance of any two shapes: the least over their sub-shapes, and between solids, the local overlap depth. */
export class SeparationVisitor implements PairVisitor {
  cutoff = Number.NaN;
  private readonly dispatcher = new Dispatcher(this);
  private query = new PairQuery();
  /** Whether any contact will do, unmeasured. */
  private any = false;
  private found = false;
  /** No pair of sub-shapes is nearer than this. */
  private lower = Number.NaN;
  /** Whether the sharp cores of two solids' boundaries were found to meet. */
  private crossed = false;
  private readonly bound = { maxDistance: Number.NaN };
  private readonly candidate = new QueryResult();
  private readonly search = new DepthSearch();
  private readonly relative = new Transform();
  private readonly point = new Vector();

  /** Whether the shapes are within the query's `maxDistance`. */
  intersects(query: PairQuery): boolean {
    return this.run(query, true);
  }

  /** The same, and if they are, it fills the query's result but for `error` and `local`. */
  locate(query: PairQuery): boolean {
    if (!this.run(query, false)) return false;
    const { a, result } = query;
    result.pointA.add(result.pointA, a.transform.origin);
    result.pointB.add(result.pointB, a.transform.origin);
    return true;
  }

  /** The same with those two. In overlap the bound can take a second search. */
  measure(query: PairQuery): boolean {
    if (!this.locate(query)) return false;
    const { a, b, result } = query;
    result.error = Math.max(0, result.distance - this.lower);
    const size = Math.max(a.convexHull?.size ?? 0, b.convexHull?.size ?? 0);
    const overlaps = result.distance < -CAST_TOLERANCE * size;
    result.local = result.distance < 0 && hasLocalDepth(a) && hasLocalDepth(b);
    // Against a half-space the deepest point is the whole answer.
    if (!overlaps || result.local || halfSpaceOf(a) || halfSpaceOf(b)) return true;
    result.error = Math.max(result.error, this.partingMove(result) + result.distance);
    return true;
  }

  convexPair(a: SubShape, b: SubShape): void {
    const { tolerance } = this.query;
    const { bound, candidate } = this;
    const cso = csos.get().set(a.core as Core, a.transform, b.core as Core, b.transform);
    if (tolerance >= 0) cso.tolerance = Math.max(tolerance, 2 * cso.roundOff);
    bound.maxDistance = this.cutoff;
    setLimit(cso, bound, this.any);
    cso.aimAtCenter();
    separate(cso);
    if (!isWithin(cso, bound)) return;
    cso.report(a.transform, candidate);
    label(candidate, a, b);
    if (cso.upper <= 0 && (isPolygonEdge(a) || isPolygonEdge(b))) {
      this.crossed = true;
      this.cutoff = Number.NEGATIVE_INFINITY;
      this.faceOutward(a, 1);
      this.faceOutward(b, -1);
    } else this.accept();
  }

  /** Two solids overlap if their boundaries meet, or else if one holds a point of the other. */
  solidPair(a: SubShape, b: SubShape): void {
    const isContained = this.holds(a, b) || this.holds(b, a);
    this.crossed = false;
    if (!isContained) this.dispatcher.descend(a, b);
    if (!isContained && !this.crossed) return;
    if (!this.any) this.search.run(a, b, this.query.tolerance, this.candidate, this.crossed);
    this.accept();
  }

  halfSpacePair(a: SubShape, b: SubShape, { up, offset }: HalfSpaceGeometry, ofA: boolean): void {
    const { candidate, point } = this;
    const floor = ofA ? a : b;
    const other = ofA ? b : a;
    const lowest = ofA ? candidate.pointB : candidate.pointA;
    const hull = other.convexHull as Core;
    const normal = floor.transform.rotate(up, candidate.normal);
    hull.support(point.negate(other.transform.unrotate(normal, point)), lowest);
    other.transform.transformPoint(lowest.addScaled(lowest, point, hull.radius), lowest);
    candidate.distance = point.subtract(lowest, floor.transform.origin).dot(normal) - offset;
    if (candidate.distance > this.cutoff) return;
    candidate.error = 0;
    (ofA ? candidate.pointA : candidate.pointB).addScaled(lowest, normal, -candidate.distance);
    if (!ofA) normal.negate(normal);
    label(candidate, a, b);
    const edges = outlineOf(other)?.edges;
    if (edges)
      candidate[ofA ? 'edgeB' : 'edgeA'] =
        edges.numbers[edges.nearest(other.transform.inverseTransformPoint(lowest, point))];
    this.accept();
  }

  private run(query: PairQuery, any: boolean): boolean {
    this.query = query;
    this.any = any;
    this.found = false;
    this.cutoff = query.maxDistance;
    this.lower = Number.POSITIVE_INFINITY;
    this.dispatcher.run(query);
    return this.found;
  }

  private accept(): void {
    const { candidate } = this;
    const { result, maxDistance } = this.query;
    if (!this.any && candidate.distance > maxDistance) return;
    this.lower = Math.min(this.lower, candidate.distance - candidate.error);
    if (!this.found || candidate.distance < result.distance) result.copy(candidate);
    this.found = true;
    this.cutoff = this.any ? Number.NEGATIVE_INFINITY : Math.max(0, result.distance);
  }

  /** Where two edges lie on each other the solver cannot know their outsides. */
  private faceOutward(side: SubShape, sign: number): void {
    if (!isPolygonEdge(side)) return;
    const { normal } = this.candidate;
    if (sign * normal.dot(edgeNormal(side, this.point)) < 0) normal.negate(normal);
  }

  private holds(outer: SubShape, inner: SubShape): boolean {
    const { point } = this;
    if (outer.kind !== GeometryKind.Polygon) return false;
    if (inner.core !== null) inner.core.center(point);
    else point.load((outlineOf(inner) as Outline).edges.points);
    this.relative.setRelative(outer.transform, inner.transform).transformPoint(point, point);
    return (outlineOf(outer) as Outline).edges.encloses(point);
  }

  /** The length of a move that is known to part the shapes: along the result's normal, or else out of their hulls. */
  private partingMove({ distance, normal }: QueryResult): number {
    const { a, b } = this.dispatcher;
    const { probe } = scratch.get();
    probe.a.copy(a);
    const length = -distance * (1 + CAST_TOLERANCE) + CAST_TOLERANCE * (a.convexHull?.size ?? 0);
    probe.b.copy(b).transform.origin.addScaled(b.transform.origin, normal, length);
    probe.maxDistance = 0;
    probe.tolerance = -1;
    if (!this.intersects(probe)) return length;
    const [hullA, hullB] = [probe.a.convexHull, probe.b.convexHull];
    if (hullA === null || hullB === null) return Number.POSITIVE_INFINITY;
    probe.b.transform.origin.addScaled(probe.b.transform.origin, normal, -length);
    const cso = csos.get().set(hullA, probe.a.transform, hullB, probe.b.transform);
    separateOverlapping(cso);
    cso.report(probe.a.transform, probe.result);
    return probe.result.error - probe.result.distance;
  }
}

const scratch = /* @__PURE__ */ new Scratch(() => ({ probe: new PairQuery() }));

/** The growth of a rounded polygon may cover its own boundary, so its depth is only a lower bound, as a compound's is. */
function hasLocalDepth(shape: SubShape): boolean {
  return shape.kind === GeometryKind.Convex || (shape.kind === GeometryKind.Polygon && outlineOf(shape)?.growth === 0);
}
