import type { Quaternion, Vec3 } from '../../base/types.ts';

/** Triangles on plain arrays: three numbers a vertex and three indices a triangle. */
export interface Geometry {
  vertices: Float64Array;
  indices: Uint32Array;
}

/** Geometry in a rigid place. Scale is already in the vertices, and instances share one `geometry` object. */
export interface Part {
  /** Empty where the file gives none. */
  name: string;
  geometry: Geometry;
  position: Vec3;
  rotation: Quaternion;
}

/** What a reader makes of a file, before any shape is built. */
export interface Model {
  parts: Part[];
  unit: string | null;
  warnings: string[];
}

export function partAtOrigin(name: string, geometry: Geometry): Part {
  return { name, geometry, position: [0, 0, 0], rotation: [0, 0, 0, 1] };
}

/** One geometry that holds all the pieces. */
export function mergeGeometry(pieces: Geometry[]): Geometry {
  if (pieces.length === 1) return pieces[0];
  const vertices = new Float64Array(pieces.reduce((sum, piece) => sum + piece.vertices.length, 0));
  const indices = new Uint32Array(pieces.reduce((sum, piece) => sum + piece.indices.length, 0));
  let vertexCount = 0;
  let corner = 0;
  for (const piece of pieces) {
    vertices.set(piece.vertices, 3 * vertexCount);
    for (let i = 0; i < piece.indices.length; i++) indices[corner++] = vertexCount + piece.indices[i];
    vertexCount += piece.vertices.length / 3;
  }
  return { vertices, indices };
}

/** Cuts geometries out of one pool of vertices. Each keeps only those it uses, so strays never reach a hull. */
export class VertexPool {
  /** Between calls, all zero. */
  private readonly renumbered: Uint32Array;

  constructor(private readonly vertices: Float64Array) {
    this.renumbered = new Uint32Array(vertices.length / 3);
  }

  /** Keeps the order of both vertices and triangles. */
  extract(indices: Uint32Array): Geometry {
    const { renumbered, vertices: pool } = this;
    const seen = new Uint32Array(Math.min(indices.length, renumbered.length));
    let count = 0;
    for (let i = 0; i < indices.length; i++) {
      if (renumbered[indices[i]] === 0) seen[count++] = indices[i];
      renumbered[indices[i]] = 1;
    }
    if (count === renumbered.length) {
      renumbered.fill(0);
      return { vertices: pool, indices };
    }
    const used = seen.subarray(0, count).sort();
    const vertices = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) {
      renumbered[used[i]] = i;
      for (let axis = 0; axis < 3; axis++) vertices[3 * i + axis] = pool[3 * used[i] + axis];
    }
    const geometry = { vertices, indices: indices.map((index) => renumbered[index]) };
    for (let i = 0; i < count; i++) renumbered[used[i]] = 0;
    return geometry;
  }
}
