// What is worked out once for a shape, in its model space: outer bounds that prove a pair free, and inner ones that
// prove a hit.

import { type Core, Kind } from '../../convex/core.ts';
import { hullCore } from '../../convex/hull-core.ts';
import { support } from '../../convex/support.ts';
import type { Collider, Shape } from '../../geometry/shape.ts';
import { closestPoint, convexHull, bounds as findBounds, type Mesh, mesh } from '../../index.ts';
import type { Hull } from '../../math/hull/hull.ts';
import { SupportField } from '../../math/hull/support-field.ts';
import { Vector } from '../../math/vector.ts';

/** Stands for an infinite side of a box, and keeps its arithmetic finite. */
const FAR = 1e100;
/** Of a shape's size: room for rounding, so that shapes which only just touch are never passed over. */
export const BOUNDS_SLACK = 1e-9;
/** A compound with more children is left to its own BVH. */
const MOST_CHILDREN = 64;
/** A larger mesh is seldom near convex, and its hull would be slow to build. */
const MOST_HULL_VERTICES = 50_000;
/** A mesh whose hull, shrunk to this share, lies inside it is near enough to convex for that to prove most hits. */
const LEAST_INNER_SCALE = 0.8;

/** Planes are scanned one by one. */
const MOST_PLANES = 5000;

const known = new WeakMap<Shape, ShapeBounds>();

export function boundsOf(shape: Shape): ShapeBounds {
  if (shape.type === 'deformableMesh') return new ShapeBounds(shape);
  const bounds = known.get(shape) ?? new ShapeBounds(shape);
  known.set(shape, bounds);
  return bounds;
}

export class ShapeBounds {
  /** A box that holds the shape once it is grown by `rounding`. For a cylinder, so does the cylinder inside the box. */
  readonly min = new Vector();
  readonly max = new Vector();
  readonly rounding: number;
  readonly isCylinder: boolean;
  /** Whether that rounded box or cylinder is the shape itself. */
  readonly isPrimitive: boolean;
  readonly isConvex: boolean;
  readonly isBounded: boolean;
  /** A sphere that holds the shape. */
  readonly center = new Vector();
  readonly radius: number;
  /** The children of a compound, if they are few enough to test one by one. */
  readonly children: readonly Collider[] = [];
  /** Of a point cloud; 0 for any other shape. */
  readonly pointCount: number;
  private fromCenter = Number.NaN;
  private outer: Core | null | undefined;
  private outerShape: Shape | null | undefined;
  private supports: Float64Array | null | undefined;
  private inner: Core | null | undefined;

  constructor(readonly shape: Shape) {
    const { core } = shape;
    const { min, max } = findBounds({ shape });
    const rounding = core?.radius ?? 0;
    this.min.copyList(min.map((low) => Math.max(Math.min(low + rounding, FAR), -FAR)));
    this.max.copyList(max.map((high) => Math.max(Math.min(high - rounding, FAR), -FAR)));
    this.rounding = rounding;
    this.isConvex = core !== null;
    this.isCylinder = core?.kind === Kind.Cylinder;
    this.isPrimitive = core !== null && (this.isCylinder || fillsItsBox(core));
    this.pointCount = shape.type === 'pointCloud' ? shape.points.length / 3 : 0;
    this.isBounded = [...min, ...max].every(Number.isFinite);
    if (shape.type === 'compound' && shape.children.length <= MOST_CHILDREN) {
      this.children = shape.children;
    }

    this.center.add(this.min, this.max).scale(this.center, 0.5);
    const corner = new Vector().subtract(this.max, this.center);
    if (this.isCylinder) corner.z = 0;
    const reach = shape.type === 'mesh' ? farthest(shape.vertices, this.center) : corner.length();
    this.radius = (1 + BOUNDS_SLACK) * (Math.min(reach, corner.length()) + rounding);
  }

  /** No less than the signed distance from `center` to the shape. */
  get centerDistance(): number {
    if (Number.isNaN(this.fromCenter)) {
      const { distance, error } = closestPoint({ shape: this.shape }, this.center.toTuple());
      this.fromCenter = distance + error + BOUNDS_SLACK * this.radius;
    }
    return this.fromCenter;
  }

