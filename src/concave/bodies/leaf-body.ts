import { Scratch } from '../../base/scratch.ts';
import type { Vector } from '../../math/vector.ts';
import { Core, Kind } from '../../shapes/core.ts';
import type { Finding, RayQuery } from '../../shapes/engine.ts';
import { roundedSupport } from '../../shapes/support.ts';
import { measure } from '../../solvers/convex.ts';
import { ConvexPair } from '../../solvers/pair.ts';
import { raycastCore } from '../../solvers/ray.ts';
import { Descent } from '../walk/descent.ts';
import { Body, hitAtOrigin } from './body.ts';
import { growCore, Leaf } from './leaf.ts';

/** Heights that differ by less than this part of the coordinates are the same. */
const LEVEL = 256 * Number.EPSILON;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  descent: new Descent(),
  spare: new Leaf(),
  grown: new Core(Kind.Point),
  origin: new Core(Kind.Point),
  pair: new ConvexPair(),
}));

/** A body with convex leaves. Given its `hierarchy`, `leaf` and `contains`, the other queries follow. */
export abstract class LeafBody extends Body {
  abstract override leaf(leaf: number, spare: Leaf): Core;

  probe(point: Vector, limit: number, out: Finding): boolean {
    const buried = this.encloses && this.contains(point);
    const { descent, spare, origin, pair } = scratch.get();
    pair.b = origin;
    pair.frame.origin.copy(point);
    descent.limit = buried ? Number.POSITIVE_INFINITY : limit;
    descent.nearPoint(this.hierarchy, point);
    out.distance = Number.POSITIVE_INFINITY;
    let least = Number.POSITIVE_INFINITY;
    while (descent.next()) {
      pair.a = this.leaf(descent.leaf, spare);
      pair.limit = descent.limit;
      if (!measure(pair)) continue;
      least = Math.min(least, pair.distance - pair.error);
      if (pair.distance >= out.distance) continue;
      out.distance = pair.distance;
      out.error = pair.error;
      out.normal.copy(pair.normal);
      out.pointA.copy(pair.pointA);
      out.triangleA = descent.leaf;
      descent.limit = Math.max(pair.distance, 0);
    }
    if (out.distance === Number.POSITIVE_INFINITY) return false;
    out.error = Math.max(out.error, out.distance - least);
    if (buried && out.distance > 0) {
      out.distance = -out.distance;
      out.normal.negate(out.normal);
    }
    return true;
  }

  raycast(ray: RayQuery, radius: number): boolean {
    if (this.encloses && this.contains(ray.origin)) return hitAtOrigin(ray);
    const { descent, spare, grown } = scratch.get();
    const { maxDistance, finding } = ray;
    descent.limit = maxDistance;
    descent.radius = radius;
    descent.alongRay(this.hierarchy, ray.origin, ray.direction);
    let hit = -1;
    while (descent.next()) {
      if (!raycastCore(growCore(this.leaf(descent.leaf, spare), radius, grown), ray)) continue;
      hit = descent.leaf;
      descent.limit = ray.maxDistance = finding.distance;
    }
    ray.maxDistance = maxDistance;
    if (hit >= 0) finding.triangleA = hit;
    return hit >= 0;
  }

  lowest(up: Vector, out: Finding): void {
    const { descent, spare, pair } = scratch.get();
    const { normal: down, pointA: point } = pair;
    descent.limit = Number.POSITIVE_INFINITY;
    descent.fromBelow(this.hierarchy, up);
    out.distance = Number.POSITIVE_INFINITY;
    out.error = 0;
    while (descent.next()) {
      roundedSupport(this.leaf(descent.leaf, spare), down.negate(up), point);
      const height = point.dot(up);
      if (height >= out.distance) continue;
      out.distance = height;
      out.pointA.copy(point);
      out.triangleA = descent.leaf;
      // Boxes are padded for rounding. Without this, every leaf of a level underside would be visited.
      descent.limit = height - LEVEL * this.reach;
    }
  }
}
