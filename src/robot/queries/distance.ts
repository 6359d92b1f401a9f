// The signed distances of a pose: of the nearest pair, or of every pair, with its gradient.
import type { Separation, Vec3 } from '../../core/types.ts';
import { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { writeVector } from '../../query/results.ts';
import { ConvexDepth } from '../collision/convex-depth.ts';
import { measureShapes } from '../collision/engine.ts';
import { type Geom, type GeomPair, opensFirst, PairList } from '../collision/geom.ts';
import type { CollisionModel } from '../collision/model.ts';
import { PairTest, Proof } from '../collision/pair-test.ts';
import type { LinkPair } from '../description.ts';
import { distanceGradient } from '../kinematics/gradient.ts';
import type { Scope } from '../options.ts';

/** The answer of `robot.clearance`. The first of `links` is A. */
export interface Clearance extends Separation {
  /** Empty when nothing is checked, or nothing is within `maxDistance`. */
  links: LinkPair | [];
}

/** One pair of `robot.proximity`. The first of `links` is A. */
export interface Proximity extends Separation {
  links: LinkPair;
  /** How `distance` changes with each joint value, in the order of a flat array of them. */
  gradient: number[];
}

/** As a limit, it sends surfaces straight to their deepest triangles, with no search for a first contact. */
const ANY_DEPTH = -Number.MIN_VALUE;
/** Obstacles are sought within these many radii of the largest part, in turn, until something is found. */
const SEARCH_RADII = [1, 4, 16, 64, Number.POSITIVE_INFINITY];
/** Of a part's radius: how closely the hulls are measured, where they only put pairs in order. */
const HULL_TOLERANCE = 1e-3;

/** How far a pair's lower bound has been refined. */
const enum Stage {
  Sphere,
  Hulls,
  /** It has been measured, if only for an overlap. */
  Shapes,
}

export class DistanceSearch {
  private readonly test = new PairTest();
  private readonly depth = new ConvexDepth();
  private readonly near = new PairList();
  private readonly gaps: number[] = [];
  private readonly stages: Stage[] = [];
  private readonly placeA = new Transform();
  private readonly placeB = new Transform();
  private readonly vector = new Vector();

  constructor(private readonly model: CollisionModel) {}

  /** Null when nothing is within `maxDistance`. Without `depth`, the first pair in collision will do. */
  nearest(scope: Scope, maxDistance: number, depth: boolean): Clearance | null {
    const { obstacles, largestRadius } = this.model;
    const seesObstacles = scope.seesObstacles && obstacles !== null && obstacles.world.size > 0;
    for (const radii of SEARCH_RADII) {
      const reach = seesObstacles && radii * largestRadius < maxDistance ? radii * largestRadius : maxDistance;
      this.gather(scope, reach);
      const found = this.searchBestFirst(reach, depth);
      if (found !== null || reach === maxDistance) return found;
    }
    return null;
  }

  /** Nearest first. */
  within(scope: Scope, maxDistance: number): Proximity[] {
    this.gather(scope, maxDistance);
    const found: Proximity[] = [];
    for (const pair of this.near.items.slice(0, this.near.length)) {
      const separation =
        this.hullGap(pair.a, pair.b, maxDistance) > maxDistance ? null : this.measure(pair, maxDistance);
      if (separation === null) continue;
      const gradient = distanceGradient(pair.a.joint, pair.b.joint, separation, this.model.values);
      found.push({ ...separation, links: [pair.a.name, pair.b.name], gradient });
    }
    return found.sort((p, q) => p.distance - q.distance);
  }

  /** Two parts of the robot are measured in the frame of their base, so the joints above it do not change a bit. */
  measure({ a, b, base }: GeomPair, limit: number): Separation | null {
    if (base === null) return this.measurePlaced(a, a.place(), b, b.place(), limit);
    const { placeA, placeB, vector } = this;
    a.joint.carryInto(base, this.model.values, a.local, placeA);
    b.joint.carryInto(base, this.model.values, b.local, placeB);
    const found = this.measurePlaced(a, placeA, b, placeB, limit);
    if (found === null) return null;
    const toWorld = (point: Vec3): Vec3 =>
      writeVector(base.world.transformPoint(vector.copyList(point), vector), point);
    toWorld(found.pointA);
    toWorld(found.pointB);
    writeVector(base.world.rotate(vector.copyList(found.normal), vector), found.normal);
    return found;
  }

  private measurePlaced(a: Geom, placeA: Transform, b: Geom, placeB: Transform, limit: number): Separation | null {
    const found =
      limit > Number.NEGATIVE_INFINITY ? this.depth.run(a.bounds, placeA, b.bounds, placeB, -limit) : undefined;
    return found === undefined ? measureShapes(a.shape, placeA, b.shape, placeB, limit) : found;
  }

  private gather(scope: Scope, reach: number): void {
    const { near } = this;
    const { pairs, parts, obstacles } = this.model;
    near.length = 0;
    if (scope.seesSelf) for (const { a, b, base } of pairs) near.push(a, b, base);
    if (!scope.seesObstacles || obstacles === null) return;
    obstacles.update();
    for (const part of parts) obstacles.pushNear(part, reach, near);
  }

  /** Branch and bound: the pair with the lowest bound is always refined next. */
  private searchBestFirst(maxDistance: number, depth: boolean): Clearance | null {
    const { near, gaps, stages, test } = this;
    const { items, length } = near;
    for (let i = 0; i < length; i++) {
      test.bySphere(items[i].a, items[i].b);
      gaps[i] = test.gap;
      stages[i] = Stage.Sphere;
    }
    let best: Clearance | null = null;
    let upper = maxDistance;
    let lower = Number.POSITIVE_INFINITY;
    for (let next = lowest(gaps, length); next >= 0 && gaps[next] <= upper; next = lowest(gaps, length)) {
      const pair = items[next];
      if (stages[next] === Stage.Sphere) {
        stages[next] = Stage.Hulls;
        gaps[next] = Math.max(gaps[next], this.hullGap(pair.a, pair.b, upper));
        continue;
      }
      // A gap is dear to measure and loses to any overlap, so it waits until no other pair can be in collision.
      const mayOverlap = stages[next] === Stage.Hulls && gaps[next] <= 0;
      const overlapLimit = depth ? Math.min(upper, ANY_DEPTH) : Number.NEGATIVE_INFINITY;
      const found = this.measure(pair, mayOverlap ? overlapLimit : upper);
      const bound = gaps[next];
      stages[next] = Stage.Shapes;
      gaps[next] = mayOverlap && found === null ? 0 : Number.POSITIVE_INFINITY;
      if (found === null) continue;
      const links: LinkPair = [pair.a.name, pair.b.name];
      if (mayOverlap && !depth) return { ...found, error: Number.POSITIVE_INFINITY, links };
      // Given a depth to beat, the library leaves out the dear search for an upper bound on the depth.
      if (found.error === Number.POSITIVE_INFINITY) found.error = Math.max(found.distance - bound, 0);
      lower = Math.min(lower, found.distance - found.error);
      if (best !== null && found.distance >= best.distance) continue;
      best = Object.assign(found, { links });
      upper = found.distance;
    }
    // A pair that lost by less than its own error may truly be the nearest.
    if (best !== null) best.error = Math.max(best.error, best.distance - lower);
    return best;
  }

  /** A lower bound on the signed distance, which may be Infinity beyond `limit`. */
  private hullGap(a: Geom, b: Geom, limit: number): number {
    const { test } = this;
    test.margin = 0;
    test.limit = limit;
    if (test.bySphere(a, b) === Proof.Apart) return test.gap;
    const opensA = opensFirst(a, b);
    const { children } = opensA ? a : b;
    if (children.length === 0) {
      if (test.byPlanes(a, b) === Proof.Apart) return test.gap;
      test.limit = Math.max(limit, 0);
      return test.byHulls(a, b, HULL_TOLERANCE * a.radius) === Proof.Apart ? Number.POSITIVE_INFINITY : test.gap;
    }
    const whole = test.gap;
    let least = Number.POSITIVE_INFINITY;
    for (const child of children) {
      child.placeCenter();
      least = Math.min(
        least,
        this.hullGap(opensA ? child : a, opensA ? b : child, Math.max(Math.min(limit, least), 0)),
      );
      // A compound can be deeper in than any one of its children.
      if (least <= 0) return whole;
    }
    return least;
  }
}

/** The index of the first least value, or -1 when all are Infinity. */
export function lowest(values: readonly number[], count: number): number {
  let index = -1;
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < count; i++) {
    if (values[i] < least) {
      least = values[i];
      index = i;
    }
  }
  return index;
}
