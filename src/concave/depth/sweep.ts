// Where parts only just meet, cells would have to be as small as the overlap is thin. The sweep needs none.
//
// The summed depth is continuous, and is low where boundaries cross and at each shell's anchor. So if it exceeds a
// level anywhere, it equals that level somewhere; and there the nearest points of the two boundaries are no more than
// the level apart. It is enough to show, for each pair of leaves that near, that no point between them reaches it.
import { Vector } from '../../math/vector.ts';
import { support } from '../../shapes/support.ts';
import { Form } from '../bodies/body.ts';
import type { ConvexBody } from '../bodies/convex-body.ts';
import type { Couple } from '../pairs/couple.ts';
import { PairWalk } from '../walk/pair-walk.ts';
import { Cell, Plane } from './cell.ts';
import type { Search } from './search.ts';
import type { Side } from './side.ts';
import { Wedge } from './wedge.ts';

/** The walk keeps coming back to the same few triangles. A power of two. */
const CACHED_WEDGES = 256;
/** The most cells for one pair of leaves. */
const MOST_CELLS = 256;
/** What a cell costs, in pairs of leaves. */
const CELL_COST = 16;
/** Regions reach a little past the level, so that rounding cannot hide a point that is on it. */
const OVERSHOOT = 1.1;

export class Sweep {
  private readonly walk = new PairWalk();
  private readonly wedges = new Array<Wedge | null>(2 * CACHED_WEDGES).fill(null);
  private readonly cell = new Cell();
  private readonly plane = new Plane();
  private readonly point = new Vector();
  private readonly nearest = new Vector();
  private sweeps = 0;
  private level = Number.NaN;

  constructor(private readonly search: Search) {}

  /** Sweeps until the level holds through a whole sweep. Returns whether that was proved within `budget` pairs. */
  run(couple: Couple, swapped: boolean, budget: number): boolean {
    const { walk, search } = this;
    const { best } = search;
    let pairs = 0;
    search.work = 0;
    for (;;) {
      const start = best.level;
      let proved = true;
      this.sweeps++;
      this.level = start;
      walk.limit = start + couple.noise;
      walk.start(couple.a.body.hierarchy, couple.b.body.hierarchy, couple.frame);
      while (walk.next()) {
        if (++pairs + CELL_COST * search.work > budget) return false;
        if (!this.findCandidates(swapped ? walk.leafB : walk.leafA, swapped ? walk.leafA : walk.leafB)) continue;
        if (search.run(this.cell, search.work + MOST_CELLS) > best.level) proved = false;
        // This sweep can prove nothing now, but it goes on looking for deeper points.
        if (best.level > this.level) this.sweeps++;
        this.level = best.level;
      }
      if (best.level === start) return proved;
    }
  }

  private wedge(side: Side, leaf: number, second: number): Wedge {
    const slot = 2 * (leaf & (CACHED_WEDGES - 1)) + second;
    const wedge = this.wedges[slot] ?? new Wedge();
    this.wedges[slot] = wedge;
    if (wedge.leaf !== leaf || wedge.sweep !== this.sweeps) wedge.set(side, leaf, this.level * OVERSHOOT);
    wedge.sweep = this.sweeps;
    return wedge;
  }

  /** Sets `cell` around the points that could be at the level with these leaves nearest. Returns whether any could. */
  private findCandidates(firstLeaf: number, secondLeaf: number): boolean {
    const { first, second } = this.search.best;
    const other = this.wedge(second, secondLeaf, 1);
    if (!other.triangle.hasArea) return false;
    if (first.body.form === Form.Convex) return this.behindFace(first, other);
    const wedge = this.wedge(first, firstLeaf, 0);
    if (!wedge.triangle.hasArea) return false;
    return (
      this.mayReach(wedge, other) && (wedge.depth === 0 || this.mayReach(other, wedge)) && this.between(wedge, other)
    );
  }

  /** No ball in a convex body goes deeper behind a plane than the body does. */
  private behindFace({ body, frame }: Side, wedge: Wedge): boolean {
    const { point, nearest, cell } = this;
    support((body as ConvexBody).core, frame.unrotate(point.negate(wedge.triangle.normal), point), nearest);
    const most = -wedge.triangle.height(frame.toOuter(nearest, nearest)) * wedge.stretch;
    if (most < this.level) return false;
    cell.copy(wedge.cell).key = -most;
    return true;
  }

  /** A quick bound from the planes alone, which is tight for faces that are nearly opposite. */
  private mayReach(wedge: Wedge, other: Wedge): boolean {
    const { a, b, c, normal } = wedge.triangle;
    const depth = Math.min(wedge.depth, this.level);
    const face = other.triangle;
    const behind = -Math.min(face.height(a), face.height(b), face.height(c));
    const cosine = normal.dot(face.normal);
    const drift = cosine + wedge.spread * Math.sqrt(Math.max(0, 1 - cosine * cosine));
    if (behind + depth * Math.max(drift, 0) < 0) return false;
    return (behind + depth * (1 + drift)) * Math.max(wedge.stretch, other.stretch) >= this.level;
  }

  private between(wedge: Wedge, other: Wedge): boolean {
    const { cell, plane, point, nearest } = this;
    const one = wedge.triangle;
    const two = other.triangle;
    if (!other.clip(cell.copy(wedge.cell))) return false;
    // Points are at least as far from the triangles as from their planes.
    plane.normal.negate(plane.normal.add(one.normal, two.normal));
    plane.offset = this.level * OVERSHOOT - one.normal.dot(one.a) - two.normal.dot(two.a);
    if (!cell.clip(plane)) return false;
    let most = 0;
    for (let at = 0; at < 3 * cell.count; at += 3) {
      one.closestPoint(point.load(cell.corners, at), nearest);
      two.closestPoint(point, nearest);
      most = Math.max(most, one.distance + two.distance);
    }
    cell.key = -most;
    return most > this.level;
  }
}
