import type { Quaternion, Vec3 } from '../../core/types.ts';
import { weldExactly } from '../../math/mesh/weld.ts';
import { Vector } from '../../math/vector.ts';
import { checkLimit } from './faults.ts';

/** Triangles on plain arrays: three numbers a vertex and three indices a triangle. With no indices, a point cloud. */
export interface Geometry {
  vertices: Float64Array;
  indices: Uint32Array;
  /** True where the file says that this is a solid, however its triangles came out. */
  solid?: boolean;
  /** For a stretched copy of another geometry. Its own arrays are worked out only if they are read. */
  instanceOf?: { original: Geometry; stretch: readonly number[] };
  /** Where the triangles only approximate curved faces. */
  surface?: ExactSurface;
}

/** The curved faces of a STEP or IFC part. */
export interface ExactSurface {
  /** How far the triangles may stray from them. */
  deflection: number;
  remesh(deflection: number): Promise<Geometry>;
}

/** How STEP and IFC are meshed. */
export interface MeshingChoices {
  /** Given the file's unit, the deflection as a length in its numbers. Undefined for the default. */
  deflection?(unit: string | null): number | undefined;
  onProgress?(done: number, total: number): void;
  /** The libraries, where the caller has started them. */
  occt?: object;
  webIfc?: object;
}

/** Geometry in a rigid place. Scale is already in the vertices, and instances share one `geometry` object. */
export interface Part {
  /** Empty where the file gives none. */
  name: string;
  /** IFC's GlobalId, or the path through the assembly, where there is more to it than the name. It may repeat. */
  id?: string;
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

/** A point cloud. A sensor writes NaN where it saw nothing, and such points are left out. It overwrites `points`. */
export function modelOfPoints(points: Float64Array, warnings: string[] = []): Model {
  checkLimit('points', points.length / 3);
  let kept = 0;
  for (let i = 0; i < points.length; i += 3) {
    if (!Number.isFinite(points[i] + points[i + 1] + points[i + 2])) continue;
    for (let axis = 0; axis < 3; axis++) points[kept++] = points[i + axis];
  }
  if (kept < points.length) warnings.push(`${(points.length - kept) / 3} points are not finite, and are left out.`);
  const geometry = { vertices: points.subarray(0, kept), indices: new Uint32Array() };
  return { parts: kept > 0 ? [partAtOrigin('', geometry)] : [], unit: null, warnings };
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

/** The area, and the volume, which is negative for a closed mesh that is wound inward. */
export function measure({ vertices, indices }: Geometry): { area: number; volume: number } {
  const [a, b, c, origin] = [new Vector(), new Vector(), new Vector(), new Vector().load(vertices)];
  let [area, volume] = [0, 0];
  for (let i = 0; i < indices.length; i += 3) {
    a.load(vertices, 3 * indices[i]);
    b.load(vertices, 3 * indices[i + 1]).subtract(b, a);
    b.cross(b, c.load(vertices, 3 * indices[i + 2]).subtract(c, a));
    area += b.length() / 2;
    volume += b.dot(a.subtract(a, origin)) / 6;
  }
  return { area, volume };
}

/** Merges vertices that are at one place, as STL has about six of each. It overwrites `corners`. */
export function shareCorners(corners: Float64Array | Float32Array, triangles?: Uint32Array): Geometry {
  // Each corner names the first at its place, which has by then been moved down and numbered.
  const numbers = weldExactly(corners, 6);
  let count = 0;
  for (let corner = 0; corner < numbers.length; corner++) {
    if (numbers[corner] < corner) numbers[corner] = numbers[numbers[corner]];
    else {
      for (let axis = 0; axis < 3; axis++) corners[3 * count + axis] = corners[3 * corner + axis];
      numbers[corner] = count++;
    }
  }
  return {
    vertices: new Float64Array(corners.subarray(0, 3 * count)),
    indices: triangles?.map((corner) => numbers[corner]) ?? numbers,
  };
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
