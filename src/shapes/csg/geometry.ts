import { createObb, setAlignedObb } from '../../bvh/obb.ts';
import { type Bvh, singleBox } from '../../bvh/obb-tree.ts';
import type { Core } from '../../convex/core.ts';
import { QueryResult, type RayQuery } from '../../convex/result.ts';
import { Scratch } from '../../core/context.ts';
import { ROUND_OFF } from '../../core/tolerances.ts';
import { Cell } from '../../geometry/cell.ts';
import { facet } from '../../geometry/contour/contour.ts';
import { alongAxis } from '../../geometry/contour/offset-field.ts';
import { ConvexGeometry } from '../../geometry/convex.ts';
import { type Geometry, measureBounds } from '../../geometry/geometry.ts';
import type { LinearMap } from '../../math/linear-map.ts';
import { IDENTITY, Transform } from '../../math/transform.ts';
import { Vector } from '../../math/vector.ts';
import type { DepthBound, Solid } from '../../query/depth/solid.ts';
import { ImplicitGeometry } from '../../query/implicit.ts';
import type { SubShapePair } from '../../query/sub-shape-pair.ts';
import { Cavity } from './cavity.ts';
import { findCrossings } from './crossings.ts';
import { peel } from './cuts.ts';
import { FreeSpace, STANDOFF } from './free-space.ts';
import { CsgRegion, type Subdivision } from './region.ts';
import { findSamplePoints } from './sample-points.ts';
import { type CsgNode, DistanceSample, intersectionOf, Operation, Primitive } from './tree.ts';

/** Of the solid's size: faces this near each other coincide, and what is thinner is not there. */
const [EPSILON, COARSE_EPSILON] = [5e-11, 2.5e-5];
/** In epsilons: each of two solids may have lost one at each of three faces. */
const RESOLUTION = 6;
/** In sizes: how far the searches follow a solid that has no end. */
const FAR = 1e4;
/** Of the largest primitive's size: how tightly the solid's own box fits a curved side. */
const BOX_TOLERANCE = 1e-5;
/** Of a distance: a tenth of what the depth search aims at. */
const ROUGH = 0.005;

const scratch = /* @__PURE__ */ new Scratch(() => ({
  sample: new DistanceSample(),
  point: new Vector(),
  freeSpace: new FreeSpace(),
}));

/** Unions and intersections of solids and their complements. */
export class CsgGeometry extends ImplicitGeometry implements Solid {
  bvh!: Bvh;
  /** An intersection. */
  readonly tree: Operation;
  readonly isEmpty: boolean;
  private readonly primitives: readonly Primitive[];
  private subdivision!: Subdivision;
  /** Holds the solid, with room around it. */
  private readonly cell = new Cell();
  private inside: CsgRegion[] = [];
  private outside: CsgRegion[] | null = null;
  private knownPoints: Float64Array | null = null;

  constructor(node: CsgNode) {
    super(true, 0, 0);
    this.tree = intersectionOf([node]);
    this.primitives = node.primitives();
    let mayBeUnbounded = false;
    for (const { subShape, radius } of this.primitives) {
      const { geometry, transform } = subShape;
      this.reach = Math.max(this.reach, geometry.reach + subShape.radius + transform.origin.length());
      this.size = Math.max(this.size, geometry.size + subShape.radius);
      this.deflection = Math.max(this.deflection, geometry.deflection);
      mayBeUnbounded ||= geometry.unbounded || radius === Number.POSITIVE_INFINITY;
    }
    this.reach ||= 1;
    this.size ||= this.reach;
    // Its own box is found by searching one that is far too large.
    const far = (mayBeUnbounded ? FAR : 2) * this.reach;
    this.enclose([-far, -far, -far, far, far, far], far);
    const first = this.findSide(0);
    this.isEmpty = !Number.isFinite(first);
    const bounds = [0, 1, 2, 3, 4, 5]
      .map((side) => (this.isEmpty ? 0 : side === 0 ? first : this.findSide(side)))
      // A solid that the searches all but miss keeps the first box on those sides.
      .map((side) => Math.min(Math.max(Number.isFinite(side) ? side : -side, -far), far));
    this.unbounded = mayBeUnbounded && bounds.some((side) => Math.abs(side) > far / 2);
    if (!this.unbounded) {
      const [size, reach] = measureBounds(bounds);
      this.size = size;
      this.reach = Math.max(this.reach, reach);
    }
    this.enclose(bounds, this.unbounded ? far : this.reach);
  }

