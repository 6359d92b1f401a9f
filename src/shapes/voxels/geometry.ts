import { Centers } from '../../bvh/centers.ts';
import { obbContains } from '../../bvh/obb.ts';
import { type Bvh, ObbTree } from '../../bvh/obb-tree.ts';
import { fitAlignedTriangles, medianSplitter } from '../../bvh/splitters.ts';
import type { RayQuery } from '../../convex/result.ts';
import { type Meshing, measureBounds } from '../../geometry/geometry.ts';
import { TriangleGeometry } from '../../geometry/triangles.ts';
import { checkTriangleCount, type Triangles } from '../../math/mesh/triangles.ts';
import { Triangle } from '../../math/triangle.ts';
import { Vector } from '../../math/vector.ts';
import type { CellSet } from './cells.ts';

/** Two triangles for each of six faces. */
const LEAVES_A_CELL = 12;

/**
 * The solid that some cubes fill. Its leaves are the triangles of their exposed faces only, so there is no edge between
 * flush cubes for a normal to catch on. Leaf `12 * cell + 2 * face + half` has the corners `2 * half` to `2 * half + 2` of
 * its face.
 */
export class VoxelGeometry extends TriangleGeometry {
  readonly bvh: Bvh;
  readonly samplePoints: Float64Array;
  readonly watertight = true;
  readonly triangleCount: number;
  /** The exposed faces, each as `6 * cell + face`. */
  private readonly faces: Int32Array;

  constructor(
    private readonly set: CellSet,
    private readonly side: number,
  ) {
    const bounds = boundsOf(set.cells, side);
    super(true, ...measureBounds(bounds));
    this.bounds = bounds;
    const { faces, firsts } = survey(set);
    this.faces = Int32Array.from(faces);
    this.triangleCount = 2 * faces.length;
    this.samplePoints = Float64Array.from({ length: 3 * firsts.length }, (_, i) => {
      return side * (set.cells[3 * firsts[(i / 3) | 0] + (i % 3)] + 0.5);
    });
    this.bvh = this.buildBvh();
  }

  triangle(leaf: number, { a, b, c }: Triangle): void {
    const first = 2 * (leaf & 1);
    this.corner(leaf >> 1, first, a);
    this.corner(leaf >> 1, first + 1, b);
    this.corner(leaf >> 1, (first + 2) & 3, c);
  }

  /** Across an edge the surface turns down the same cube, goes on over the next, or turns up the one beyond that. */
  neighbour(leaf: number, side: number): number {
    if (side === 2) return leaf ^ 1;
    const cell = (leaf / LEAVES_A_CELL) | 0;
    const face = (leaf >> 1) % 6;
    const toward = faceBeyond(face, 2 * (leaf & 1) + side);
    const next = this.set.across(cell, toward);
    if (next < 0) return leafAt(cell, toward, face);
    const above = this.set.across(next, face);
    return above < 0 ? leafAt(next, face, toward ^ 1) : leafAt(above, toward ^ 1, face ^ 1);
  }

  contains(point: Vector): boolean {
    return obbContains(this.bvh.boxes, point) && this.cellAt(point) >= 0;
  }

  override raycast(ray: RayQuery, radius: number): boolean {
    if (!super.raycast(ray, radius)) return false;
    if (ray.result.triangleA < 0) ray.result.triangleA = LEAVES_A_CELL * this.cellAt(ray.origin);
    return true;
  }

  override partNumber(leaf: number): number {
    return Math.floor(leaf / LEAVES_A_CELL);
  }

  override triangulate(radius: number, meshing: Meshing): Triangles {
    if (radius > 0) return super.triangulate(radius, meshing);
    checkTriangleCount(this.triangleCount);
    const { faces } = this;
    const vertices = new Float64Array(12 * faces.length);
    const point = new Vector();
    for (let i = 0; i < 4 * faces.length; i++) this.corner(faces[i >> 2], i & 3, point).store(vertices, 3 * i);
    const indices = new Uint32Array(6 * faces.length).map((_, i) => 4 * ((i / 6) | 0) + [0, 1, 2, 2, 3, 0][i % 6]);
    return { vertices, indices, solid: true };
  }

