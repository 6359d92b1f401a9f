import { buildTree } from '../../bvh/build.ts';
import { LARGEST, readPoints } from '../../core/checks.ts';
import { refuse } from '../../core/errors.ts';
import type { PointList } from '../../core/types.ts';
import { readShape } from '../../geometry/collider.ts';
import { measureBounds } from '../../geometry/geometry.ts';
import type { Deformation } from '../../geometry/motion.ts';
import type { CastQuery, ShapeJSON } from '../../geometry/shape.ts';
import { type SubShapeTree, treeOfOne } from '../../geometry/sub-shapes.ts';
import { type MeshParts, triangleBoxes } from '../../geometry/triangle-mesh.ts';
import { findTopology, measureShells, SEAM, type Topology } from '../../math/mesh/topology.ts';
import { ConcaveShape } from '../../query/engine.ts';
import { type Mesh, type MeshOptions, readMesh } from '../mesh/mesh.ts';
import { RefittedGeometry } from './geometry.ts';
import { buildJoinedTree } from './joined-tree.ts';
import { MovingVertices } from './moving-vertices.ts';
import { Refitter } from './refit.ts';
import { castAgainstItself } from './self-cast.ts';
import { findCrossings, seamOf } from './self-intersections.ts';
import { countParted, findStitches } from './stitches.ts';

/** A triangle mesh whose vertices can move. */
export class DeformableMesh extends ConcaveShape {
  readonly type = 'deformableMesh';
  /** Flat, as of the last `update`. The queries read these very arrays, so do not write to them. */
  readonly vertices: Float64Array;
  /** Three for each triangle. */
  readonly indices: Uint32Array;
  /** Whether what is wholly inside the mesh overlaps it. It is settled when the mesh is made. */
  readonly solid: boolean;
  /** @internal */
  declare tree: SubShapeTree;
  /** @internal Only the large nodes of its tree have their bounds kept. */
  parts: MeshParts;
  /** @internal Worlds watch this. */
  revision = 0;
  private refitter: Refitter;
  private topology: Topology;
  /** Those of the topology; those that the mesh was made with; and how many of the latter have parted. */
  private stitches: number[];
  private readonly firstStitches: number[];
  private parted = 0;

  /** @internal */
  constructor(
    vertices: Float64Array,
    indices: Uint32Array,
    private readonly givenSolid?: boolean,
  ) {
    const topology = findTopology(vertices, indices, sizeOf(vertices, indices));
    const solid = givenSolid ?? (topology.rim.length === 0 && topology.volume > 0);
    const refitter = refitterOf(vertices, indices, topology);
    const parts = partsOf(vertices, indices, topology, refitter);
    super(treeOfOne(new RefittedGeometry(parts, solid)));
    this.vertices = vertices;
    this.indices = indices;
    this.solid = solid;
    this.parts = parts;
    this.refitter = refitter;
    this.topology = topology;
    this.stitches = this.firstStitches = findStitches(vertices, indices, topology);
  }

  /** Moves every vertex, in linear time while the tree is good. Queries and worlds see the change at once. */
  update(vertices: PointList): void {
    const isSound = isSoundArray(vertices, this.vertices.length);
    this.vertices.set(isSound ? vertices : this.read(vertices, 'deformableMesh update vertices'));
    this.refitter.refit(this.vertices);
    this.updateTopology();
    this.parts = partsOf(this.vertices, this.indices, this.topology, this.refitter);
    this.tree = treeOfOne(new RefittedGeometry(this.parts, this.solid));
    this.revision++;
  }

  /** @internal The mesh on its way to a caller's `to.vertices`. */
  deform(vertices: PointList, name: string): Deformation {
    return new MovingVertices(this.parts, this.solid, this.read(vertices, name));
  }

  /** @internal */
  castAgainstItself(query: CastQuery): boolean {
    return castAgainstItself(query);
  }

