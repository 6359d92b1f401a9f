// The depth of solids that are not convex: the most, over the points inside both, of the sum of the distances to the
// two boundaries. No shorter move can part them, since the balls that those distances span would still overlap.
import { Scratch } from '../../base/scratch.ts';
import { Vector } from '../../math/vector.ts';
import { type Body, Form } from '../bodies/body.ts';
import { isSealed, type TriangleBody } from '../bodies/triangle-body.ts';
import { type Couple, csgOf } from '../pairs/couple.ts';
import { IDENTITY } from '../walk/pair-walk.ts';
import { LobeSearch } from './lobes.ts';
import { Search } from './search.ts';
import type { Side } from './side.ts';
import { Sweep } from './sweep.ts';
import { Bearing } from './touch.ts';

/** An overlap deeper than this part of the smaller body is thick enough for cells, and too thick to sweep. */
const THICK = 0.1;
/** The first step uphill, as a part of the smaller body. */
const FIRST_STEP = 0.01;
/** The least tolerance, in roundings: below it cells cannot tell one side of a plane from the other. */
const LEAST_TOLERANCE = 64;
/** A sweep's budget of leaf pairs: some for any bodies, and in thin overlap more for each triangle. */
const BASE_PAIRS = 50_000;
const PAIRS_A_TRIANGLE = 64;
const MOST_PAIRS = 20_000_000;

class Depth {
  private readonly search = new Search();
  private readonly lobes = new LobeSearch(this.search);
  private readonly sweep = new Sweep(this.search);
  private readonly bearing = new Bearing();
  private readonly point = new Vector();
  /** Whether the search's first side is B. */
  private swapped = false;

  /** For bodies that overlap. If their leaves are `touching`, the couple's `found` says where. */
  findDepth(couple: Couple, touching: boolean): void {
    const { best } = this.search;
    const { found } = couple;
    const csg = csgOf(couple);
    this.start(couple);
    if (touching) best.try(found.pointA);
    this.tryAnchors(best.first, best.second);
    this.tryAnchors(best.second, best.first);
    best.climb(Math.max(FIRST_STEP * best.size, best.sample.depth));
    const bound = this.bound(couple);
    // Across a hole in a solid the depth jumps, which no bound here allows for.
    const most = leaks(couple.a.body) || leaks(couple.b.body) ? Number.POSITIVE_INFINITY : bound;
    best.settle(couple.noise);
    // The sum is as large along a line that leads out of the second body, but only inside both is the normal right.
    if (best.sample.second.depth < 0 && best.first.body.solid) {
      best.sample.take(best.first, best.second, this.point.copy(best.sample.second.found.pointA));
    }
    const depth = best.sample.depth;
    if (touching && depth <= LEAST_TOLERANCE * couple.noise) {
      found.distance = 0;
      if (csg) csg.findBearing(couple);
      else this.bearing.find(couple, best.level);
    } else this.report(couple);
    found.distance = Math.min(found.distance, 0);
    const { first, second } = best.sample;
    found.error = Math.max(most + found.distance, -depth, first.found.error + second.found.error);
  }

  private start({ a, b, frame, tolerance, noise, depthToBeat }: Couple): void {
    const { best } = this.search;
    const order = rank(a.body) - rank(b.body);
    this.swapped = order > 0 || (order === 0 && b.body.size < a.body.size);
    (this.swapped ? best.second : best.first).start(a.body, IDENTITY);
    (this.swapped ? best.first : best.second).start(b.body, frame);
    best.size = Math.min(best.first.body.size, best.second.body.size || Number.POSITIVE_INFINITY);
    best.tolerance = Math.max(Math.min(tolerance, best.size), LEAST_TOLERANCE * noise);
    best.rival = depthToBeat;
    best.clear();
  }

  private tryAnchors({ body: { anchors }, frame }: Side, other: Side): void {
    const { point } = this;
    for (let at = 0; at < anchors.length; at += 3) {
      const inside = other.body.contains(other.frame.toLocal(frame.toOuter(point.load(anchors, at), point), point));
      if (inside) this.search.best.try(frame.toOuter(point.load(anchors, at), point));
    }
  }

  /** Looks for deeper points, and returns the most that the depth can be. */
  private bound(couple: Couple): number {
    const { best } = this.search;
    const { lobes } = this;
    const { body: first } = best.first;
    const { body: second } = best.second;
    // Any contact was asked for, unmeasured.
    if (best.level === Number.POSITIVE_INFINITY) return best.level;
    const ceiling = csgOf(couple)?.mostDepth(couple);
    if (ceiling !== undefined) return ceiling <= best.level ? ceiling : Math.min(ceiling, lobes.run());
    if (second.form !== Form.Triangles || first.form > Form.Triangles) return lobes.run();
    const thick = best.level > THICK * best.size;
    const most = thick ? lobes.run() : Number.POSITIVE_INFINITY;
    if (most <= best.level) return most;
    const pairs = BASE_PAIRS + (thick ? 0 : PAIRS_A_TRIANGLE * (countTriangles(first) + countTriangles(second)));
    if (this.sweep.run(couple, this.swapped, Math.min(pairs, MOST_PAIRS))) return best.level;
    return thick ? Math.max(most, best.level) : lobes.run();
  }

  /** The normal runs between the nearest points of the two boundaries, where those are well apart. */
  private report({ found }: Couple): void {
    const { first, second, point, depth } = this.search.best.sample;
    const a = this.swapped ? second : first;
    const b = this.swapped ? first : second;
    const { normal } = found;
    if (depth < 0) normal.subtract(b.found.pointA, a.found.pointA);
    else normal.subtract(a.found.pointA, b.found.pointA);
    if (!(normal.length() > Math.abs(depth) / 2 && normal.normalize())) normal.copy(a.found.normal);
    found.distance = -depth;
    found.pointA.addScaled(point, normal, this.swapped ? a.depth : Math.max(a.depth, 0));
    found.triangleA = a.found.triangleA;
    found.triangleB = b.found.triangleA;
  }
}

/** Low for the bodies that the search should stay on: those with no inside, then convex ones. */
function rank({ solid, form }: Body): number {
  if (form === Form.HalfSpace) return 3;
  return solid ? (form === Form.Convex ? 1 : 2) : 0;
}

function countTriangles(body: Body): number {
  return body.form === Form.Triangles ? (body as TriangleBody).triangleCount : 0;
}

function leaks(body: Body): boolean {
  return body.form === Form.Triangles && body.solid && !isSealed(body);
}

export const depths = /* @__PURE__ */ new Scratch(() => new Depth());
