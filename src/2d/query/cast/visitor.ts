// The first contact of any two shapes: the earliest among the pairs of sub-shapes that can reach each other.

import { Stop } from '../../../core/advancement.ts';
import { MOST_FACES, SEAM } from '../../../core/manifolds.ts';
import { GeometryKind, SubShape } from '../../geometry/geometry.ts';
import { halfSpaceOf } from '../../geometry/half-space.ts';
import { edgeNormal, outlineOf, Sides } from '../../geometry/outline.ts';
import { CastQuery, type Motion } from '../../geometry/shape.ts';
import { Vector } from '../../math/vector.ts';
import { GhostFilter } from '../contact/ghosts.ts';
import { gapAcross } from '../contact/seams.ts';
import { Dispatcher, type PairVisitor, type SubShapeTraversal } from '../dispatch.ts';
import type { SeparationVisitor } from '../visitors/separation.ts';
import { ConvexCast } from './convex-cast.ts';
import { isCarried, SweptTraversal } from './swept-traversal.ts';

export class CastVisitor implements PairVisitor {
  cutoff = Number.NaN;
  private readonly dispatcher = new Dispatcher(this);
  private readonly point = new Vector();
  private query = new CastQuery();
  /** Whether two shapes that are not convex start in contact, so that their edges may meet from any side. */
  private areEntangled = false;
  /** The contacts at the start that `ignoreSeparating` passes over in a compound, and whether they are being sought. */
  private readonly rests: { normal: Vector; gap: number }[] = [];
  private isResting = false;
  private readonly cast = new ConvexCast();
  private readonly ghosts = new GhostFilter();
  private readonly travel = new Vector();
  private readonly hitA = new SubShape();
  private readonly hitB = new SubShape();

  constructor(private readonly separation: SeparationVisitor) {}

  run(query: CastQuery): void {
    const { pair } = query;
    const { separation, dispatcher } = this;
    // Edges are only boundaries, and would miss a start inside a solid.
    if (!query.ignoreSeparating && separation.locate(pair)) {
      query.time = 0;
      query.converged = true;
      return;
    }
    this.areEntangled =
      query.ignoreSeparating && pair.a.core === null && pair.b.core === null && separation.intersects(pair);
    this.query = query;
    this.cutoff = pair.maxDistance;
    this.ghosts.allowance = 0;
    this.rests.length = 0;
    const isStraight = query.motionA.spin === 0 && query.motionB.spin === 0;
    this.isResting =
      query.ignoreSeparating && isStraight && Math.min(pair.a.kind, pair.b.kind) === GeometryKind.Compound;
    if (this.isResting) {
      query.time = 0;
      dispatcher.run(pair);
      query.time = Number.POSITIVE_INFINITY;
      this.isResting = false;
    }
    dispatcher.run(pair);
  }

  createTraversal(dispatcher: Dispatcher): SubShapeTraversal {
    return new SweptTraversal(dispatcher, () => this.query);
  }

  convexPair(a: SubShape, b: SubShape): void {
    const { motionA, motionB } = this.query;
    if (isCarried(a, motionA)) this.advanceCarried(a, b, a, motionA, motionB);
    else if (isCarried(b, motionB)) this.advanceCarried(a, b, b, motionB, motionA);
    else this.advance(a, b);
  }

  /** A half-space's square slides along under the other side, so that it need not grow with the travel. */
  private advanceCarried(a: SubShape, b: SubShape, square: SubShape, own: Motion, its: Motion): void {
    const { x, y } = own.travel;
    const up = this.point.set(-square.transform.sin, square.transform.cos);
    own.travel.addScaled(its.travel, up, this.travel.subtract(own.travel, its.travel).dot(up));
    this.advance(a, b);
    own.travel.set(x, y);
  }

  private advance(a: SubShape, b: SubShape): void {
    const { cast, query } = this;
    cast.outward.set(0, 0);
    this.faceOutward(b, -1);
    this.faceOutward(a, 1);
    const stop = cast.run(a, b, this.dispatcher.b.transform.origin, query);
    if (this.isResting && stop === Stop.Resting && this.rests.length < MOST_FACES) {
      this.rests.push({ normal: new Vector().copy(cast.result.normal), gap: cast.restGap });
    }
    if (this.isResting || stop < Stop.Contact || !this.isFirst(a, b)) return;
    if (stop === Stop.Contact && (this.isBehindRest(a, b) || this.isGhost(a, b))) return;
    cast.report(a, b, query, stop);
    // While something rests on tiles the search goes on, since a face may yet tie with the corner that was hit.
    if (query.time === 0 && this.rests.length === 0) this.cutoff = Number.NEGATIVE_INFINITY;
  }

  private faceOutward(side: SubShape, sign: number): void {
    if (side.edge < 0 || outlineOf(side)?.sides === Sides.Both) return;
    const outward = edgeNormal(side, this.cast.outward);
    outward.set(sign * outward.x, sign * outward.y);
  }

  /**
   * Whether the hit in hand beats the one so far. Two corners that meet have many normals, so of hits that tie, one wins
   * where the other's normal would cut through it, as a corner's normal cuts through the face of the next tile.
   */
  private isFirst(a: SubShape, b: SubShape): boolean {
    const { cast, query, hitA, hitB } = this;
    if (Math.abs(cast.time - query.time) > cast.tie || query.time > 1) return cast.time < query.time;
    hitA.copy(a).transform.copy(cast.a.transform);
    hitB.copy(b).transform.copy(cast.b.transform);
    const slack = SEAM * Math.max(cast.a.core.size, cast.b.core.size);
    return gapAcross(hitA, hitB, query.pair.result.normal) < cast.result.distance - slack;
  }

  /** Whether the sub-shapes stay on their own sides of a resting contact's line, as the next tile of a floor does. */
  private isBehindRest(a: SubShape, b: SubShape): boolean {
    if (halfSpaceOf(a) || halfSpaceOf(b)) return false;
    const { velocity } = this.cast;
    for (const { normal, gap } of this.rests) {
      if (gapAcross(a, b, normal) + Math.min(0, velocity.dot(normal)) >= gap) return true;
    }
    return false;
  }

  /** Mends the normal of a hit on an edge. A hit that then is not closing only grazed a joint of the chain. */
  private isGhost(a: SubShape, b: SubShape): boolean {
    const { cast, hitA, hitB } = this;
    if (halfSpaceOf(a) || halfSpaceOf(b)) return false;
    hitA.copy(a).transform.copy(cast.a.transform);
    hitB.copy(b).transform.copy(cast.b.transform);
    const normal = this.point.copy(cast.result.normal);
    const isOwn = this.ghosts.mend(hitA, hitB, normal);
    if (isOwn && cast.isClosing(normal)) cast.result.normal.copy(normal);
    if (!this.query.ignoreSeparating || cast.isTurning()) return false;
    return isOwn
      ? this.ghosts.changed && !cast.isClosing(normal)
      : cast.time === 0 || this.ghosts.fromInside || (this.areEntangled && a.edge >= 0 && b.edge >= 0);
  }
}
