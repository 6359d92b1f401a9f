import { readPoints } from '../../base/checks.ts';
import { refuse } from '../../base/errors.ts';
import type { PointList } from '../../base/types.ts';
import { buildTree } from '../../bvh/build.ts';
import type { ShapeJSON } from '../../shapes/shape.ts';
import { type Assembly, assemble } from '../assembly.ts';
import { Morph } from '../deforming/morph.ts';
import { Refitter, SMALL } from '../deforming/refit.ts';
import { coincide, seamOf } from '../deforming/self-intersections.ts';
import { ConcaveShape } from '../engine.ts';
import { nextSide } from '../mesh/edges.ts';
import { buildMeshParts, MeshBody, type MeshParts, triangleBoxes } from '../mesh/mesh-body.ts';
import { findTopology, measureShells, SEAM } from '../mesh/topology.ts';
import { weldExactly } from '../mesh/weld.ts';
import { type MeshOptions, readMesh } from './mesh.ts';

/** A tree that has grown this many times looser than it has been is built anew. */
const DEGRADED = 2;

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
  declare assembly: Assembly;
  /** @internal Only the large nodes of its tree have their bounds kept. */
  parts: MeshParts;
  /** @internal Worlds watch this. */
  revision = 0;
  private refitter: Refitter;
  private tightest: number;
  /** Pairs of vertices that the topology takes for one. */
  private stitches: number[];

  /** @internal */
  constructor(
    parts: MeshParts,
    private readonly givenSolid?: boolean,
  ) {
    const solid = givenSolid ?? (parts.topology.rim.length === 0 && parts.topology.volume > 0);
    super(assemble(new MeshBody(parts, solid, SMALL)));
    this.vertices = parts.vertices;
    this.indices = parts.indices;
    this.solid = solid;
    this.parts = parts;
    this.refitter = new Refitter(parts.tree, parts.indices);
    this.tightest = this.refitter.refit(parts.vertices);
    this.stitches = findStitches(parts);
  }

  /** Moves every vertex, in linear time but for a rare rebuild. Queries and worlds see the change at once. */
  update(vertices: PointList): void {
    const { indices, solid } = this;
    this.vertices.set(this.read(vertices, 'deformableMesh update vertices'));
    const looseness = this.refitter.refit(this.vertices);
    if (looseness > DEGRADED * this.tightest) {
      const tree = buildTree(triangleBoxes(this.vertices, indices), 3);
      this.parts = { ...this.parts, tree };
      this.refitter = new Refitter(tree, indices);
      this.tightest = this.refitter.refit(this.vertices);
    } else this.tightest = Math.min(this.tightest, looseness);
    this.updateTopology();
    this.assembly = assemble(new MeshBody(this.parts, solid, SMALL));
    this.revision++;
  }

  /** @internal The mesh on its way to a caller's `to.vertices`. */
  morph(vertices: PointList, name: string): Morph {
    return new Morph(this, this.read(vertices, name));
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

  /** A seam may have come apart, and a solid may have turned inside out. */
  private updateTopology(): void {
    const { parts, stitches, vertices, indices } = this;
    const { topology } = parts;
    const seam = seamOf(parts);
    if (stitches.some((u, i) => i % 2 === 0 && !coincide(vertices, u, stitches[i + 1], seam))) {
      this.parts = { ...parts, topology: findTopology(vertices, indices, seam / SEAM) };
      this.stitches = findStitches(this.parts);
    } else if (this.solid) {
      this.parts = { ...parts, topology: { ...topology, ...measureShells(vertices, indices, topology.shells) } };
    }
  }
}

function findStitches({ vertices, indices, topology }: MeshParts): number[] {
  const stitches: number[] = [];
  const welded = weldExactly(vertices);
  indices.forEach((vertex, side) => {
    const twin = topology.twins[side];
    if (welded[vertex] !== vertex) stitches.push(vertex, welded[vertex]);
    if (twin >= 0 && welded[indices[nextSide(twin)]] !== welded[vertex]) stitches.push(vertex, indices[nextSide(twin)]);
  });
  return stitches;
}

/** Makes a mesh, as `mesh` does, whose vertices `update` can move. It cannot be part of another shape. */
export function deformableMesh(options: MeshOptions): DeformableMesh {
  const { vertices, indices, solid } = readMesh(options, 'deformableMesh');
  return new DeformableMesh(buildMeshParts(vertices, indices), solid);
}
