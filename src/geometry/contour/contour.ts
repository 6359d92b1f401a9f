// Meshes a geometry from its signed distances: dual contouring (Ju et al. 2002) on an octree, which is refined wherever
// the mesh is found to stray from the surface, or the surface from the mesh.
// Each sign change gets a face, so the mesh is closed.

import { QueryResult } from '../../convex/result.ts';
import { OsculateError } from '../../core/errors.ts';
import { Vector } from '../../math/vector.ts';
import { FacetedGeometry } from '../faceted.ts';
import type { Geometry } from '../geometry.ts';
import { buildMeshParts, MeshGeometry, type MeshParts } from '../triangle-mesh.ts';
import { type Cube, type Edge, Octree } from './octree.ts';
import { OffsetField } from './offset-field.ts';
import { placeVertex } from './vertex.ts';

const MOST_CUBES = 1_000_000;
/** Only some points of each face are measured, so they are held to this part of the tolerance. */
const MEASURED = 0.7;
/** Of the geometry's size: how well triangles stand in for a geometry where only they will do. */
const FACET_TOLERANCE = 3e-3;

class Contour {
  private readonly octree: Octree;
  private round = 0;

  constructor(
    private readonly field: OffsetField,
    private readonly tolerance: number,
  ) {
    this.octree = new Octree(field);
  }

  run(): MeshParts | null {
    const { octree, tolerance } = this;
    const found = new QueryResult();
    let coarse = [octree.root];
    let parts: MeshParts | null = null;
    while (coarse.length > 0) {
      for (const cube of coarse) this.split(cube);
      const marked = new Set<Cube>();
      parts = this.build(marked);
      const geometry = parts && new MeshGeometry(parts, false);
      octree.feet = octree.feet.filter((foot) => !geometry?.findNearest(foot, MEASURED * tolerance, found));
      for (const foot of octree.feet) marked.add(octree.cubeAt(foot));
      // In a cube well under the tolerance, any vertex is near enough.
      coarse = [...marked].filter(({ side }) => side > 2 && side * octree.step > tolerance / 2);
    }
    return parts;
  }

  private split(cube: Cube): void {
    if (this.octree.leaves.size > MOST_CUBES) {
      throw new OsculateError('LIMIT_EXCEEDED', `A tolerance of ${this.tolerance} needs too many triangles. Raise it.`);
    }
    this.octree.split(cube);
  }

  /** Makes the mesh of the cubes as they stand, and marks those around faces that stray. */
  private build(marked: Set<Cube>): MeshParts | null {
    const { octree } = this;
    const faces: [Edge, Cube[]][] = [];
    const used: Cube[] = [];
    this.round++;
    for (const cube of octree.leaves) cube.crossings = [];
    for (const cube of octree.leaves) {
      cube.edges ??= octree.findEdges(cube);
      for (const edge of cube.edges) {
        if (edge.round === this.round) continue;
        edge.round = this.round;
        const cubes = edge.around.map((point) => octree.locate(point));
        // Beside a smaller cube, the halves of this edge make the faces.
        if (cubes.some(({ side }) => side < cube.side)) continue;
        for (const each of new Set(cubes)) if (each.crossings.push(edge.crossing) === 1) used.push(each);
        faces.push([edge, cubes]);
      }
    }
    const vertices = new Float64Array(3 * used.length);
    for (const [index, cube] of used.entries()) {
      if (cube.placed !== cube.crossings.length)
        cube.vertex = placeVertex(this.field, cube.crossings, cube.side * octree.step);
      cube.placed = cube.crossings.length;
      cube.index = index;
      cube.vertex.store(vertices, 3 * index);
    }
    const indices: number[] = [];
    for (const [edge, cubes] of faces) {
      if (cubes.some(({ vertex }, i) => vertex !== edge.face[i]) && !this.fits(edge, cubes)) {
        const largest = Math.max(...cubes.map(({ side }) => side));
        for (const cube of cubes) if (cube.side === largest) marked.add(cube);
        edge.face = [];
      }
      const [a, b, c, d] = [0, 1, 2, 3].map((i) => cubes[(i + edge.turn) % 4].index);
      if (a !== b && b !== c) indices.push(a, b, c);
      if (c !== d && d !== a) indices.push(a, c, d);
    }
    return indices.length > 0 ? buildMeshParts(vertices, Uint32Array.from(indices)) : null;
  }

  /** Chooses the diagonal that keeps nearer the surface, and says whether the face is then near enough. */
  private fits(edge: Edge, cubes: Cube[]): boolean {
    edge.face = cubes.map(({ vertex }) => vertex);
    const stray = (...corners: number[]): number => {
      const point = new Vector();
      for (const i of corners) point.addScaled(point, edge.face[(i + edge.turn) % 4], 1 / corners.length);
      return Math.abs(this.field.sample(point).value);
    };
    edge.turn = 0;
    edge.turn = +(stray(1, 3) < stray(0, 2));
    const places = [
      [0, 2],
      [0, 1, 2],
      [0, 2, 3],
      [0, 1],
      [1, 2],
      [2, 3],
      [3, 0],
    ];
    return places.every((corners) => stray(...corners) <= MEASURED * this.tolerance);
  }
}

/** A geometry grown by a radius, as a closed mesh; null if there is nothing to it. One without end is cut off at `extent`. */
export function contour(geometry: Geometry, radius: number, tolerance: number, extent?: number): MeshParts | null {
  return new Contour(new OffsetField(geometry, radius, tolerance, extent), tolerance).run();
}

/** A solid of triangles to stand in for a geometry grown by a radius. */
export function facet(geometry: Geometry, radius: number): Geometry {
  const tolerance = FACET_TOLERANCE * (geometry.size + radius);
  const parts =
    contour(geometry, radius, tolerance) ?? buildMeshParts(geometry.samplePoints.slice(0, 3), new Uint32Array(3));
  return new FacetedGeometry(parts, tolerance + geometry.deflection);
}
