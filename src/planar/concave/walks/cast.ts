// The first contact of any two shapes: the earliest among the pairs of pieces that can reach each other.
import { MOST_FACES } from '../../../base/manifolds.ts';
import { Vector } from '../../math/vector.ts';
import { Advancement } from '../../motion/advance.ts';
import { CastQuery, type Motion } from '../../shapes/engine.ts';
import { copyPlaced, Placed } from '../../shapes/placed.ts';
import { CAST_TOLERANCE, ROUNDING } from '../../solvers/tolerances.ts';
import { type Concave, Rank, rankOf } from '../shapes/concave.ts';
import { type Outline, Sides } from '../shapes/outline.ts';
import { GhostFilter } from './ghosts.ts';
import type { Nearest } from './nearest.ts';
import { gapAcross } from './seams.ts';
import { envelopeOf, type Level, Traversal } from './traversal.ts';

export class Cast extends Traversal {
  private query = new CastQuery();
  /** Whether two shapes that are not convex start in contact, so that their edges may meet from any side. */
  private areEntangled = false;
  /** The contacts at the start that `ignoreSeparating` passes over in a compound, and whether they are being sought. */
  private readonly rests: { normal: Vector; gap: number }[] = [];
  private isResting = false;
  private readonly advancement = new Advancement();
  private readonly ghosts = new GhostFilter();
  private readonly travel = new Vector();
  private readonly hitA = new Placed();
  private readonly hitB = new Placed();

  run(query: CastQuery, nearest: Nearest): void {
    const { pair } = query;
    // Pieces are only boundaries, and would miss a start inside a solid.
    if (!query.ignoreSeparating && nearest.run(pair, false)) {
      query.time = 0;
      query.converged = true;
      return;
    }
    this.areEntangled =
      query.ignoreSeparating && pair.a.core === null && pair.b.core === null && nearest.run(pair, true);
    this.query = query;
    this.revision = 0;
    this.reach = pair.limit;
    this.ghosts.allowance = 0;
    this.rests.length = 0;
    const isStraight = query.motionA.spin === 0 && query.motionB.spin === 0;
    this.isResting = query.ignoreSeparating && isStraight && Math.min(rankOf(pair.a), rankOf(pair.b)) === Rank.Compound;
    if (this.isResting) {
      query.time = 0;
      this.traverse(pair);
      query.time = Number.POSITIVE_INFINITY;
      this.isResting = false;
    }
    this.traverse(pair);
  }

  /** The region holds `other` all through the motion, as the host sees it. */
  override locate(level: Level): void {
    super.locate(level);
    const { host, other, hostIsA, min, max, across } = level;
    const envelope = envelopeOf(other);
    if (envelope === null) return;
    const { motionA, motionB, time } = this.query;
    const { point, travel } = this;
    const own = hostIsA ? motionA : motionB;
    const its = hostIsA ? motionB : motionA;
    const horizon = isCarried(host, own) ? 0 : Math.min(1, time);
    host.frame.unrotate(travel.subtract(its.travel, own.travel), travel).set(horizon * travel.x, horizon * travel.y);
    const pivot = (hostIsA ? this.b : this.a).frame.origin;
    const lever = point.subtract(other.frame.origin, pivot).length() + envelope.reach;
    const hostLever = lever + this.b.frame.origin.length() + travel.length();
    // The last term covers the rounding of a long travel, and of the band.
    const swing = chord(its, time) * lever + chord(own, time) * hostLever + 8 * ROUNDING * hostLever;
    across.aim(travel.y, -travel.x);
    level.middle = point.add(min, max).dot(across) / 2;
    level.halfWidth = (Math.abs(across.x) * (max.x - min.x) + Math.abs(across.y) * (max.y - min.y)) / 2 + swing;
    min.set(min.x + Math.min(0, travel.x) - swing, min.y + Math.min(0, travel.y) - swing);
    max.set(max.x + Math.max(0, travel.x) + swing, max.y + Math.max(0, travel.y) + swing);

    const { orbit } = level;
    level.horizon = Math.min(1, time);
    orbit.isActive = own.spin !== 0 || its.spin !== 0;
    if (!orbit.isActive) return;
    orbit.setHost(host.frame, (hostIsA ? this.a : this.b).frame.origin, own);
    orbit.setPiece(host.frame, pivot, its, envelope, this.relative, this.query.pair.limit + CAST_TOLERANCE * hostLever);
  }

