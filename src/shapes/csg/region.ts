// Convex cells that close in on a CSG solid from outside, cut by the planes of its own surfaces, as in Kelley's
// cutting-plane method (1960). Flat faces are met exactly. Each cell keeps only the part of the tree that matters in it.
//
// Every cut goes one epsilon too deep. That regularises the solid: it removes the sheets of no thickness which
// coincident faces would leave.

import { createObb, setAlignedObb } from '../../bvh/obb.ts';
import { Traversal } from '../../bvh/traversal.ts';
import { Core, Kind } from '../../convex/core.ts';
import { touches } from '../../convex/solvers/convex.ts';
import { ConvexPair } from '../../convex/solvers/pair.ts';
import { support } from '../../convex/support.ts';
import { Scratch } from '../../core/context.ts';
import { Cell, Plane } from '../../geometry/cell.ts';
import { Leaf } from '../../geometry/leaf.ts';
import type { SubShape } from '../../geometry/sub-shapes.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import type { Transform } from '../../math/transform.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { ConvexRegion, type Region } from '../../query/region.ts';
import { Cavity } from './cavity.ts';
import { clip, halve, MOST_CORNERS, peel, simplify, split, subtract } from './cuts.ts';
import { type CsgNode, DistanceSample, intersectionOf, Operation, Primitive, projectInside, unionOf } from './tree.ts';

/** A union of more operands than this is split in two, as a BVH would be. */
const WIDEST_UNION = 4;
/** Regions are kept for later queries while their cells are of at most this generation, and so many in all. */
const [KEPT_GENERATIONS, MOST_KEPT] = [8, 2048];

const scratch = /* @__PURE__ */ new Scratch(() => ({
  sample: new DistanceSample(),
  plane: new Plane(),
  traversal: new Traversal(),
  triangle: new Triangle(),
  spareA: new Leaf(),
  spareB: new Leaf(),
  pair: new ConvexPair(),
}));

/** What the regions of one solid share. */
export interface Subdivision {
  readonly epsilon: number;
  /** For `coarsened`. */
  readonly coarseEpsilon: number;
  /** How many regions are kept. */
  kept: number;
}

/** The part of a solid that is in a cell. */
export class CsgRegion implements Region {
  readonly leaf = 0;
  readonly enclosures: readonly SubShape[];
  /** Those of its splits that do not depend on the point, by the operand that asked for them. Null if none is kept. */
  private splits: Map<CsgNode, CsgRegion[]> | null = null;
  /** Set where the region is one whole convex primitive. */
  private readonly exact: ConvexRegion | null = null;

  private constructor(
    private readonly subdivision: Subdivision,
    readonly cell: Cell,
    /** An intersection, all of which is in the solid. */
    readonly solid: Operation,
    /** The same without the operands that are known to hold the whole cell. */
    readonly active: Operation,
    /** One that the region is outside. */
    private readonly cavity: Cavity | null,
    enclosures?: readonly SubShape[],
  ) {
    const { operands } = solid;
    this.enclosures = enclosures ?? operands.flatMap((node) => (isConvex(node) && node.isCurved ? node.subShape : []));
    if (operands.length === 1 && isConvex(operands[0]) && operands[0].isCurved && cell.generation === 0) {
      this.exact = new ConvexRegion(placeCore(operands[0]));
    }
  }

  /** The region of a solid in a cell, if there may be one. It uses up the cell. With `keeps`, it keeps its splits. */
  static of(subdivision: Subdivision, cell: Cell, node: CsgNode, keeps: boolean): CsgRegion[] {
    const solid = intersectionOf([node]);
    if (!clipToOperands(cell, solid, subdivision.epsilon)) return [];
    const region = new CsgRegion(subdivision, cell, solid, solid, null);
    if (keeps) region.splits = new Map();
    return [region];
  }

  hull(spare: Leaf): Core {
    return this.exact?.hull() ?? spare.pointsCore(this.cell.corners, this.cell.count);
  }

  excess(point: Vector): number {
    return this.exact ? 0 : this.active.evaluate(point, scratch.get().sample).value + this.subdivision.epsilon / 2;
  }

  project(point: Vector, target: Vector): boolean {
    return this.exact?.project(point, target) ?? projectInside(this.solid, point, this.subdivision.epsilon);
  }

