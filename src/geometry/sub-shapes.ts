// Every shape, as the queries see it, is a BVH over sub-shapes. Nested compounds are flattened into one.

import { buildTree } from '../bvh/build.ts';
import { createObb, Obb, transformObb } from '../bvh/obb.ts';
import { type Bvh, ObbTree, singleBox } from '../bvh/obb-tree.ts';
import { treeSplitter } from '../bvh/splitters.ts';
import type { Core } from '../convex/core.ts';
import { mappedCore, roundedCore } from '../convex/modifiers.ts';
import { sphereCore } from '../convex/primitives.ts';
import { readLength } from '../core/checks.ts';
import { LinearMap } from '../math/linear-map.ts';
import { IDENTITY, Transform } from '../math/transform.ts';
import { ConvexGeometry } from './convex.ts';
import { type Geometry, GeometryKind } from './geometry.ts';
import { HalfSpaceGeometry } from './half-space.ts';

/** A geometry, grown by a radius and placed in its shape. */
export class SubShape {
  constructor(
    public geometry: Geometry,
    /** Into the shape's model space. */
    readonly transform: Transform = IDENTITY,
    /** A convex shape's own radius is part of this. */
    public radius = 0,
    /** The top-level child that it belongs to, or -1. */
    public part = -1,
    /** For a convex geometry, the core with all of `radius`. */
    public core: Core | null = null,
  ) {}

  static convex(core: Core, transform: Transform = IDENTITY, part = -1): SubShape {
    return new SubShape(new ConvexGeometry(core), transform, core.radius, part, core);
  }

  /** The number that results give as `part`. */
  partOf(leaf: number): number {
    return this.part >= 0 ? this.part : this.geometry.partNumber(leaf);
  }

  /** As a part of another shape. */
  placed(transform: Transform, part = this.part): SubShape {
    return new SubShape(
      this.geometry,
      new Transform().setProduct(transform, this.transform),
      this.radius,
      part,
      this.core,
    );
  }

  rounded(growth: number): SubShape {
    const { geometry, transform, radius, part, core } = this;
    if (!(geometry instanceof HalfSpaceGeometry)) {
      return new SubShape(geometry, transform, radius + growth, part, core && roundedCore(core, growth));
    }
    // A rounded half-space is the same one, moved.
    const moved = new Transform().copy(transform);
    transform.transformPoint(moved.origin.scale(geometry.normal, growth), moved.origin);
    return new SubShape(geometry, moved, 0, part);
  }

  /** `shared` keeps what has been mapped alike, so that instances of one geometry go on sharing it. */
  mapped(outer: LinearMap, shared = new Map<Geometry, Geometry>()): SubShape {
    const { geometry, radius, part, core } = this;
    readLength(
      (geometry.reach + this.transform.origin.length() + radius) * outer.greatestFactor,
      'The extent of a scaled shape',
    );
    // Only an even scale commutes with a rotation. Any other takes the rotation into the geometry, as a shear.
    const { factors } = outer;
    const isEven = factors !== null && factors.x === factors.y && factors.y === factors.z;
    const shears = !isEven && !(this.transform.xx === 1 && this.transform.yy === 1);
    const map = shears ? outer.after(LinearMap.rotation(this.transform)) : outer;
    const transform = this.transform === IDENTITY ? IDENTITY : new Transform().copy(shears ? IDENTITY : this.transform);
    if (transform !== IDENTITY) outer.apply(this.transform.origin, transform.origin);
    if (core) return SubShape.convex(mappedCore(core, map), transform, part);
    if (radius > 0 && !outer.isSimilarity)
      return new SubShape(geometry.roundedAndMapped(radius, map), transform, 0, part);
    if (!shears && !shared.has(geometry)) shared.set(geometry, geometry.mapped(map));
    const mapped = shears ? geometry.mapped(map) : (shared.get(geometry) as Geometry);
    return new SubShape(mapped, transform, radius * outer.greatestFactor, part);
  }

  /** Writes its box in the shape's model space, radius included. */
  fitBox(out: Float64Array): void {
    transformObb(this.geometry.bvh.boxes, 0, this.transform, out);
    for (let axis = 0; axis < 3; axis++) out[Obb.Half + axis] += this.radius;
  }
}

