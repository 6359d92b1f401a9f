import { buildTree } from '../../bvh/build.ts';
import { type BoxTree, fitTree } from '../../bvh/tree.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import { convexHull } from '../../shapes/convex-hull.ts';
import type { Core } from '../../shapes/core.ts';
import { type Body, measureBounds } from '../bodies/body.ts';
import { ConvexBody } from '../bodies/convex-body.ts';
import type { Stretch } from '../bodies/stretch.ts';
import { isSealed, TriangleBody } from '../bodies/triangle-body.ts';
import { boxHolds } from '../walk/box.ts';
import { fitter, MOST_FITTED } from '../walk/fit.ts';
import { Hierarchy } from '../walk/hierarchy.ts';
import { treeSplitter } from '../walk/tree-splitter.ts';
import { findTopology, type Topology } from './topology.ts';
import { windingNumber } from './winding.ts';

/** Just over a half, which is what an open sheet wraps around a point beside it. */
const WRAPPED = 0.5 + 1e-9;
/** How far in front of a face, as a part of the mesh's size, to ask whether that is outside. */
const JUST_OFF = 1e-9;

/** With more triangles than this, building the hull would stall a query for longer than it is likely to repay. */
const MOST_HULLED = 4096;

/** Each pair of lobes is a search of its own, so more shells than this share one hull. */
const MOST_LOBES = 8;

const fitted = /* @__PURE__ */ new Triangle();

/** Everything that a mesh holds, as flat arrays. A stored one is rebuilt from this without any geometry. */
export interface MeshParts {
  readonly vertices: Float64Array;
  readonly indices: Uint32Array;
  /** Of one triangle a leaf. Its `bounds` can be had again in linear time, from `fitTree` and `triangleBoxes`. */
  readonly tree: BoxTree;
  readonly topology: Topology;
}

export function buildMeshParts(vertices: Float64Array, indices: Uint32Array): MeshParts {
  const tree = buildTree(triangleBoxes(vertices, indices), 3);
  return { vertices, indices, tree, topology: findTopology(vertices, indices, measureBounds(tree.bounds)[0]) };
}

/** Each triangle's min, then its max. */
export function triangleBoxes(
  vertices: Float64Array,
  indices: Uint32Array,
  out: Float64Array = new Float64Array(2 * indices.length),
): Float64Array {
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = vertices[3 * indices[at] + axis];
      const b = vertices[3 * indices[at + 1] + axis];
      const c = vertices[3 * indices[at + 2] + axis];
      out[2 * at + axis] = Math.min(a, b, c);
      out[2 * at + axis + 3] = Math.max(a, b, c);
    }
  }
  return out;
}

export class MeshBody extends TriangleBody implements MeshParts {
  readonly vertices: Float64Array;
  readonly indices: Uint32Array;
  readonly tree: BoxTree;
  readonly topology: Topology;
  readonly hierarchy: Hierarchy;
  readonly anchors: Float64Array;
  readonly sealed: boolean;
  readonly triangleCount: number;
  /** For a solid with shells that face inward: 1 at the first triangle of each such shell. */
  private inward: Uint8Array | null = null;
  private keptLobes: ConvexBody[] | null = null;

  /** Nodes of more than `mostFitted` triangles keep the tree's own bounds. Lowering it also makes the other fits quick. */
  constructor({ vertices, indices, tree, topology }: MeshParts, solid: boolean, mostFitted = MOST_FITTED) {
    super(solid, ...measureBounds(tree.bounds));
    this.vertices = vertices;
    this.indices = indices;
    this.tree = tree;
    this.topology = topology;
    this.sealed = topology.rim.length === 0;
    this.triangleCount = indices.length / 3;
    this.hierarchy = new Hierarchy(
      treeSplitter(
        tree,
        (start, end, box) => end - start <= mostFitted && this.fitTriangles(start, end, box, mostFitted < MOST_FITTED),
      ),
    );
    this.anchors = new Float64Array(3 * topology.anchors.length).map(
      (_, i) => vertices[3 * topology.anchors[(i / 3) | 0] + (i % 3)],
    );
    if (solid) this.inward = this.findInwardShells();
  }

  /** Sets the corners in the order that they were given. */
  givenTriangle(leaf: number, out: Triangle): void {
    const { vertices, indices } = this;
    out.a.load(vertices, 3 * indices[3 * leaf]);
    out.b.load(vertices, 3 * indices[3 * leaf + 1]);
    out.c.load(vertices, 3 * indices[3 * leaf + 2]);
  }