  protected meet(a: Placed, b: Placed): void {
    const { motionA, motionB } = this.query;
    if (isCarried(a, motionA)) this.meetCarried(a, b, a, motionA, motionB);
    else if (isCarried(b, motionB)) this.meetCarried(a, b, b, motionB, motionA);
    else this.advance(a, b);
  }

  /** A half-space's square slides along under the other piece, so that it need not grow with the travel. */
  private meetCarried(a: Placed, b: Placed, square: Placed, own: Motion, its: Motion): void {
    const { x, y } = own.travel;
    const up = this.point.set(-square.frame.sin, square.frame.cos);
    own.travel.addScaled(its.travel, up, this.travel.subtract(own.travel, its.travel).dot(up));
    this.advance(a, b);
    own.travel.set(x, y);
  }

  private advance(a: Placed, b: Placed): void {
    const { advancement, query } = this;
    advancement.outward.set(0, 0);
    this.faceOutward(b, -1);
    this.faceOutward(a, 1);
    const hits = advancement.run(a, b, this.b.frame.origin, query, query.ignoreSeparating);
    if (this.isResting && !hits && advancement.startsInContact && this.rests.length < MOST_FACES) {
      this.rests.push({ normal: new Vector().copy(advancement.finding.normal), gap: advancement.floor });
    }
    if (!hits || advancement.time >= query.time) return;
    if (advancement.converged && (this.isBehindRest(a, b) || this.isGhost(a, b))) return;
    advancement.report(a, b, query);
    // Only what comes sooner matters now.
    this.revision++;
    if (query.time === 0) this.reach = -1;
  }

  private faceOutward({ shape, edge, frame }: Placed, sign: number): void {
    if (edge < 0 || (shape as Outline).sides === Sides.Both) return;
    const { outward } = this.advancement;
    frame.rotate((shape as Outline).edges.normal(edge, outward), outward).set(sign * outward.x, sign * outward.y);
  }

  /** Whether the pieces stay on their own sides of a resting contact's line, as the next tile of a floor does. */
  private isBehindRest(a: Placed, b: Placed): boolean {
    if (isHalfSpace(a) || isHalfSpace(b)) return false;
    const { velocity } = this.advancement;
    for (const { normal, gap } of this.rests) {
      if (gapAcross(a, b, normal) + Math.min(0, velocity.dot(normal)) >= gap) return true;
    }
    return false;
  }

  /** Mends the normal of a hit on an edge. A hit that then is not closing only grazed a joint of the chain. */
  private isGhost(a: Placed, b: Placed): boolean {
    const { advancement, hitA, hitB } = this;
    if (isHalfSpace(a) || isHalfSpace(b)) return false;
    copyPlaced(a, hitA).frame.copy(advancement.a.frame);
    copyPlaced(b, hitB).frame.copy(advancement.b.frame);
    const normal = this.point.copy(advancement.finding.normal);
    const isOwn = this.ghosts.mend(hitA, hitB, normal);
    if (isOwn && advancement.isClosing(normal)) advancement.finding.normal.copy(normal);
    if (!this.query.ignoreSeparating || advancement.isTurning()) return false;
    return isOwn
      ? this.ghosts.changed && !advancement.isClosing(normal)
      : advancement.time === 0 || this.ghosts.fromInside || (this.areEntangled && a.edge >= 0 && b.edge >= 0);
  }
}

/** The farthest that the turn takes a point, per unit of its distance from the pivot. */
function chord({ spin }: Motion, time: number): number {
  return Math.min(2, Math.abs(spin) * Math.min(1, time));
}

function isHalfSpace({ shape }: Placed): boolean {
  return (shape as Concave).rank === Rank.HalfSpace;
}

function isCarried(piece: Placed, { spin }: Motion): boolean {
  return isHalfSpace(piece) && spin === 0;
}
