// Regions: convex hulls that close in on a geometry from outside. They are how a search sees a geometry that has no
// leaves, and any other geometry that it is paired with.

import { Obb } from '../bvh/obb.ts';
import { BRANCH, type Bvh } from '../bvh/obb-tree.ts';
import type { Core } from '../convex/core.ts';
import { findNearestPoints } from '../convex/solvers/nearest-points.ts';
import { ConvexPair } from '../convex/solvers/pair.ts';
import { Scratch } from '../core/context.ts';
import { withRoom } from '../core/lists.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { Leaf } from '../geometry/leaf.ts';
import type { SubShape } from '../geometry/sub-shapes.ts';
import type { Transform } from '../math/transform.ts';
import type { Vector } from '../math/vector.ts';

/** Of a curved hull's size. */
const PROJECTION_TOLERANCE = 1e-12;

/** Working memory for the hull of a region. */
export class SpareHull extends Leaf {
  private points = new Float64Array(48);

  /** Room for so many points, to fill and then pass to `pointsCore`. */
  reserve(count: number): Float64Array {
    if (this.points.length < 3 * count) this.points = withRoom(this.points, 3 * count);
    return this.points;
  }

  /** A quicker `pointsCore`, for points whose size is known. */
  wrap(points: Float64Array, count: number, size: number): Core {
    const { core } = this;
    core.vertices = points;
    core.vertexCount = count;
    core.outline = null;
    core.size = size;
    core.reach = core.center.load(points).length() + 2 * size;
    return core;
  }
}

/** A part of a geometry. All points are in the geometry's space. */
export interface Region {
  /** The leaf that it is, `BRANCH` for a branch of a BVH, or 0. */
  readonly leaf: number;
  /** A convex shape that holds it. It may be written into `spare`. */
  hull(spare: SpareHull): Core;
  /** Roughly how far a point of the hull may be from the geometry. Zero or less where splitting can gain nothing. */
  excess(point: Vector): number;
  /** Regions that together hold it, and are tighter around a point of the hull whose `excess` is positive. */
  split(point: Vector): readonly Region[];
  /** Moves a point of the hull onto the geometry, if it can, and toward `target` as far as that is cheap. */
  project(point: Vector, target: Vector): boolean;
  /** Writes the normal at a point that `project` gave. It is outward where there is an inside. */
  normalAt?(point: Vector, out: Vector): void;
  /** Convex shapes, other than the hull, that each hold it. */
  readonly enclosures?: readonly SubShape[];
  /**
   * A lower bound on its signed distance from a convex shape in one of its hollows, which no hull could give. If that
   * exceeds `known`, it also moves `point` to where the gap is likely to be least.
   */
  clearance?(core: Core, transform: Transform, known: number, point: Vector): number;
  /** The same without features that are too thin to resolve in good time, if it may have any. */
  coarsened?(): Region | null;
}

const scratch = /* @__PURE__ */ new Scratch(() => ({ pair: new ConvexPair(), spare: new SpareHull() }));

/** A region that is all of its hull. */
export abstract class ExactRegion implements Region {
  constructor(readonly leaf: number) {}

  abstract hull(spare: SpareHull): Core;

  excess(): number {
    return 0;
  }

  split(): readonly Region[] {
    return [this];
  }

  project(point: Vector, target: Vector): boolean {
    const { pair, spare } = scratch.get();
    pair.a = this.hull(spare);
    pair.transform.origin.copy(target);
    pair.tolerance = PROJECTION_TOLERANCE * pair.a.size;
    pair.normal.subtract(target, point);
    findNearestPoints(pair);
    point.copy(pair.pointA);
    return true;
  }
}

export class ConvexRegion extends ExactRegion {
  constructor(private readonly core: Core) {
    super(0);
  }

  hull(): Core {
    return this.core;
  }
}

class LeafRegion extends ExactRegion {
  constructor(
    private readonly geometry: Geometry,
    leaf: number,
  ) {
    super(leaf);
  }

  hull(spare: SpareHull): Core {
    return this.geometry.leaf(this.leaf, spare);
  }
}

/** A branch of a BVH, whose hull is its box. */
class BranchRegion implements Region {
  readonly leaf = BRANCH;

  constructor(
    private readonly bvh: Bvh,
    private readonly node: number,
    private readonly ofLeaf: (leaf: number) => Region,
  ) {}

  hull(spare: SpareHull): Core {
    const at = this.bvh.boxAt(this.node);
    const { boxes } = this.bvh;
    const corners = spare.reserve(8);
    for (let axis = 0; axis < 3; axis++) {
      const u = boxes[at + Obb.Half] * boxes[at + Obb.U + axis];
      const v = boxes[at + Obb.Half + 1] * boxes[at + Obb.V + axis];
      const w = boxes[at + Obb.Half + 2] * boxes[at + Obb.W + axis];
      for (let i = 0; i < 4; i++) {
        const middle = boxes[at + axis] + (i & 1 ? u : -u) + (i & 2 ? v : -v);
        corners[6 * i + axis] = middle - w;
        corners[6 * i + axis + 3] = middle + w;
      }
    }
    return spare.wrap(corners, 8, boxes[at + Obb.Size]);
  }

  /** A box round a surface strays by its thickness, and a little at its rim. */
  excess(): number {
    const at = this.bvh.boxAt(this.node);
    const { boxes } = this.bvh;
    const thickness = Math.min(boxes[at + Obb.Half], boxes[at + Obb.Half + 1], boxes[at + Obb.Half + 2]);
    return thickness + boxes[at + Obb.Size] / 8 + Number.MIN_VALUE;
  }

  split(): readonly Region[] {
    const { bvh, ofLeaf } = this;
    const child = bvh.firstChild(this.node);
    return [nodeRegion(bvh, child, ofLeaf), nodeRegion(bvh, child + 1, ofLeaf)];
  }

  project(): boolean {
    return false;
  }
}

/** The region of a node of a BVH. */
export function nodeRegion(bvh: Bvh, node: number, ofLeaf: (leaf: number) => Region): Region {
  const leaf = bvh.leafAt(node);
  return leaf === BRANCH ? new BranchRegion(bvh, node, ofLeaf) : ofLeaf(leaf);
}

/** The region that holds all the leaves of a geometry. */
export function leavesRegion(geometry: Geometry): Region {
  return nodeRegion(geometry.bvh, 0, (leaf) => new LeafRegion(geometry, leaf));
}
