// The queries about one shape, from the answers of its sub-shapes.
import { Traversal } from '../../bvh/traversal.ts';
import { type QueryResult, RayQuery } from '../../convex/result.ts';
import { support } from '../../convex/support.ts';
import { Scratch } from '../../core/context.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { countOf, createSpareSubShape, type SubShape, type SubShapeTree } from '../../geometry/sub-shapes.ts';
import type { Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';

/** The sizes of a unit vector's components sum to no more than this when it is an axis after a rounded quarter turn. */
const ALONG_AXIS = 1 + 4 * Number.EPSILON;

/** Steps through the sub-shapes that a traversal of their BVH leads to, and then through the half-spaces. */
class SubShapeTraversal {
  /** Set its cutoff before starting. */
  readonly traversal = new Traversal();
  /** Of the last sub-shape. Half-spaces count on from the others. */
  index = 0;
  private tree!: SubShapeTree;
  private readonly spare = createSpareSubShape();
  private traversing = false;
  private rest = 0;

  /** Returns whether there is a BVH worth traversing. The caller then starts `traversal` on it. */
  start(tree: SubShapeTree): boolean {
    this.tree = tree;
    this.traversing = tree.count > 1;
    this.rest = this.traversing ? tree.count : 0;
    return this.traversing;
  }

  next(): SubShape | null {
    const { tree, traversal } = this;
    const index = this.traversing && traversal.next() ? traversal.leaf : this.rest++;
    this.index = index;
    if (index < tree.count) return tree.at(index, this.spare);
    return index < countOf(tree) ? tree.halfSpaces[index - tree.count] : null;
  }
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  subShapes: new SubShapeTraversal(),
  local: new RayQuery(),
  up: new Vector(),
  sides: new Float64Array(6),
}));

export function findRayHit(tree: SubShapeTree, ray: RayQuery): boolean {
  const { subShapes, local } = scratch.get();
  const { traversal } = subShapes;
  const { result } = ray;
  const found = local.result;
  let hit = false;
  traversal.cutoff = ray.maxDistance;
  if (subShapes.start(tree)) traversal.alongRay(tree.bvh, ray.origin, ray.direction);
  for (let subShape = subShapes.next(); subShape; subShape = subShapes.next()) {
    const { geometry, transform } = subShape;
    transform.inverseTransformPoint(ray.origin, local.origin);
    transform.unrotate(ray.direction, local.direction);
    local.maxDistance = traversal.cutoff;
    if (!geometry.raycast(local, subShape.radius)) continue;
    hit = true;
    traversal.cutoff = result.distance = found.distance;
    transform.rotate(found.normal, result.normal);
    result.partA = subShape.partOf(found.triangleA);
    result.triangleA = geometry.triangleNumber(found.triangleA);
  }
  return hit;
}

export function findClosestPoint(tree: SubShapeTree, point: Vector, out: QueryResult, tolerance = -1): void {
  const { subShapes, local } = scratch.get();
  const { traversal } = subShapes;
  const { origin, result: found } = local;
  // What is left for a shape with nothing in it.
  out.distance = traversal.cutoff = Number.POSITIVE_INFINITY;
  out.error = 0;
  out.pointA.copy(out.normal.set(0, 0, 0));
  let nearest = -1;
  if (subShapes.start(tree)) traversal.nearPoint(tree.bvh, point);
  for (let subShape = subShapes.next(); subShape; subShape = subShapes.next()) {
    const { geometry, transform, radius } = subShape;
    transform.inverseTransformPoint(point, origin);
    if (!geometry.closestPoint(origin, traversal.cutoff + radius, found, tolerance)) continue;
    if (found.distance - radius >= out.distance) continue;
    nearest = subShapes.index;
    out.distance = found.distance - radius;
    out.error = Math.max(out.error, found.error + geometry.deflection);
    transform.rotate(found.normal, out.normal);
    transform.transformPoint(origin.addScaled(found.pointA, found.normal, radius), out.pointA);
    traversal.cutoff = Math.max(out.distance, 0);
  }
  // The way out of one child is the way out of them all, unless it ends in another.
  if (!(out.distance < 0 && liesInOther(tree, out.pointA, nearest))) return;
  // The way out is then no longer than the way past them all.
  const past = -lowestHeight(tree, new Vector().negate(out.normal)) - point.dot(out.normal);
  out.error = Math.max(out.error, past + out.distance);
}

function liesInOther(tree: SubShapeTree, point: Vector, own: number): boolean {
  const { subShapes, local } = scratch.get();
  const { origin, result: found } = local;
  const roundOff = ROUND_OFF * point.length();
  subShapes.traversal.cutoff = roundOff;
  if (subShapes.start(tree)) subShapes.traversal.nearPoint(tree.bvh, point);
  for (let subShape = subShapes.next(); subShape; subShape = subShapes.next()) {
    if (subShapes.index === own) continue;
    const { geometry, transform, radius } = subShape;
    const within = radius + roundOff + geometry.roundOff;
    if (
      geometry.closestPoint(transform.inverseTransformPoint(point, origin), within, found) &&
      found.distance <= within
    )
      return true;
  }
  return false;
}

export function findBounds(tree: SubShapeTree, transform: Transform, min: Vector, max: Vector): void {
  const { up, sides } = scratch.get();
  for (let i = 0; i < 6; i++) {
    const sign = i < 3 ? 1 : -1;
    up.set(i % 3 === 0 ? sign : 0, i % 3 === 1 ? sign : 0, i % 3 === 2 ? sign : 0);
    sides[i] = sign * lowestHeight(tree, transform.unrotate(up, up));
  }
  min.add(min.load(sides, 0), transform.origin);
  max.add(max.load(sides, 3), transform.origin);
}

/** A height along the unit vector `up` that no point of a shape is below. */
export function lowestHeight(tree: SubShapeTree, up: Vector): number {
  const { subShapes, local } = scratch.get();
  const { traversal } = subShapes;
  const { direction, result: found } = local;
  traversal.cutoff = Number.POSITIVE_INFINITY;
  if (subShapes.start(tree)) traversal.fromBelow(tree.bvh, up);
  for (let subShape = subShapes.next(); subShape; subShape = subShapes.next()) {
    const { geometry, transform, radius } = subShape;
    if (geometry.isUnboundedBelow(transform.unrotate(up, direction))) return Number.NEGATIVE_INFINITY;
    traversal.cutoff = Math.min(
      traversal.cutoff,
      floorOf(geometry, direction, found) - radius + up.dot(transform.origin),
    );
  }
  return traversal.cutoff;
}

/** The same for one geometry, by the quickest means that it has. */
function floorOf(geometry: Geometry, up: Vector, spare: QueryResult): number {
  const { bounds, convexHull } = geometry;
  const { x, y, z } = up;
  if (bounds !== null && Math.abs(x) + Math.abs(y) + Math.abs(z) <= ALONG_AXIS) {
    return x * bounds[x < 0 ? 3 : 0] + y * bounds[y < 0 ? 4 : 1] + z * bounds[z < 0 ? 5 : 2];
  }
  if (convexHull === null) {
    geometry.lowestPoint(up, spare);
    return spare.distance - spare.error;
  }
  support(convexHull(), spare.normal.negate(up), spare.pointA);
  return spare.pointA.dot(up);
}
