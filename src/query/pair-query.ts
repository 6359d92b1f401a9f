// What the queries about two colliders share: reading them, and choosing between the convex solvers and an engine.

import { type Method, QueryResult } from '../convex/result.ts';
import { Cache } from '../convex/solvers/cache.ts';
import { measure, touches } from '../convex/solvers/convex.ts';
import { ConvexPair } from '../convex/solvers/pair.ts';
import { readChoice } from '../core/checks.ts';
import { Scratch } from '../core/context.ts';
import { OsculateError, refuse } from '../core/errors.ts';
import { createPlaced, readCollider } from '../geometry/collider.ts';
import type { Collider, Engine, PairQuery, Shape } from '../geometry/shape.ts';

export class Query implements PairQuery {
  readonly a = createPlaced();
  readonly b = createPlaced();
  maxDistance = Number.POSITIVE_INFINITY;
  minDepth = 0;
  depthLimit = Number.POSITIVE_INFINITY;
  tolerance = -1;
  method: Method | null = null;
  cache: Cache | null = null;
  readonly result = new QueryResult();
  readonly pair = new ConvexPair();

  /** Reads the colliders, and puts every option back to its default. */
  read(a: Collider, b: Collider): this {
    readCollider(a, 'a', this.a);
    readCollider(b, 'b', this.b);
    return this.resetOptions();
  }

  resetOptions(): this {
    this.maxDistance = 0;
    this.minDepth = 0;
    this.depthLimit = Number.POSITIVE_INFINITY;
    this.tolerance = -1;
    this.method = null;
    this.cache = null;
    return this;
  }

  readMethod(method: unknown, choices: readonly Method[]): void {
    this.method = readChoice(method, 'method', choices);
    if (method !== 'sat') return;
    requirePolytope(this.a.shape, 'a');
    requirePolytope(this.b.shape, 'b');
  }

  readCache(cache: unknown): void {
    if (!(cache instanceof Cache))
      refuse('INVALID_ARGUMENT', 'cache', "an object made by this entry's createCache()", cache);
    this.cache = cache;
  }

  intersects(): boolean {
    return this.placeConvexPair() ? touches(this.pair) : this.engine.intersects(this);
  }

  /** Fills `result`, or returns false beyond `maxDistance`. */
  distance(): boolean {
    return this.placeConvexPair() ? this.measureConvexPair() : this.engine.distance(this);
  }

  /** For a pair that is not convex. */
  get engine(): Engine {
    return (this.a.shape.engine ?? this.b.shape.engine) as Engine;
  }

  /** Sets up `pair`, if both shapes are convex. */
  placeConvexPair(): boolean {
    const { a, b, pair } = this;
    const coreA = a.shape.core;
    const coreB = b.shape.core;
    if (coreA === null || coreB === null) return false;
    pair.a = coreA;
    pair.b = coreB;
    pair.transform.setRelative(a.transform, b.transform);
    pair.maxDistance = this.maxDistance;
    pair.tolerance = this.tolerance;
    pair.method = this.method;
    pair.cache = this.cache;
    return true;
  }

  private measureConvexPair(): boolean {
    const { pair, result } = this;
    if (!measure(pair)) return false;
    const { distance } = pair;
    const { normal, pointA, pointB } = result;
    const { xx, xy, xz, yx, yy, yz, zx, zy, zz, origin } = this.a.transform;
    result.distance = distance;
    result.error = pair.error;
    result.local = false;
    // Spelled out, with the rotation read once: this is a fifth of the quickest queries.
    let { x, y, z } = pair.normal;
    const normalX = xx * x + xy * y + xz * z;
    const normalY = yx * x + yy * y + yz * z;
    const normalZ = zx * x + zy * y + zz * z;
    ({ x, y, z } = pair.pointA);
    const fromX = xx * x + xy * y + xz * z;
    const fromY = yx * x + yy * y + yz * z;
    const fromZ = zx * x + zy * y + zz * z;
    ({ x, y, z } = origin);
    normal.x = normalX;
    normal.y = normalY;
    normal.z = normalZ;
    pointA.x = x + fromX;
    pointA.y = y + fromY;
    pointA.z = z + fromZ;
    pointB.x = x + (fromX + distance * normalX);
    pointB.y = y + (fromY + distance * normalY);
    pointB.z = z + (fromZ + distance * normalZ);
    result.partA = result.partB = result.triangleA = result.triangleB = -1;
    return true;
  }
}

export const queries = /* @__PURE__ */ new Scratch(() => new Query());

/** An engine judges its own leaves. */
function requirePolytope({ core, type }: Shape, name: string): void {
  if (core === null || core.outline !== null) return;
  throw new OsculateError(
    'UNSUPPORTED',
    `Method 'sat' takes only boxes and hulls, but ${name} is a ${type}. Leave method out, or choose another.`,
  );
}

export function checkOptions(options: unknown): void {
  if (typeof options === 'object' && options !== null && !Array.isArray(options)) return;
  refuse('INVALID_ARGUMENT', 'options', 'an object, or left out', options);
}