  triangle(leaf: number, out: Triangle): void {
    const { vertices, indices } = this;
    const turned = this.isTurned(leaf);
    out.a.load(vertices, 3 * indices[3 * leaf]);
    out.b.load(vertices, 3 * indices[3 * leaf + 1 + turned]);
    out.c.load(vertices, 3 * indices[3 * leaf + 2 - turned]);
  }

  neighbour(leaf: number, side: number): number {
    const twin = this.topology.twins[3 * leaf + (this.isTurned(leaf) ? 2 - side : side)];
    return twin < 0 ? -1 : (twin / 3) | 0;
  }

  override triangleNumber(leaf: number): number {
    return leaf;
  }

  contains(point: Vector): boolean {
    return this.solid && boxHolds(this.hierarchy.boxes, point) && Math.abs(windingNumber(this, point)) > WRAPPED;
  }

  /** Promises that the vertices will not move, so that a small mesh may keep its hull once a query has built it. */
  rigid(): this {
    let hull: Core | null = null;
    this.extremes = this.tree.bounds.subarray(0, 6);
    if (this.triangleCount <= MOST_HULLED) this.envelope = (): Core => (hull ??= hullOf(this.vertices, this.indices));
    return this;
  }

  /** Built on first use. Links and castings are often a few overlapping shells, each of them all but convex. */
  override get lobes(): readonly ConvexBody[] {
    const { envelope, topology } = this;
    if (envelope === null || !isSealed(this)) return super.lobes;
    if (this.keptLobes === null) {
      const { shellStarts } = topology;
      const whole = shellStarts.length < 2 || shellStarts.length > MOST_LOBES;
      const hulls = whole ? [envelope()] : Array.from(shellStarts, (start) => this.shellHull(start));
      this.keptLobes = hulls.map((hull) => new ConvexBody(hull));
    }
    return this.keptLobes;
  }

  stretched(stretch: Stretch): Body {
    const { indices, topology } = this;
    const vertices = stretch.applyToPoints(this.vertices);
    const tree = fitTree(this.tree.nodes, this.tree.order, triangleBoxes(vertices, indices), 3);
    // Only the signs of the volumes are used from here on.
    const sign = stretch.mirrors ? -1 : 1;
    const shellVolumes = topology.shellVolumes.map((volume) => sign * volume);
    const mirrored = { ...topology, shellVolumes, volume: sign * topology.volume };
    return new MeshBody({ vertices, indices, tree, topology: mirrored }, this.solid).rigid();
  }

  private shellHull(start: number): Core {
    const { shells } = this.topology;
    const corners = this.indices.filter((_, at) => shells[(at / 3) | 0] === start);
    return hullOf(this.vertices, corners);
  }

  private isTurned(leaf: number): number {
    return this.inward === null ? 0 : this.inward[Math.max(this.topology.shells[leaf], 0)];
  }

  private fitTriangles(start: number, end: number, box: Float64Array, quick: boolean): boolean {
    for (let i = start; i < end; i++) {
      this.givenTriangle(this.tree.order[i], fitted);
      fitter.addTriangle(fitted);
    }
    fitter.fit(box, quick);
    return true;
  }

  /** Shells face the way of the whole. One of the opposite volume is a cavity, or else an island wound the wrong way. */
  private findInwardShells(): Uint8Array | null {
    const { shellStarts, shellVolumes, volume } = this.topology;
    const [face, ahead] = [new Triangle(), new Vector()];
    let inward: Uint8Array | null = null;
    for (const [shell, start] of shellStarts.entries()) {
      let turned = volume < 0;
      this.givenTriangle(start, face);
      face.prepare();
      if (shellVolumes[shell] < 0 !== turned && face.hasArea) {
        ahead.scale(ahead.add(ahead.add(face.a, face.b), face.c), 1 / 3);
        turned = this.contains(ahead.addScaled(ahead, face.normal, JUST_OFF * this.size));
      }
      if (!turned) continue;
      inward ??= new Uint8Array(this.triangleCount);
      inward[start] = 1;
    }
    return inward;
  }
}

/** Of the vertices that triangles use. */
function hullOf(vertices: Float64Array, indices: Uint32Array): Core {
  const points = [...new Set(indices)].flatMap((at) => [vertices[3 * at], vertices[3 * at + 1], vertices[3 * at + 2]]);
  return convexHull({ points }).core as Core;
}