/** Working memory for `SubShapeTree.at`. */
export function createSpareSubShape(): SubShape {
  return SubShape.convex(sphereCore(0), new Transform());
}

/** The sub-shapes of one shape. */
export interface SubShapeTree {
  /** How many there are, without the half-spaces. */
  readonly count: number;
  /** Over those, radii included; their indices are its leaves. There is none to read when `count` is 0. */
  readonly bvh: Bvh;
  /** No box holds these, so they stand beside the BVH. */
  readonly halfSpaces: readonly SubShape[];
  /** A tree that stores no sub-shapes writes the one asked for into `spare`. */
  at(index: number, spare: SubShape): SubShape;
  /** All of them, half-spaces last. For building other shapes, since it may allocate them. */
  list(): readonly SubShape[];
  rounded(radius: number): SubShapeTree;
  mapped(map: LinearMap): SubShapeTree;
}

/** A tree of any sub-shapes. */
export class SubShapeList implements SubShapeTree {
  readonly count: number;
  readonly halfSpaces: readonly SubShape[];
  private readonly subShapes: readonly SubShape[];
  private tree: Bvh | null = null;

  constructor(subShapes: readonly SubShape[]) {
    const bounded = subShapes.filter(({ geometry }) => geometry.kind !== GeometryKind.HalfSpace);
    this.count = bounded.length;
    this.halfSpaces = subShapes.filter(({ geometry }) => geometry.kind === GeometryKind.HalfSpace);
    this.subShapes = bounded.concat(this.halfSpaces);
    if (bounded.length < 2) return;
    const tree = buildTree(alignedBoxes(bounded), 3);
    this.tree = new ObbTree(
      treeSplitter(tree, (items, start, end, box) => {
        if (end - start === 1) bounded[items[start]].fitBox(box);
        return end - start === 1;
      }),
    );
  }

  /** A lone sub-shape needs one only when it meets a compound. */
  get bvh(): Bvh {
    this.tree ??= boxAround(this.subShapes[0]);
    return this.tree;
  }

  at(index: number): SubShape {
    return this.subShapes[index];
  }

  list(): readonly SubShape[] {
    return this.subShapes;
  }

  rounded(radius: number): SubShapeTree {
    return new SubShapeList(this.subShapes.map((subShape) => subShape.rounded(radius)));
  }

  mapped(map: LinearMap): SubShapeTree {
    const shared = new Map<Geometry, Geometry>();
    return new SubShapeList(this.subShapes.map((subShape) => subShape.mapped(map, shared)));
  }
}

/** Apart from its caller, which would otherwise allocate this closure's context on every call. */
function boxAround(subShape: SubShape): Bvh {
  return singleBox((box) => subShape.fitBox(box));
}

function alignedBoxes(subShapes: readonly SubShape[]): Float64Array {
  const boxes = new Float64Array(6 * subShapes.length);
  const box = createObb();
  for (const [i, subShape] of subShapes.entries()) {
    subShape.fitBox(box);
    for (let axis = 0; axis < 3; axis++) {
      let reach = 0;
      for (let j = 0; j < 3; j++) reach += box[Obb.Half + j] * Math.abs(box[Obb.U + 3 * j + axis]);
      boxes[6 * i + axis] = box[axis] - reach;
      boxes[6 * i + axis + 3] = box[axis] + reach;
    }
  }
  return boxes;
}

/** The tree of one geometry, where the shape is. With none, the shape is empty. */
export function treeOfOne(geometry: Geometry | null): SubShapeTree {
  return new SubShapeList(geometry ? [new SubShape(geometry)] : []);
}

const convexTrees = /* @__PURE__ */ new WeakMap<Core, SubShapeTree>();

/** The tree of any shape. A convex one is given its own when it first meets a shape that is not. */
export function treeOf({ core, tree }: { core: Core | null; tree: SubShapeTree | null }): SubShapeTree {
  if (core === null) return tree as SubShapeTree;
  let known = convexTrees.get(core);
  if (!known) {
    known = new SubShapeList([SubShape.convex(core)]);
    convexTrees.set(core, known);
  }
  return known;
}

/** How many sub-shapes a tree has, half-spaces included. */
export function countOf({ count, halfSpaces }: SubShapeTree): number {
  return count + halfSpaces.length;
}
