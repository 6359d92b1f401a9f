// The cast of a deforming mesh against itself. Triangles that are apart can first meet only vertex to face or edge to
// edge (Provot 1997), so those pairs of features are cast, each once, leaving out any with a vertex in common.

import { Stop } from '../../core/advancement.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { measureBounds } from '../../geometry/geometry.ts';
import type { CastQuery } from '../../geometry/shape.ts';
import { Vector } from '../../math/vector.ts';
import { ConvexCast } from '../../query/cast/convex-cast.ts';
import { MovingVertices, sweptBoxes } from './moving-vertices.ts';
import { coincide, findCrossings, nearPairs, seamOf } from './self-intersections.ts';

/** A step is looked at in spans of time, so that no triangle's box sweeps far past its neighbours'. */
const MOST_SPANS = 64;

/** Answers a query about one mesh on both sides, if they move alike. Returns whether they do. */
export function castAgainstItself(query: CastQuery): boolean {
  const { a, b, offset, velocity } = query.motion;
  const [ofA, ofB] = [a.deformation, b.deformation];
  if (!(ofA instanceof MovingVertices && ofB instanceof MovingVertices)) return false;
  const isAlike =
    offset.length() + velocity.length() === 0 &&
    JSON.stringify([a.start, a.spin]) === JSON.stringify([b.start, b.spin]) &&
    ofA.end.every((coordinate, i) => coordinate === ofB.end[i]);
  if (isAlike) new SelfCast(query, ofA, ofB).run();
  return isAlike;
}

class SelfCast {
  private readonly cast: ConvexCast;
  private readonly seam: number;
  private readonly reach: number;
  /** The span of time in hand starts at `from`. These are the vertices at its two ends, less their mean motion. */
  private from = 0;
  private start!: Float64Array;
  private end!: Float64Array;
  private readonly axis = new Vector();
  private readonly point = new Vector();

  constructor(
    private readonly query: CastQuery,
    private readonly a: MovingVertices,
    private readonly b: MovingVertices,
  ) {
    this.cast = new ConvexCast(query.motion);
    this.cast.margin = query.maxDistance;
    this.cast.ignoreSeparating = query.ignoreSeparating;
    this.seam = seamOf(a.parts.tree);
    const farthest = a.end.reduce((most, x) => Math.max(most, Math.abs(x)), measureBounds(a.parts.tree.bounds)[1]);
    this.reach = query.maxDistance + 2 * ROUND_OFF * farthest;
  }

  run(): void {
    const { query, cast, axis: mean, point } = this;
    const { parts, velocities } = this.a;
    const { vertices, indices } = parts;
    const { length } = velocities;
    for (let at = 0; at < length; at += 3) mean.addScaled(mean, point.load(velocities, at), 3 / length);
    const drift = mean.toTuple();
    const own = velocities.map((speed, i) => speed - drift[i % 3]);
    const fastest = own.reduce((most, speed) => Math.max(most, Math.abs(speed)), 0);
    // About one span for each four triangles that the fastest vertex passes.
    const passed = (fastest * Math.sqrt(length / 3)) / (8 * measureBounds(parts.tree.bounds)[0]);
    const spans = Math.min(Math.ceil(passed) || 1, MOST_SPANS);
    // For each vertex, the one corner that stands for it.
    const owners = new Uint32Array(length / 3);
    for (const [corner, vertex] of indices.entries()) owners[vertex] = corner;

    cast.end = 1;
    if (!query.ignoreSeparating) for (const [a, b] of findCrossings(parts)) this.castFeatures(a, 0, 3, b, 0, 3);
    this.end = vertices;
    for (let span = 0; span < spans && query.time > 1; span++) {
      this.from = span / spans;
      cast.end = (span + 1) / spans;
      this.start = this.end;
      this.end = vertices.map((coordinate, i) => coordinate + cast.end * own[i]);
      const near = nearPairs(sweptBoxes(this.start, this.end, indices), this.reach);
      for (let at = 0; at < near.length; at += 2) this.castTriangles(near[at], near[at + 1], owners);
    }
  }

  private castTriangles(a: number, b: number, owners: Uint32Array): void {
    const { indices, topology } = this.a.parts;
    for (let i = 0; i < 3; i++) {
      if (owners[indices[3 * a + i]] === 3 * a + i) this.tryFeatures(a, i, 1, b, 0, 3);
      if (owners[indices[3 * b + i]] === 3 * b + i) this.tryFeatures(a, 0, 3, b, i, 1);
      for (let j = 0; j < 3 && topology.twins[3 * a + i] < 3 * a + i; j++) {
        if (topology.twins[3 * b + j] < 3 * b + j) this.tryFeatures(a, i, 2, b, j, 2);
      }
    }
  }

  /** A feature is a triangle, and `count` of its corners from `first` on. */
  private tryFeatures(a: number, firstA: number, countA: number, b: number, firstB: number, countB: number): void {
    const { axis, point, seam, start, end } = this;
    const { vertices, indices } = this.a.parts;
    axis.set(0, 0, 0);
    for (let i = 0; i < countA; i++) {
      for (let j = 0; j < countB; j++) {
        const u = indices[3 * a + ((firstA + i) % 3)];
        const v = indices[3 * b + ((firstB + j) % 3)];
        if (coincide(vertices, u, v, seam) && coincide(this.a.end, u, v, seam)) return;
        axis.subtract(axis.add(axis, point.load(start, 3 * v)), point.load(start, 3 * u));
      }
    }
    // Most pairs stay on their own sides of a plane across the line between their middles.
    let gap = Number.POSITIVE_INFINITY;
    for (let k = 0; k < 2 * countA * countB; k++) {
      const points = k & 1 ? end : start;
      const u = indices[3 * a + ((firstA + ((k >> 1) % countA)) % 3)];
      const v = indices[3 * b + ((firstB + (((k >> 1) / countA) | 0)) % 3)];
      gap = Math.min(gap, point.load(points, 3 * v).dot(axis) - point.load(points, 3 * u).dot(axis));
    }
    if (gap <= this.reach * axis.length()) this.castFeatures(a, firstA, countA, b, firstB, countB);
  }

  private castFeatures(a: number, firstA: number, countA: number, b: number, firstB: number, countB: number): void {
    const { cast, query } = this;
    cast.pair.a = this.a.select(a, firstA, countA);
    cast.pair.b = this.b.select(b, firstB, countB);
    cast.time = this.from;
    cast.approach.set(0, 0, 0);
    const stop = cast.run();
    // Of the contacts at the start, the deepest is the answer.
    const isFirst = cast.time < query.time || (cast.time === 0 && cast.pair.distance < query.result.distance);
    if (stop < Stop.Contact || !isFirst) return;
    cast.report(query, stop);
    cast.end = cast.time;
    query.result.triangleA = a;
    query.result.triangleB = b;
  }
}
