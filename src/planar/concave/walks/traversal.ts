// The one traversal of two shapes: it takes them apart, by turns, into the pairs of pieces that are near each other.
import { OsculateError } from '../../../base/errors.ts';
import { mix } from '../../../base/manifolds.ts';
import { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { Core } from '../../shapes/core.ts';
import type { PairQuery } from '../../shapes/engine.ts';
import { coreBounds } from '../../shapes/extent.ts';
import { centerOnA, copyPlaced, Placed } from '../../shapes/placed.ts';
import { ROUNDING } from '../../solvers/tolerances.ts';
import { type Concave, Rank, rankOf, type Slot } from '../shapes/concave.ts';
import { type Outline, Sides } from '../shapes/outline.ts';
import { Orbit } from './orbit.ts';
import { RegionWalk } from './tree.ts';

/** A convex core around the whole of a piece, or null if it has no bounds. */
export function envelopeOf({ core, shape }: Placed): Core | null {
  return core ?? (shape as Concave).envelope;
}

/** One shape being taken apart against the other. */
export class Level extends RegionWalk implements Slot {
  readonly placed = new Placed();
  readonly core = new Core(4);
  host = this.placed;
  other = this.placed;
  hostIsA = true;
  /** A long, slanting sweep fills little of its box, so it also has a band: `middle ± halfWidth` along `across`. */
  readonly across = new Vector();
  middle = Number.NaN;
  halfWidth = Number.NaN;
  /** A turning one has its path, followed until `horizon`. Gaps and `reach` are then times, so early boxes go first. */
  readonly orbit = new Orbit();
  horizon = Number.NaN;
  /** The traversal's `revision` when the region was set. */
  revision = 0;

  constructor(private readonly traversal: Traversal) {
    super();
  }

  visit(piece: number): void {
    const { placed, host, other, traversal } = this;
    copyPlaced(host, placed).piece = mix(mix(host.piece, 1), piece);
    (host.shape as Concave).placePiece(piece, this);
    if (this.hostIsA) traversal.visit(placed, other);
    else traversal.visit(other, placed);
    if (this.revision !== traversal.revision) traversal.locate(this);
    this.takeReach();
  }

  takeReach(): void {
    const { reach } = this.traversal;
    this.reach = this.orbit.isActive && reach >= 0 ? this.horizon : reach;
  }

  protected override gapTo(bounds: Float64Array, node: number, parentGap: number): number {
    const gap = super.gapTo(bounds, node, parentGap);
    if (this.halfWidth === Number.POSITIVE_INFINITY) return gap;
    const { x, y } = this.across;
    const at = 4 * node;
    const offset = (x * (bounds[at] + bounds[at + 2]) + y * (bounds[at + 1] + bounds[at + 3])) / 2 - this.middle;
    const half = (Math.abs(x) * (bounds[at + 2] - bounds[at]) + Math.abs(y) * (bounds[at + 3] - bounds[at + 1])) / 2;
    const least = Math.max(gap, Math.abs(offset) - half - this.halfWidth);
    if (!this.orbit.isActive) return least;
    if (least > this.traversal.reach) return Number.POSITIVE_INFINITY;
    return this.orbit.clearUntil(bounds, node, parentGap, this.horizon);
  }
}

export abstract class Traversal {
  /** Pairs farther apart than this are of no interest. Negative ends the traversal. */
  reach = Number.NaN;
  /** Changed to have every region set anew. */
  revision = 0;
  /** The two shapes, moved so that A's position is the origin. */
  protected readonly a = new Placed();
  protected readonly b = new Placed();
  protected readonly relative = new Frame();
  protected readonly point = new Vector();
  private readonly levels: Level[] = [];
  private depth = 0;

  /** Is given each pair of convex pieces. */
  protected abstract meet(a: Placed, b: Placed): void;

  protected traverse(query: PairQuery): void {
    if (query.a.core === null && query.b.core === null) refuseUnbounded(query);
    centerOnA(query, this.a, this.b);
    this.depth = 0;
    this.visit(this.a, this.b);
  }

  visit(a: Placed, b: Placed): void {
    if (a.core === null || b.core === null) this.takeApart(a, b);
    else if (!this.isFromBehind(a, b) && !this.isFromBehind(b, a)) this.meet(a, b);
  }

  protected takeApart(a: Placed, b: Placed): void {
    const lead = rankOf(b) - rankOf(a);
    // Of two alike, the larger goes first: its tree then leaves few pieces to try against the smaller.
    const hostIsA = lead !== 0 ? lead > 0 : (envelopeOf(a)?.size ?? 0) >= (envelopeOf(b)?.size ?? 0);
    if (this.depth === this.levels.length) this.levels.push(new Level(this));
    const level = this.levels[this.depth++];
    level.hostIsA = hostIsA;
    level.host = hostIsA ? a : b;
    level.other = hostIsA ? b : a;
    this.locate(level);
    level.takeReach();
    const { tree, unbounded } = level.host.shape as Concave;
    level.walk(tree);
    for (let i = 0; i < unbounded && this.reach >= 0; i++) level.visit(tree.order.length + i);
    this.depth--;
  }

  /** Sets the level's region to a box around `other`, in the host's model space. */
  locate(level: Level): void {
    const { host, other, min, max } = level;
    level.revision = this.revision;
    level.halfWidth = Number.POSITIVE_INFINITY;
    level.orbit.isActive = false;
    const envelope = envelopeOf(other);
    if (envelope === null) {
      min.negate(max.set(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
      return;
    }
    const { origin } = this.relative.relate(host.frame, other.frame);
    coreBounds(envelope, this.relative, min, max);
    // The solver's rounding decides a touch, so the boxes' must not.
    const reaches = envelope.reach + envelope.radius + (envelopeOf(host)?.reach ?? 0);
    const slack = 8 * ROUNDING * (reaches + Math.abs(origin.x) + Math.abs(origin.y));
    min.set(min.x - slack, min.y - slack);
    max.set(max.x + slack, max.y + slack);
  }

  /** A one-sided edge is not there for a shape whose centre is behind it. */
  private isFromBehind(edge: Placed, other: Placed): boolean {
    if (edge.edge < 0 || (edge.shape as Outline).sides !== Sides.Front) return false;
    const whole = other.edge < 0 ? (other.core as Core) : (other.shape as Outline).envelope;
    edge.frame.toLocal(other.frame.toWorld(whole.center(this.point), this.point), this.point);
    return (other.shape as Concave).rank !== Rank.HalfSpace && (edge.shape as Outline).isBehind(edge.edge, this.point);
  }
}

function refuseUnbounded({ a, b }: PairQuery): void {
  if ((a.shape as Concave).unbounded === 0 || (b.shape as Concave).unbounded === 0) return;
  throw new OsculateError(
    'UNSUPPORTED',
    'a and b both hold half-spaces, which have no distance. Make one a large box.',
  );
}