  /** The convex hull, if the shape is convex or a mesh. Its support points are points of the shape. */
  get hull(): Core | null {
    if (this.outer === undefined) this.outer = this.hullShape?.core ?? null;
    return this.outer;
  }

  get hullShape(): Shape | null {
    const { shape } = this;
    if (this.outerShape === undefined)
      this.outerShape = shape.core ? shape : shape.type === 'mesh' ? hullOf(shape) : null;
    return this.outerShape;
  }

  /** A convex shape inside this one and nearly as large, if there is one. */
  get innerHull(): Core | null {
    if (this.inner === undefined) {
      const { hull } = this;
      this.inner = this.isConvex || hull === null ? hull : shrinkInto(this.shape as Mesh, hull);
    }
    return this.inner;
  }

  /** Of a mesh that is nearly convex: its hull's supporting plane along the normal of each triangle. */
  get planes(): Float64Array | null {
    if (this.supports === undefined) {
      const { shape, hull } = this;
      const fits = shape.type === 'mesh' && shape.indices.length <= 3 * MOST_PLANES && this.innerHull !== null;
      this.supports = fits ? trianglePlanes(shape, hull as Core) : null;
    }
    return this.supports;
  }
}

function fillsItsBox({ kind, extent }: Core): boolean {
  if (kind === Kind.Segment) return extent.toTuple().filter((length) => length !== 0).length <= 1;
  return kind === Kind.Point || kind === Kind.Box;
}

function farthest(points: Float64Array, from: Vector): number {
  const point = new Vector();
  let most = 0;
  for (let at = 0; at < points.length; at += 3)
    most = Math.max(most, point.load(points, at).subtract(point, from).length());
  return most;
}

/** A vertex that no triangle uses is no part of the mesh. */
function hullOf({ vertices, indices }: Mesh): Shape | null {
  if (vertices.length > 3 * MOST_HULL_VERTICES) return null;
  const isUsed = new Uint8Array(vertices.length / 3);
  for (const vertex of indices) isUsed[vertex] = 1;
  return convexHull({ points: vertices.filter((_, i) => isUsed[Math.floor(i / 3)] === 1) });
}

/** Four numbers for each triangle with an area: its unit normal, and its own height or the hull's along that. */
function trianglePlanes({ vertices, indices }: Mesh, hull?: Core): Float64Array {
  const [a, b, c, normal] = [new Vector(), new Vector(), new Vector(), new Vector()];
  const planes: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    a.load(vertices, 3 * indices[at]);
    b.load(vertices, 3 * indices[at + 1]);
    c.load(vertices, 3 * indices[at + 2]);
    if (!normal.cross(b.subtract(b, a), c.subtract(c, a)).normalize()) continue;
    if (hull) support(hull, normal, a);
    planes.push(normal.x, normal.y, normal.z, a.dot(normal));
  }
  return Float64Array.from(planes);
}

/** Shrinks the hull until it is behind the plane of every triangle. What is behind them all is inside a closed mesh. */
function shrinkInto(shape: Mesh, hull: Core): Core | null {
  const { vertices, indices, solid } = shape;
  if (!solid) return null;
  const [own, outer] = [trianglePlanes(shape), trianglePlanes(shape, hull)];
  const normal = new Vector();
  let scale = 1;
  for (let at = 0; at < own.length; at += 4) {
    const middle = normal.load(own, at).dot(hull.center);
    scale = Math.min(scale, (own[at + 3] - middle) / (outer[at + 3] - middle) - BOUNDS_SLACK);
  }
  // A mesh that is solid only because its caller said so may have holes.
  if (!(scale >= LEAST_INNER_SCALE) || !mesh({ vertices, indices }).solid) return null;
  const center = hull.center.toTuple();
  const shrunk = hull.vertices.map((x, i) => center[i % 3] + scale * (x - center[i % 3]));
  // The same vertex is farthest in any direction, so the two share a table. Only its boxes would not fit both.
  if (hull.field?.boxes.length !== 0) return convexHull({ points: shrunk }).core;
  return hullCore({ ...(hull.outline?.() as Hull), vertices: shrunk }, new SupportField(shrunk, hull.field));
}