  normalAt(point: Vector, out: Vector): void {
    out.copy(this.solid.evaluate(point, scratch.get().sample).normal);
  }

  clearance(core: Core, transform: Transform, known: number, point: Vector): number {
    return this.cavity?.clearance(core, transform, known, point) ?? known;
  }

  /** Curved surfaces that touch along a curve enclose nothing there, but only deeper cuts show that in good time. */
  coarsened(): CsgRegion | null {
    const { subdivision, cell, solid, active } = this;
    if (!active.primitives().some(({ isCurved }) => isCurved)) return null;
    return new CsgRegion({ ...subdivision, epsilon: subdivision.coarseEpsilon }, cell, solid, active, null);
  }

  split(point: Vector): CsgRegion[] {
    const { sample, plane } = scratch.get();
    const operand = this.active.evaluate(point, sample).operand as CsgNode;
    if (operand instanceof Operation || (operand.isCutter && operand.subShape.core)) return this.splitBy(operand);
    const cell = new Cell().copy(this.cell);
    if (cell.count > MOST_CORNERS) return this.within(simplify(cell));
    const { geometry } = operand.subShape;
    if (geometry instanceof TriangleGeometry) return this.splitByTriangles(cell, operand, geometry, point);
    plane.normal.copy(sample.normal);
    plane.through(point).offset -= sample.value + this.subdivision.epsilon;
    return this.within(clip(cell, plane));
  }

  /** Splits by a union or a convex cutter among the active operands. */
  splitBy(operand: CsgNode): CsgRegion[] {
    const { splits, subdivision } = this;
    const known = splits?.get(operand);
    if (known) return known;
    const parts = operand instanceof Operation ? this.splitByUnion(operand) : this.splitByCutter(operand);
    if (splits === null || this.cell.generation > KEPT_GENERATIONS || subdivision.kept > MOST_KEPT) return parts;
    for (const part of parts) part.splits = new Map();
    splits.set(operand, parts);
    subdivision.kept += parts.length;
    return parts;
  }

  private splitByUnion(union: Operation): CsgRegion[] {
    const { subdivision, solid, active, cavity } = this;
    const choices = union.operands.length > WIDEST_UNION ? halveUnion(union) : union.operands;
    return choices.flatMap((choice) => {
      const cell = new Cell().copy(this.cell);
      if (!clipToOperands(cell, intersectionOf([choice]), subdivision.epsilon)) return [];
      const chosen = replace(solid, union, [choice]);
      return new CsgRegion(
        subdivision,
        cell,
        chosen,
        active === solid ? chosen : replace(active, union, [choice]),
        cavity,
      );
    });
  }

  /** Flat faces go first, since they are met exactly. */
  private splitByCutter(cutter: Primitive): CsgRegion[] {
    const { epsilon } = this.subdivision;
    const cell = new Cell().copy(this.cell);
    if (cell.count > MOST_CORNERS) return this.within(simplify(cell));
    const { beyond, rest } = peel(cell, cutter.faces, epsilon);
    const outside = this.within(beyond);
    if (rest === null || (cutter.faces.length > 0 && !cutter.isCurved)) return outside;
    const cavity = Cavity.of(cutter);
    const isInCavity = ({ core, transform }: SubShape): boolean =>
      cavity !== null && cavity.clearance(core as Core, transform) > -epsilon;
    if (this.enclosures.some(isInCavity)) return outside;
    // Between a cutter's flat ends only its wall matters, and the ends' normals would mislead the cuts.
    const inside = beyond.length > 0 ? [rest] : subtract(rest, cavity ?? cutter, this.active, epsilon);
    return outside.concat(this.within(inside, cavity ?? this.cavity));
  }