  toJSON(): ShapeJSON {
    const { type, vertices, indices, solid } = this;
    // The default could come out otherwise for vertices that have moved.
    const stated = this.givenSolid !== undefined || this.revision > 0;
    return { type, vertices: Array.from(vertices), indices: Array.from(indices), ...(stated && { solid }) };
  }

  private read(vertices: PointList, name: string): Float64Array {
    const points = readPoints(vertices, name, 3);
    const { length } = this.vertices;
    if (points.length === length) return points;
    refuse('INVALID_SHAPE', `The count of ${name}`, `${length / 3}, as when the mesh was made`, points.length / 3);
  }

  /** A seam may have come apart or closed again, and a solid may have turned inside out. */
  private updateTopology(): void {
    const { vertices, indices, topology } = this;
    const seam = seamOf(this.refitter.tree);
    const parted = countParted(this.firstStitches, vertices, seam);
    const isTorn = this.stitches === this.firstStitches ? parted > 0 : countParted(this.stitches, vertices, seam) > 0;
    if (isTorn || parted < this.parted) {
      this.topology = findTopology(vertices, indices, seam / SEAM);
      this.stitches = findStitches(vertices, indices, this.topology);
      this.refitter = refitterOf(vertices, indices, this.topology);
    } else if (this.solid) this.topology = { ...topology, ...measureShells(vertices, indices, topology.shells) };
    this.parted = parted;
  }
}

/** Such an array needs no checked copy, which would be a third of the work of an update. */
function isSoundArray(list: PointList, length: number): list is Float32Array | Float64Array {
  if (!(list instanceof Float32Array || list instanceof Float64Array) || list.length !== length) return false;
  for (let i = 0; i < length; i++) if (!(Math.abs(list[i]) <= LARGEST)) return false;
  return true;
}

/** Of the vertices that triangles use, as a tree's root would give it. The tree itself waits on the topology. */
function sizeOf(vertices: Float64Array, indices: Uint32Array): number {
  const bounds = new Float64Array(6).fill(Number.POSITIVE_INFINITY, 0, 3).fill(Number.NEGATIVE_INFINITY, 3);
  for (const vertex of indices) {
    for (let axis = 0; axis < 3; axis++) {
      bounds[axis] = Math.min(bounds[axis], vertices[3 * vertex + axis]);
      bounds[axis + 3] = Math.max(bounds[axis + 3], vertices[3 * vertex + axis]);
    }
  }
  return measureBounds(bounds)[0];
}

function refitterOf(vertices: Float64Array, indices: Uint32Array, { twins }: Topology): Refitter {
  const refitter = new Refitter(buildJoinedTree(twins), indices);
  refitter.refit(vertices);
  return refitter;
}

/** With the refitted tree, or one built for these very vertices while that is degraded. */
function partsOf(vertices: Float64Array, indices: Uint32Array, topology: Topology, refitter: Refitter): MeshParts {
  const tree = refitter.isDegraded ? buildTree(triangleBoxes(vertices, indices), 3) : refitter.tree;
  return { vertices, indices, tree, topology };
}

/** Makes a mesh, as `mesh` does, whose vertices `update` can move. It cannot be part of another shape. */
export function deformableMesh(options: MeshOptions): DeformableMesh {
  const { vertices, indices, solid } = readMesh(options, 'deformableMesh');
  return new DeformableMesh(vertices, indices, solid);
}

/**
 * The pairs of a mesh's triangles that touch or cross, in order and each with the lower number first. Neighbours count
 * only where they have more in common than their shared corner or edge.
 */
export function selfIntersections(mesh: Mesh | DeformableMesh): [number, number][] {
  const { type, parts } = readShape(mesh, 'mesh') as Mesh;
  if (!parts) refuse('INVALID_ARGUMENT', 'mesh', 'a mesh or a deformableMesh, such as toMesh makes', type);
  return findCrossings(parts);
}