  private cellAt({ x, y, z }: Vector): number {
    const { side } = this;
    return this.set.find(Math.floor(x / side), Math.floor(y / side), Math.floor(z / side));
  }

  /** `cellFace` is `6 * cell + face`. The corners run anticlockwise from outside. */
  private corner(cellFace: number, corner: number, out: Vector): Vector {
    const { set, side } = this;
    const at = 3 * ((cellFace / 6) | 0);
    const face = cellFace % 6;
    // A corner is where its face meets those beyond the edges before and after it. Each odd one is on the high side.
    const highs = highBit(face) | highBit(faceBeyond(face, corner)) | highBit(faceBeyond(face, (corner + 3) & 3));
    out.x = side * (set.cells[at] + (highs & 1));
    out.y = side * (set.cells[at + 1] + ((highs >> 1) & 1));
    out.z = side * (set.cells[at + 2] + (highs >> 2));
    return out;
  }

  private buildBvh(): Bvh {
    const centers = new Centers();
    const triangle = new Triangle();
    const { a, c } = triangle;
    centers.reserve(this.triangleCount);
    for (const [i, face] of this.faces.entries()) {
      this.triangle(2 * face, triangle);
      a.add(a, c);
      for (let half = 0; half < 2; half++) centers.place(2 * i + half, a.x / 2, a.y / 2, a.z / 2, 2 * face + half);
    }
    const load = (leaf: number, out: Triangle): void => this.triangle(leaf, out);
    return new ObbTree(
      medianSplitter(centers, this.triangleCount, (start, end, box) =>
        fitAlignedTriangles(centers, start, end, load, box),
      ),
    );
  }
}

/** For each face, the faces of the same cube beyond its four edges, anticlockwise from outside. */
const FACES_BEYOND = [2, 5, 3, 4, 4, 3, 5, 2, 4, 1, 5, 0, 0, 5, 1, 4, 0, 3, 1, 2, 2, 1, 3, 0];

function faceBeyond(face: number, edge: number): number {
  return FACES_BEYOND[4 * face + edge];
}

function highBit(face: number): number {
  return (face & 1) << (face >> 1);
}

/** The triangle of a face that has its edge toward another. */
function leafAt(cell: number, face: number, toward: number): number {
  return LEAVES_A_CELL * cell + 2 * face + +(faceBeyond(face, 2) === toward || faceBeyond(face, 3) === toward);
}

function boundsOf(cells: Int32Array, side: number): Float64Array {
  const bounds = new Float64Array(6).fill(Number.POSITIVE_INFINITY, 0, 3).fill(Number.NEGATIVE_INFINITY, 3);
  for (let i = 0; i < cells.length; i++) {
    bounds[i % 3] = Math.min(bounds[i % 3], side * cells[i]);
    bounds[(i % 3) + 3] = Math.max(bounds[(i % 3) + 3], side * (cells[i] + 1));
  }
  return bounds;
}

/** Lists the exposed faces, and the first cell of each group that shares faces, by flood fill. */
function survey(set: CellSet): { faces: number[]; firsts: number[] } {
  const { cells } = set;
  const [faces, firsts, pending]: number[][] = [[], [], []];
  const seen = new Uint8Array(cells.length / 3);
  for (let first = 0; first < seen.length; first++) {
    if (seen[first] || set.find(cells[3 * first], cells[3 * first + 1], cells[3 * first + 2]) !== first) continue;
    firsts.push(first);
    seen[first] = 1;
    for (let cell: number | undefined = first; cell !== undefined; cell = pending.pop()) {
      for (let face = 0; face < 6; face++) {
        const next = set.across(cell, face);
        if (next < 0) faces.push(6 * cell + face);
        else if (!seen[next]) {
          seen[next] = 1;
          pending.push(next);
        }
      }
    }
  }
  return { faces, firsts };
}
