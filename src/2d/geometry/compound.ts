import { buildTree } from '../../bvh/build.ts';
import type { BoxTree } from '../../bvh/tree.ts';
import { Scratch } from '../../core/context.ts';
import { OsculateError } from '../../core/errors.ts';
import { Traversal, traverseRay } from '../bvh/traversal.ts';
import type { Core } from '../convex/core.ts';
import { checkExtent, coreBounds } from '../convex/extent.ts';
import { hullCore } from '../convex/hull-core.ts';
import { afterRotation, type Matrix, mapPoints, mappedCore, roundedCore } from '../convex/modifiers.ts';
import { QueryResult, RayQuery } from '../convex/result.ts';
import { closestOnCore } from '../convex/solvers/point.ts';
import { rayCore } from '../convex/solvers/rays.ts';
import { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { coveredDepthError, Geometry, GeometryKind, type Slot, SubShape } from './geometry.ts';

/** Nesting multiplies: twenty compounds, each holding the one before twice, have this many sub-shapes. */
const MOST_SUB_SHAPES = 2 ** 20;

export function createSubShape(of: Core | Geometry, part: number, transform = new Transform()): SubShape {
  const subShape = new SubShape();
  if (of instanceof Geometry) subShape.geometry = of;
  else subShape.core = checkExtent(of, 'child');
  subShape.part = part;
  subShape.transform.copy(transform);
  return subShape;
}

/** A union. Nested compounds are flattened, so that its sub-shapes are never compounds. */
export class CompoundGeometry extends Geometry {
  readonly kind = GeometryKind.Compound;
  /** Half-spaces come last. */
  readonly subShapes: SubShape[];
  readonly bvh: BoxTree;
  readonly halfSpaceCount: number;
  override readonly halfSpaceReach: number;
  readonly convexHull: Core | null;

  constructor(children: SubShape[]) {
    super();
    const all = flatten(children);
    const bounded = all.filter(({ convexHull }) => convexHull !== null);
    this.subShapes = bounded.concat(all.filter(({ convexHull }) => convexHull === null));
    this.halfSpaceCount = all.length - bounded.length;
    this.halfSpaceReach = this.subShapes
      .slice(bounded.length)
      .reduce(
        (most, { geometry, transform }) =>
          Math.max(most, transform.origin.length() + (geometry as Geometry).halfSpaceReach),
        0,
      );
    const boxes = new Float64Array(4 * bounded.length);
    const [min, max] = [new Vector(), new Vector()];
    for (const [i, subShape] of bounded.entries()) {
      findBounds(subShape, subShape.transform, min, max);
      boxes.set([min.x, min.y, max.x, max.y], 4 * i);
    }
    this.bvh = buildTree(boxes, 2);
    const [left, bottom, right, top] = this.bvh.bounds;
    const corners = Float64Array.of(left, bottom, right, bottom, right, top, left, top);
    this.convexHull = this.halfSpaceCount === 0 ? hullCore(corners, 0) : null;
  }

  placeSubShape(leaf: number, { subShape }: Slot): void {
    const { geometry, core, transform, part } = this.subShapes[leaf];
    subShape.geometry = geometry;
    subShape.core = core;
    subShape.part = part;
    subShape.transform.setProduct(subShape.transform, transform);
  }

  raycast(ray: RayQuery): boolean {
    let hit = traverseRay(this.bvh, ray, this, raySubShape);
    for (let i = this.bvh.order.length; i < this.subShapes.length; i++) hit = raySubShape(this, i, ray) || hit;
    return hit;
  }

  closestPoint(point: Vector, result: QueryResult): void {
    scratch.get().nearest.find(this, point, result);
  }

  bounds(transform: Transform, min: Vector, max: Vector): void {
    const { placed, low, high } = scratch.get();
    max.negate(min.set(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY));
    for (const subShape of this.subShapes) {
      findBounds(subShape, placed.setProduct(transform, subShape.transform), low, high);
      min.set(Math.min(min.x, low.x), Math.min(min.y, low.y));
      max.set(Math.max(max.x, high.x), Math.max(max.y, high.y));
    }
  }

  mapped(outer: Matrix): Geometry {
    return new CompoundGeometry(
      this.subShapes.map(({ core, geometry, transform, part }) => {
        const matrix = afterRotation(outer, transform);
        const mapped = createSubShape(geometry?.mapped(matrix) ?? mappedCore(core as Core, matrix), part);
        mapped.transform.origin.load(mapPoints(Float64Array.from(transform.origin.toTuple()), outer));
        return mapped;
      }),
    );
  }

  rounded(radius: number): Geometry {
    return new CompoundGeometry(
      this.subShapes.map(({ core, geometry, transform, part }) =>
        createSubShape(geometry?.rounded(radius) ?? roundedCore(core as Core, radius), part, transform),
      ),
    );
  }
}

function flatten(children: SubShape[]): SubShape[] {
  const count = children.reduce(
    (sum, { geometry }) => sum + (geometry instanceof CompoundGeometry ? geometry.subShapes.length : 1),
    0,
  );
  if (count > MOST_SUB_SHAPES) {
    const message = `A compound holds at most ${MOST_SUB_SHAPES} shapes, nested ones included, but got ${count}.`;
    throw new OsculateError('LIMIT_EXCEEDED', `${message} Put them in a World.`);
  }
  return children.flatMap((child) => {
    if (!(child.geometry instanceof CompoundGeometry)) return child;
    return child.geometry.subShapes.map((inner) => {
      const placed = new SubShape().copy(inner);
      placed.part = child.part;
      placed.transform.setProduct(child.transform, inner.transform);
      return placed;
    });
  });
}

function findBounds({ core, geometry }: SubShape, transform: Transform, min: Vector, max: Vector): void {
  if (geometry !== null) geometry.bounds(transform, min, max);
  else coreBounds(core as Core, transform, min, max);
}

function raySubShape({ subShapes }: CompoundGeometry, leaf: number, ray: RayQuery): boolean {
  const { core, geometry, transform, part } = subShapes[leaf];
  const { local } = scratch.get();
  transform.inverseTransformPoint(ray.origin, local.origin);
  transform.unrotate(ray.direction, local.direction);
  local.maxDistance = ray.maxDistance;
  local.edge = -1;
  if (!(geometry?.raycast(local) ?? rayCore(core as Core, local))) return false;
  ray.maxDistance = local.maxDistance;
  transform.rotate(local.normal, ray.normal);
  ray.part = part;
  ray.edge = local.edge;
  return true;
}

/** The least signed distance from a point to any sub-shape: inside, that of the deepest. */
class NearestSubShape extends Traversal {
  private subShapes: SubShape[] = [];
  private best = new QueryResult();
  private readonly found = new QueryResult();
  private readonly local = new Vector();

  find(compound: CompoundGeometry, point: Vector, result: QueryResult): void {
    const { subShapes, bvh } = compound;
    this.subShapes = subShapes;
    this.best = result;
    this.cutoff = result.distance = Number.POSITIVE_INFINITY;
    result.error = 0;
    result.pointA.copy(point);
    result.normal.set(0, 0);
    this.max.copy(this.min.copy(point));
    this.traverse(bvh);
    for (let i = bvh.order.length; i < subShapes.length; i++) this.visit(i);
    if (result.distance >= 0 || subShapes.length === 1) return;
    result.error = Math.max(result.error, coveredDepthError(compound, point, result.distance, this.found));
  }

  protected visit(leaf: number): void {
    const { core, geometry, transform } = this.subShapes[leaf];
    const { best, found } = this;
    transform.inverseTransformPoint(this.min, this.local);
    if (geometry !== null) geometry.closestPoint(this.local, found);
    else closestOnCore(core as Core, this.local, found);
    if (found.distance >= best.distance) return;
    best.distance = found.distance;
    best.error = Math.max(found.error, best.error);
    transform.transformPoint(found.pointA, best.pointA);
    transform.rotate(found.normal, best.normal);
    this.cutoff = Math.max(0, found.distance);
  }
}

const scratch = /* @__PURE__ */ new Scratch(() => ({
  placed: new Transform(),
  low: new Vector(),
  high: new Vector(),
  local: new RayQuery(),
  nearest: new NearestSubShape(),
}));