  get samplePoints(): Float64Array {
    this.knownPoints ??= findSamplePoints(this.inside, this.primitives.length);
    return this.knownPoints;
  }

  regions(): readonly CsgRegion[] {
    return this.inside;
  }

  contains(point: Vector): boolean {
    const { value } = this.tree.evaluate(point, scratch.get().sample);
    if (Math.abs(value) > this.subdivision.epsilon) return value < 0;
    // Where the value is zero there may be a true face, a seam between two parts, or nothing at all.
    return this.findNearest(this.inside, point, 0, new QueryResult(), -1, true);
  }

  /** A tolerance as large as the solid asks for any point of its boundary. */
  closestPoint(point: Vector, maxDistance: number, out: QueryResult, tolerance = -1): boolean {
    return this.closestFrom(this.tree.evaluate(point, scratch.get().sample), point, maxDistance, out, tolerance);
  }

  /** Goes on from what the tree has given for the point. */
  private closestFrom(
    { value, normal }: DistanceSample,
    point: Vector,
    maxDistance: number,
    out: QueryResult,
    tolerance: number,
  ): boolean {
    const { epsilon } = this.subdivision;
    if (value > maxDistance + epsilon) return false;
    out.distance = value;
    out.error = epsilon;
    out.triangleA = -1;
    out.normal.copy(normal);
    out.pointA.addScaled(point, normal, -value);
    // The value is only a bound, unless the boundary really is where it points.
    if (this.isBeside(out, -1) && this.isBeside(out, 1)) return true;
    if (value >= -epsilon) {
      const decidesContact = value <= this.resolution && tolerance < this.size;
      if (!this.findNearest(this.inside, point, maxDistance, out, tolerance, decidesContact)) return false;
      if (out.distance > 0) return true;
    }
    this.outside ??= CsgRegion.of(this.subdivision, new Cell().copy(this.cell), this.tree.complement(), true);
    // A solid that fills all space has no boundary, and the bound is then all that can be said.
    if (!this.findNearest(this.outside, point, Number.POSITIVE_INFINITY, out, tolerance, false)) return true;
    out.distance = -out.distance;
    out.normal.negate(out.normal);
    return true;
  }

  /** It is rough inside, and outside gives any point of the boundary. */
  sample(point: Vector, out: QueryResult, spare: DepthBound | null, tolerance = 0): DepthBound {
    const { epsilon } = this.subdivision;
    const evaluated = this.tree.evaluate(point, scratch.get().sample);
    const { value } = evaluated;
    const isOutside = value > epsilon;
    this.closestFrom(
      evaluated,
      point,
      Number.POSITIVE_INFINITY,
      out,
      isOutside ? this.size : Math.max(tolerance, -ROUGH * value, 0),
    );
    out.error = Math.min(out.error, Math.abs(out.distance - value) + epsilon);
    const seed = isOutside ? point : scratch.get().point.addScaled(out.pointA, out.normal, epsilon);
    return (spare instanceof FreeSpace ? spare : new FreeSpace()).set(this.tree, seed, epsilon);
  }

  carve(cell: Cell, transform: Transform, point: Vector): Cell[] | null {
    const { tree, subdivision } = this;
    const { epsilon } = subdivision;
    const { sample, point: local, freeSpace } = scratch.get();
    const { value, operand } = tree.evaluate(transform.inverseTransformPoint(point, local), sample);
    const isOfUnion = operand instanceof Operation;
    // Free space stands a little off the solid, and must hold the point to part it off.
    if (value < (isOfUnion ? 2 * STANDOFF * epsilon : -epsilon / 2)) return null;
    const inner = moveCell(new Cell().copy(cell), new Transform().setRelative(transform, IDENTITY));
    let parts: Cell[];
    if (isOfUnion) {
      const { faces } = freeSpace.set(tree, local, epsilon);
      if (faces === null) return null;
      parts = peel(inner, faces, 0).beyond;
    } else
      parts = CsgRegion.of(subdivision, inner, tree, false).flatMap((all) => all.split(local).map((part) => part.cell));
    return parts.map((part) => moveCell(part, transform));
  }

