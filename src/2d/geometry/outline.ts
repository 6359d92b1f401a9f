import type { BoxTree } from '../../bvh/tree.ts';
import { Scratch } from '../../core/context.ts';
import { traverseRay } from '../bvh/traversal.ts';
import { type Core, polygonCore } from '../convex/core.ts';
import { checkExtent, coreBounds } from '../convex/extent.ts';
import { hullCore } from '../convex/hull-core.ts';
import { evenStretch, type Matrix, mapPoints, mappedCore } from '../convex/modifiers.ts';
import { QueryResult, type RayQuery } from '../convex/result.ts';
import { hitAtOnce, rayCapsule } from '../convex/solvers/rays.ts';
import type { Transform } from '../math/transform.ts';
import { Vector } from '../math/vector.ts';
import { CompoundGeometry, createSubShape } from './compound.ts';
import { type Chain, Edges, reversed } from './edges.ts';
import { coveredDepthError, Geometry, GeometryKind, type Slot, type SubShape } from './geometry.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  from: new Vector(),
  to: new Vector(),
  ends: new Float64Array(4),
  result: new QueryResult(),
  onHull: new QueryResult(),
}));

/** Which sides of an outline's edges collide. */
export const enum Sides {
  Both,
  Front,
  /** The front, and all that the edges enclose. */
  Solid,
}

/** A polygon or a polyline, grown by `growth`. Its leaves are its edges. */
export class Outline extends Geometry {
  readonly kind: GeometryKind;
  readonly edges: Edges;
  readonly bvh: BoxTree;
  readonly halfSpaceCount = 0;
  /** The outline's convex hull. */
  readonly convexHull: Core;

  constructor(
    chains: Chain[],
    readonly sides: Sides,
    readonly growth: number,
  ) {
    super();
    this.kind = sides === Sides.Solid ? GeometryKind.Polygon : GeometryKind.Polyline;
    this.convexHull = checkExtent(hullCore(chains[0].points, growth), sides === Sides.Solid ? 'polygon' : 'polyline');
    this.edges = new Edges(chains, growth);
    this.bvh = this.edges.bvh;
  }

  placeSubShape(edge: number, { subShape, core }: Slot): void {
    const { points, next } = this.edges;
    const { ends } = scratch.get();
    ends[0] = points[2 * edge];
    ends[1] = points[2 * edge + 1];
    ends[2] = points[2 * next[edge]];
    ends[3] = points[2 * next[edge] + 1];
    subShape.core = core.setPolygon(ends, 2, this.growth);
    subShape.edge = edge;
    subShape.edgeNumber = this.edges.numbers[edge];
  }

  /** Whether the point, in model space, is behind the edge's line by more than `slack`. */
  isBehind(edge: number, point: Vector, slack = 0): boolean {
    const { from, to } = scratch.get();
    return from.load(this.edges.points, edge).subtract(point, from).dot(this.edges.normal(edge, to)) < -slack;
  }

  raycast(ray: RayQuery): boolean {
    if (this.sides === Sides.Solid && this.edges.encloses(ray.origin)) return hitAtOnce(ray);
    if (this.growth > 0) {
      const { result } = scratch.get();
      this.closestPoint(ray.origin, result);
      if (result.distance <= 0) return hitAtOnce(ray);
    }
    return traverseRay(this.bvh, ray, this, rayEdge);
  }

  closestPoint(point: Vector, result: QueryResult): void {
    this.closestOnEdges(point, result);
    result.distance -= this.growth;
    result.pointA.addScaled(result.pointA, result.normal, this.growth);
    // Inside a grown outline, the place so found may be covered by the growth of another edge.
    const isCovered = this.growth > 0 && result.distance < 0;
    result.error = isCovered ? coveredDepthError(this, point, result.distance, scratch.get().onHull) : 0;
  }

  /** As `closestPoint`, without the growth. Sets `edgeA` to the edge's own index. */
  closestOnEdges(point: Vector, result: QueryResult): void {
    const { edges } = this;
    const { normal, pointA } = result;
    const edge = edges.nearest(point);
    const isBetweenEnds = edges.foot(edge, point, pointA);
    const distance = normal.subtract(point, pointA).length();
    const sign = this.sides === Sides.Solid && edges.encloses(point) ? -1 : 1;
    if (!isBetweenEnds && distance > 0) normal.aim(sign * normal.x, sign * normal.y);
    else if (this.sides !== Sides.Solid && this.isBehind(edge, point)) normal.negate(edges.normal(edge, normal));
    else edges.normal(edge, normal);
    result.distance = sign * distance;
    result.edgeA = edge;
  }

  bounds(transform: Transform, min: Vector, max: Vector): void {
    coreBounds(this.convexHull, transform, min, max);
  }

  mapped(matrix: Matrix): Geometry {
    const stretch = evenStretch(matrix);
    const mirrors = matrix[0] * matrix[3] < matrix[1] * matrix[2];
    const chains = this.edges.chains
      .map((chain) => ({ ...chain, points: mapPoints(chain.points, matrix) }))
      .map((chain) => (mirrors ? reversed(chain) : chain));
    const sharp = new Outline(chains, this.sides, this.growth * stretch);
    if (this.growth === 0 || stretch > 0) return sharp;
    // Stretched unevenly, the growth is no longer a radius: each grown edge becomes a curved shape of its own.
    const { points, next } = this.edges;
    const rims = Array.from(this.bvh.order, (edge) => {
      const ends = [edge, next[edge]].flatMap((end) => [points[2 * end], points[2 * end + 1]]);
      return mappedCore(polygonCore(ends, this.growth), matrix);
    });
    return new CompoundGeometry([sharp, ...rims].map((each) => createSubShape(each, -1)));
  }

  rounded(radius: number): Geometry {
    return new Outline(this.edges.chains, this.sides, this.growth + radius);
  }
}

function rayEdge(outline: Outline, edge: number, ray: RayQuery): boolean {
  const { points, next, numbers } = outline.edges;
  if (outline.sides === Sides.Front && outline.isBehind(edge, ray.origin)) return false;
  const { from, to } = scratch.get();
  if (!rayCapsule(from.load(points, edge), to.load(points, next[edge]), outline.convexHull, ray)) return false;
  ray.edge = numbers[edge];
  return true;
}

/** The outline that a sub-shape is, or is an edge of. */
export function outlineOf({ geometry }: SubShape): Outline | null {
  return geometry instanceof Outline ? geometry : null;
}

/** For a sub-shape that is an edge: its placed outward normal. */
export function edgeNormal(edge: SubShape, out: Vector): Vector {
  return edge.transform.rotate((outlineOf(edge) as Outline).edges.normal(edge.edge, out), out);
}
