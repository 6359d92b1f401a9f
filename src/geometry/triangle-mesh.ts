import { buildTree } from '../bvh/build.ts';
import { obbContains } from '../bvh/obb.ts';
import { fitters, MOST_FITTED } from '../bvh/obb-fit.ts';
import { ObbTree } from '../bvh/obb-tree.ts';
import { LEAF_SIZE, subsetSplitter } from '../bvh/splitters.ts';
import type { BoxTree } from '../bvh/tree.ts';
import type { Core } from '../convex/core.ts';
import { hullCore } from '../convex/hull-core.ts';
import { buildHull, gatherPoints } from '../math/hull/hull.ts';
import { distinct, findTopology, type Topology } from '../math/mesh/topology.ts';
import { reverse, type Triangles } from '../math/mesh/triangles.ts';
import { Triangle } from '../math/triangle.ts';
import { Vector } from '../math/vector.ts';
import { type Meshing, measureBounds } from './geometry.ts';
import { TriangleGeometry } from './triangles.ts';
import { windingNumber } from './winding.ts';

/** Just over a half, which is what an open sheet wraps around a point beside it. */
const WRAPPED = 0.5 + 1e-9;
/** How far in front of a face, as a part of the mesh's size, to ask whether that is outside. */
const JUST_OFF = 1e-9;

/** With more triangles than this, building the hull would stall a query for longer than it is likely to repay. */
const MOST_HULLED = 4096;

/** Everything that a mesh holds, as flat arrays. A stored one is rebuilt from this without any geometry. */
export interface MeshParts {
  readonly vertices: Float64Array;
  readonly indices: Uint32Array;
  /** Of at most `LEAF_SIZE` triangles a leaf. Its `bounds` can be had again in linear time, from `fitTree` and `triangleBoxes`. */
  readonly tree: BoxTree;
  readonly topology: Topology;
}

export function buildMeshParts(vertices: Float64Array, indices: Uint32Array): MeshParts {
  const tree = buildTree(triangleBoxes(vertices, indices), 3, LEAF_SIZE);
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

export class MeshGeometry extends TriangleGeometry implements MeshParts {
  readonly vertices: Float64Array;
  readonly indices: Uint32Array;
  readonly tree: BoxTree;
  readonly topology: Topology;
  readonly bvh: ObbTree;
  readonly samplePoints: Float64Array;
  readonly watertight: boolean;
  readonly triangleCount: number;
  /** For a solid with shells that face inward: 1 at the first triangle of each such shell. */
  private inward: Uint8Array | null = null;
  /** A rigid mesh's bounding sphere, which spares the winding number in the corners of a round mesh's box. */
  private readonly sphereCenter = new Vector();
  private squaredRadius = Infinity;

  /** Nodes of more than `mostFitted` triangles keep the tree's own bounds. Lowering it also makes the other fits quick. */
  constructor({ vertices, indices, tree, topology }: MeshParts, solid: boolean, mostFitted = MOST_FITTED) {
    super(solid, ...measureBounds(tree.bounds));
    this.vertices = vertices;
    this.indices = indices;
    this.tree = tree;
    this.topology = topology;
    this.watertight = topology.rim.length === 0;
    this.triangleCount = indices.length / 3;
    this.bvh = new ObbTree(
      subsetSplitter(
        tree,
        (items, start, end, box) =>
          end - start <= mostFitted && this.fitTriangles(items, start, end, box, mostFitted < MOST_FITTED),
        (leaf, out) => this.boxCenter(leaf, out),
      ),
    );
    this.samplePoints = gatherPoints(vertices, topology.anchors);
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
    if (!this.solid || !obbContains(this.bvh.boxes, point)) return false;
    if (squaredDistance(this.sphereCenter, point.x, point.y, point.z) > this.squaredRadius) return false;
    return Math.abs(windingNumber(this, point)) > WRAPPED;
  }

  /** Promises that the vertices will not move, so that a small mesh may keep its hull once a query has built it. */
  protected rigid(): void {
    let hull: Core | null = null;
    this.bounds = this.tree.bounds.subarray(0, 6);
    if (this.solid) this.fitSphere();
    if (this.triangleCount <= MOST_HULLED) this.convexHull = (): Core => (hull ??= hullOf(this.vertices, this.indices));
  }

  override triangulate(radius: number, meshing: Meshing): Triangles {
    if (radius > 0) return super.triangulate(radius, meshing);
    const { vertices, indices, solid } = this;
    return solid && this.topology.volume < 0 ? reverse(this) : { vertices, indices, solid };
  }

  private fitSphere(): void {
    const { vertices, sphereCenter: center } = this;
    center.scale(center.add(center.load(this.tree.bounds), new Vector().load(this.tree.bounds, 3)), 0.5);
    let farthest = 0;
    for (let at = 0; at < vertices.length; at += 3)
      farthest = Math.max(farthest, squaredDistance(center, vertices[at], vertices[at + 1], vertices[at + 2]));
    this.squaredRadius = farthest;
  }

  private isTurned(leaf: number): number {
    return this.inward === null ? 0 : this.inward[Math.max(this.topology.shells[leaf], 0)];
  }

  private fitTriangles(items: Uint32Array, start: number, end: number, box: Float64Array, quick: boolean): boolean {
    const load = (i: number, out: Triangle): void => this.givenTriangle(items[start + i], out);
    return fitters.get().fitTriangles(end - start, load, box, quick);
  }

  /** The two triangles of a quad mostly have one box, which keeps them together in the BVH. */
  private boxCenter(leaf: number, out: Vector): void {
    const { triangle } = fitters.get();
    const { a, b, c } = triangle;
    this.givenTriangle(leaf, triangle);
    out.x = (Math.min(a.x, b.x, c.x) + Math.max(a.x, b.x, c.x)) / 2;
    out.y = (Math.min(a.y, b.y, c.y) + Math.max(a.y, b.y, c.y)) / 2;
    out.z = (Math.min(a.z, b.z, c.z) + Math.max(a.z, b.z, c.z)) / 2;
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

function squaredDistance(from: Vector, x: number, y: number, z: number): number {
  return (x - from.x) * (x - from.x) + (y - from.y) * (y - from.y) + (z - from.z) * (z - from.z);
}

/** Of the vertices that triangles use. */
function hullOf(vertices: Float64Array, indices: Uint32Array): Core {
  const used = distinct(indices, vertices.length / 3);
  return hullCore(buildHull(gatherPoints(vertices, used)));
}
