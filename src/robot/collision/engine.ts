// The library's own queries, asked with transforms that are ready and need no checking.
import { QueryResult } from '../../convex/result.ts';
import type { Separation } from '../../core/types.ts';
import type { Shape } from '../../geometry/shape.ts';
import { treeOf } from '../../geometry/sub-shapes.ts';
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import { type Query, queries } from '../../query/pair-query.ts';
import { createSeparation, writeWitness } from '../../query/results.ts';

export function shapesTouch(a: Shape, placeA: Transform, b: Shape, placeB: Transform, margin: number): boolean {
  return prepare(a, placeA, b, placeB, margin).intersects();
}

/** Null beyond `limit`. A negative one is a depth to beat, and minus Infinity asks for any contact, unmeasured. */
export function measureShapes(
  a: Shape,
  placeA: Transform,
  b: Shape,
  placeB: Transform,
  limit: number,
  tolerance = -1,
): Separation | null {
  const query = prepare(a, placeA, b, placeB, a.core && b.core ? Math.max(limit, 0) : limit);
  query.tolerance = tolerance;
  if (!query.distance()) return null;
  const found = createSeparation();
  found.distance = query.result.distance + 0;
  found.error = query.result.error;
  found.local = query.result.local;
  writeWitness(query.result, found);
  return found;
}

/** As `closestPoint`, in the model space of a mesh or a convex shape, but it also names the triangle. */
export function findClosestPoint(shape: Shape, point: Vector, out: QueryResult): QueryResult {
  const [{ geometry, transform, radius }] = treeOf(shape).list();
  geometry.closestPoint(transform.inverseTransformPoint(point, new Vector()), Number.POSITIVE_INFINITY, out);
  out.distance -= radius;
  out.triangleA = geometry.triangleNumber(out.triangleA);
  transform.transformPoint(out.pointA.addScaled(out.pointA, out.normal, radius), out.pointA);
  transform.rotate(out.normal, out.normal);
  return out;
}

const nearest = new QueryResult();

/** Whether a mesh may be within some distance of a point in its model space. It writes over the point. */
export function isNearPoint(shape: Shape, point: Vector, maxDistance: number): boolean {
  const { geometry, transform, radius } = treeOf(shape).list()[0];
  return geometry.closestPoint(transform.inverseTransformPoint(point, point), maxDistance + radius, nearest);
}

function prepare(a: Shape, placeA: Transform, b: Shape, placeB: Transform, limit: number): Query {
  const query = queries.get().resetOptions();
  query.a.shape = a;
  query.b.shape = b;
  query.a.transform.copy(placeA);
  query.b.transform.copy(placeB);
  query.maxDistance = Math.max(limit, 0);
  query.minDepth = Math.max(-limit, 0);
  return query;
}
