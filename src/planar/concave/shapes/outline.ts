import { readLength } from '../../../base/checks.ts';
import { Scratch } from '../../../base/scratch.ts';
import type { BoxTree } from '../../../bvh/tree.ts';
import type { Frame } from '../../math/frame.ts';
import { Vector } from '../../math/vector.ts';
import { hullCore } from '../../shapes/convex-hull.ts';
import { type Core, polygonCore } from '../../shapes/core.ts';
import { type Engine, Finding, type Matrix, type RayQuery } from '../../shapes/engine.ts';
import { coreBounds } from '../../shapes/extent.ts';
import { evenStretch, mapPoints, mappedCore } from '../../shapes/mapped.ts';
import { convex, type Identity, type Shape, seal } from '../../shapes/shape.ts';
import { hitAtOnce, rayCapsule } from '../../solvers/rays.ts';
import { walkRay } from '../walks/tree.ts';
import { Compound, member } from './compound.ts';
import { Concave, Rank, type Slot } from './concave.ts';
import { type Chain, Edges, reversed } from './edges.ts';

const scratch = /* @__PURE__ */ new Scratch(() => ({
  from: new Vector(),
  to: new Vector(),
  ends: new Float64Array(4),
  finding: new Finding(),
}));

/** @internal Which sides of an outline's edges collide. */
export const enum Sides {
  Both,
  Front,
  /** The front, and all that the edges enclose. */
  Solid,
}

/** @internal A polygon or a polyline, grown by `radius`. Its pieces are its edges. */
export class Outline extends Concave {
  readonly rank: Rank;
  readonly edges: Edges;
  readonly tree: BoxTree;
  readonly unbounded = 0;
  /** The outline's convex hull. */
  readonly envelope: Core;

  constructor(
    identity: Identity,
    engine: Engine,
    chains: Chain[],
    readonly sides: Sides,
    readonly growth: number,
  ) {
    super(identity, null, engine);
    this.rank = sides === Sides.Solid ? Rank.Polygon : Rank.Polyline;
    this.envelope = hullCore(chains[0].points, growth);
    readLength((this.envelope.reach + growth) / 2, `The extent of a ${identity.type}`);
    this.edges = new Edges(chains, growth);
    this.tree = this.edges.tree;
    seal(this, identity);
  }

  placePiece(edge: number, { placed, core }: Slot): void {
    const { points, next } = this.edges;
    const { ends } = scratch.get();
    ends[0] = points[2 * edge];
    ends[1] = points[2 * edge + 1];
    ends[2] = points[2 * next[edge]];
    ends[3] = points[2 * next[edge] + 1];
    placed.core = core.setPolygon(ends, 2, this.growth);
    placed.edge = edge;
    placed.number = this.edges.numbers[edge];
  }

  /** Whether the point, in model space, is behind the edge's line by more than `slack`. */
  isBehind(edge: number, point: Vector, slack = 0): boolean {
    const { from, to } = scratch.get();
    return from.load(this.edges.points, edge).subtract(point, from).dot(this.edges.normal(edge, to)) < -slack;
  }

  raycast(ray: RayQuery): boolean {
    if (this.sides === Sides.Solid && this.edges.encloses(ray.origin)) return hitAtOnce(ray);
    if (this.growth > 0) {
      const { finding } = scratch.get();
      this.closestPoint(ray.origin, finding);
      if (finding.distance <= 0) return hitAtOnce(ray);
    }
    return walkRay(this.tree, ray, this, rayEdge);
  }

  closestPoint(point: Vector, finding: Finding): void {
    this.closestOnEdges(point, finding);
    finding.distance -= this.growth;
    finding.pointA.addScaled(finding.pointA, finding.normal, this.growth);
    // Inside a grown outline, the place so found may be covered by the growth of another edge.
    finding.error = this.growth > 0 && finding.distance < 0 ? Number.POSITIVE_INFINITY : 0;
  }

  /** As `closestPoint`, without the growth. Sets `edgeA` to the edge's own index. */
  closestOnEdges(point: Vector, finding: Finding): void {
    const { edges } = this;
    const { normal, pointA } = finding;
    const edge = edges.nearest(point);
    const isBetweenEnds = edges.foot(edge, point, pointA);
    const distance = normal.subtract(point, pointA).length();
    const sign = this.sides === Sides.Solid && edges.encloses(point) ? -1 : 1;
    if (!isBetweenEnds && distance > 0) normal.aim(sign * normal.x, sign * normal.y);
    else if (this.sides !== Sides.Solid && this.isBehind(edge, point)) normal.negate(edges.normal(edge, normal));
    else edges.normal(edge, normal);
    finding.distance = sign * distance;
    finding.edgeA = edge;
  }

  bounds(frame: Frame, min: Vector, max: Vector): void {
    coreBounds(this.envelope, frame, min, max);
  }

  mapped(matrix: Matrix, identity: Identity): Shape {
    const stretch = evenStretch(matrix);
    const mirrors = matrix[0] * matrix[3] < matrix[1] * matrix[2];
    const chains = this.edges.chains
      .map((chain) => ({ ...chain, points: mapPoints(chain.points, matrix) }))
      .map((chain) => (mirrors ? reversed(chain) : chain));
    const engine = this.engine as Engine;
    const sharp = new Outline(identity, engine, chains, this.sides, this.growth * stretch);
    if (this.growth === 0 || stretch > 0) return sharp;
    // Stretched unevenly, the growth is no longer a radius: each grown edge becomes a curved shape of its own.
    const { points, next } = this.edges;
    const rims = Array.from(this.tree.order, (edge) => {
      const ends = [edge, next[edge]].flatMap((end) => [points[2 * end], points[2 * end + 1]]);
      return convex(identity, mappedCore(polygonCore(ends, this.growth), matrix));
    });
    return new Compound(
      identity,
      engine,
      [sharp, ...rims].map((shape) => member(shape, -1)),
    );
  }

  rounded(radius: number, identity: Identity): Shape {
    return new Outline(identity, this.engine as Engine, this.edges.chains, this.sides, this.growth + radius);
  }
}

function rayEdge(outline: Outline, edge: number, ray: RayQuery): boolean {
  const { points, next, numbers } = outline.edges;
  if (outline.sides === Sides.Front && outline.isBehind(edge, ray.origin)) return false;
  const { from, to } = scratch.get();
  if (!rayCapsule(from.load(points, edge), to.load(points, next[edge]), outline.envelope, ray)) return false;
  ray.edge = numbers[edge];
  return true;
}