  /** Splits along a triangle that crosses the cell. Without one, the cell is wholly on one side. */
  private splitByTriangles(cell: Cell, operand: Primitive, geometry: TriangleGeometry, point: Vector): CsgRegion[] {
    const { sample, plane, traversal, triangle, spareA, spareB, pair } = scratch.get();
    const { subdivision, solid, active, cavity, enclosures } = this;
    const { transform } = operand.subShape;
    const local = new Vector();
    pair.a = spareA.pointsCore(cell.corners, cell.count);
    pair.transform.copy(transform);
    pair.maxDistance = 0;
    traversal.cutoff = cell.reachFrom(point, local).length();
    traversal.nearPoint(geometry.bvh, transform.inverseTransformPoint(point, local));
    while (traversal.next()) {
      geometry.triangle(traversal.leaf, triangle);
      triangle.place(transform);
      triangle.prepare();
      plane.normal.copy(triangle.normal);
      if (!triangle.hasArea || !cell.isCutBy(plane.through(triangle.a))) continue;
      pair.b = geometry.leaf(traversal.leaf, spareB);
      // The planes of a hollow's faces never part its sides from each other, so halving takes turns with them.
      if (touches(pair))
        return this.within(cell.generation % 2 ? halve(cell) : split(cell, plane, subdivision.epsilon));
    }
    cell.generation++;
    if (operand.evaluate(cell.center(local), sample).value >= 0) return [];
    return [new CsgRegion(subdivision, cell, solid, replace(active, operand, []), cavity, enclosures)];
  }

  private within(cells: Cell[], cavity = this.cavity): CsgRegion[] {
    return cells.map((cell) => new CsgRegion(this.subdivision, cell, this.solid, this.active, cavity, this.enclosures));
  }
}

export function isConvex(node: CsgNode): node is Primitive {
  return node instanceof Primitive && !node.isCutter && node.subShape.core !== null;
}

function replace({ operands }: Operation, old: CsgNode, nodes: CsgNode[]): Operation {
  return intersectionOf(operands.flatMap((operand) => (operand === old ? nodes : operand)));
}

/** Cuts a cell down to the box and the flat faces of each operand of an intersection. Returns whether any is left. */
function clipToOperands(cell: Cell, { operands }: Operation, epsilon: number): boolean {
  const inner = new Plane();
  const clipToFace = ({ normal, offset }: Plane): boolean => {
    inner.normal.copy(normal);
    inner.offset = offset - epsilon;
    return cell.clip(inner);
  };
  return operands.every((operand) => {
    const box = operand instanceof Primitive ? operand.findBox() : boxOfBounds(boundsOf(operand));
    return (box === null || cell.clipToBox(box, 0)) && (!isConvex(operand) || operand.faces.every(clipToFace));
  });
}

/** The min and then the max of a solid, loosely. They may be infinite. */
function boundsOf(node: CsgNode): number[] {
  if (node instanceof Primitive) {
    const [center, radius] = [node.center.toTuple(), node.isCutter ? Number.POSITIVE_INFINITY : node.radius];
    return [...center.map((x) => x - radius), ...center.map((x) => x + radius)];
  }
  const all = node.operands.map(boundsOf);
  return [0, 1, 2, 3, 4, 5].map((side) =>
    (side < 3 === node.isUnion ? Math.min : Math.max)(...all.map((one) => one[side])),
  );
}

function boxOfBounds(bounds: number[]): Float64Array | null {
  if (!bounds.every(Number.isFinite)) return null;
  const box = createObb();
  setAlignedObb(bounds, 0, box);
  return box;
}

/** Two unions, split at the median of the operands along the axis where they are most spread. */
function halveUnion({ operands }: Operation): Operation[] {
  const placed = operands.map((node) => ({ node, center: node.primitives()[0]?.center.toTuple() ?? [0, 0, 0] }));
  const spreads = [0, 1, 2].map((axis) => {
    const along = placed.map(({ center }) => center[axis]);
    return Math.max(...along) - Math.min(...along);
  });
  const axis = spreads.indexOf(Math.max(...spreads));
  const sorted = placed.sort((one, other) => one.center[axis] - other.center[axis]).map(({ node }) => node);
  return [unionOf(sorted.slice(0, sorted.length >> 1)), unionOf(sorted.slice(sorted.length >> 1))];
}

/** A convex primitive's core, in the solid's space. */
function placeCore({ subShape, center, radius }: Primitive): Core {
  const { transform } = subShape;
  const inner = subShape.core as Core;
  const core = new Core(Kind.Custom);
  const along = new Vector();
  core.custom = (direction: Vector, out: Vector): void => {
    support(inner, transform.unrotate(direction, along), out);
    transform.transformPoint(out, out);
  };
  transform.transformPoint(inner.center, core.center);
  core.radius = inner.radius;
  core.size = radius;
  core.curvedSize = inner.curvedSize;
  core.reach = center.length() + radius;
  return core;
}