  /** Where one side is pressed into a round cavity of the other, it is no deeper than it overreaches that. */
  maxDepth({ a, b, transform }: SubShapePair): number {
    const inverse = new Transform().setRelative(transform, IDENTITY);
    const inA =
      a.geometry instanceof CsgGeometry ? a.geometry.findOverreach(b.geometry, transform) : Number.POSITIVE_INFINITY;
    return b.geometry instanceof CsgGeometry ? Math.min(inA, b.geometry.findOverreach(a.geometry, inverse)) : inA;
  }

  override isUnboundedBelow(up: Vector): boolean {
    if (!this.unbounded) return false;
    const found = new QueryResult();
    this.lowestPoint(up, found);
    return found.distance < -2 * this.reach;
  }

  mapped(map: LinearMap): Geometry {
    return new CsgGeometry(this.tree.map((subShape) => subShape.mapped(map)));
  }

  roundedAndMapped(radius: number, map: LinearMap): Geometry {
    return facet(this, radius).mapped(map);
  }

  /** The hit is the first crossing that has the solid behind it. */
  protected raycastBare(ray: RayQuery): boolean {
    const { origin, direction, maxDistance, result } = ray;
    const point = new Vector();
    const crossings = findCrossings(this.primitives, ray);
    const hit = crossings.find(({ distance }, i) => {
      const next = crossings[i + 1]?.distance ?? 2 * distance + this.size;
      return distance <= maxDistance && this.contains(point.addScaled(origin, direction, (distance + next) / 2));
    });
    if (!hit) return false;
    result.distance = hit.distance;
    result.normal.copy(hit.normal);
    result.triangleA = -1;
    return true;
  }

  /** Whether there is outside (`side` 1) or inside (`side` -1) just beside the point that a value points at. */
  private isBeside({ distance, pointA, normal }: QueryResult, side: number): boolean {
    const { epsilon } = this.subdivision;
    const { sample, point } = scratch.get();
    if (side * distance > epsilon) return true;
    return side * this.tree.evaluate(point.addScaled(pointA, normal, side * epsilon), sample).value > epsilon / 4;
  }

  private findOverreach(other: Geometry, transform: Transform): number {
    const enclosures = other instanceof CsgGeometry ? other.inside.flatMap((root) => root.enclosures) : [];
    const placed = new Transform();
    let least = Number.POSITIVE_INFINITY;
    for (const operand of this.tree.operands) {
      const cavity = operand instanceof Primitive && operand.isCutter ? Cavity.of(operand) : null;
      if (cavity === null || cavity.taper > 0) continue;
      let overreach = other instanceof ConvexGeometry ? -cavity.clearance(other.core, transform) : least;
      for (const { core, transform: inner } of enclosures) {
        overreach = Math.min(overreach, -cavity.clearance(core as Core, placed.setProduct(transform, inner)));
      }
      // A cavity has no ends, so a blind bore is none.
      const isBlind = ({ cell }: CsgRegion): boolean =>
        peel(new Cell().copy(cell), (operand as Primitive).faces, this.subdivision.epsilon).beyond.length > 0;
      if (overreach < least && !this.inside.some(isBlind)) least = overreach;
    }
    return least;
  }

  /** One of the six bounds, min first; infinite for an empty solid. */
  private findSide(side: number): number {
    const found = new QueryResult();
    this.lowestPoint(alongAxis(side), found, BOX_TOLERANCE * this.size);
    return (side < 3 ? 1 : -1) * (found.distance - found.error);
  }

  /** Starts the subdivision anew, from a min and a max that hold the solid. */
  private enclose(bounds: number[], reach: number): void {
    const epsilon = Math.max(EPSILON * this.size, 4 * ROUND_OFF * reach);
    const box = createObb();
    const roomy = bounds.map((side, i) => side + (i < 3 ? -this.size : this.size) / 8);
    setAlignedObb(roomy, 0, box);
    this.cell.setBox(box);
    this.bvh = singleBox((root) => setAlignedObb(bounds, 0, root));
    this.resolution = RESOLUTION * epsilon;
    this.subdivision = { epsilon, coarseEpsilon: Math.max(COARSE_EPSILON * this.size, epsilon), kept: 0 };
    this.inside = CsgRegion.of(this.subdivision, new Cell().copy(this.cell), this.tree, true);
  }
}

function moveCell(cell: Cell, transform: Transform): Cell {
  const corner = new Vector();
  for (let at = 0; at < 3 * cell.count; at += 3) {
    transform.transformPoint(corner.load(cell.corners, at), corner).store(cell.corners, at);
  }
  return cell;
}
