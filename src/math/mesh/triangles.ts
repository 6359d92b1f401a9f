import { OsculateError } from '../../core/errors.ts';
import type { Transform } from '../transform.ts';
import { Vector } from '../vector.ts';

/** A mesh in the making: flat vertices, and three indices a triangle, anticlockwise from outside. */
export interface Triangles {
  vertices: ArrayLike<number>;
  indices: ArrayLike<number>;
  /** Whether they bound a solid. */
  solid: boolean;
}

const MOST_TRIANGLES = 2 ** 23;

/** Refuses a mesh that is about to grow past any real use. */
export function checkTriangleCount(count: number, most = MOST_TRIANGLES): void {
  if (count <= most) return;
  throw new OsculateError('LIMIT_EXCEEDED', `The mesh would need over ${most} triangles. Ask for a larger tolerance.`);
}

/** Splits convex faces into fans. */
export function fanOut(faces: readonly (readonly number[])[]): number[] {
  return faces.flatMap((face) => face.slice(2).flatMap((corner, i) => [face[0], face[i + 1], corner]));
}

/** Winds every triangle the other way. */
export function reverse({ vertices, indices, solid }: Triangles): Triangles {
  return { vertices, indices: Uint32Array.from(indices, (_, i) => indices[i - (i % 3) + ((3 - (i % 3)) % 3)]), solid };
}

export function concatenate(pieces: Triangles[]): Triangles {
  const total = (key: 'vertices' | 'indices'): number => pieces.reduce((sum, piece) => sum + piece[key].length, 0);
  const [vertices, indices] = [new Float64Array(total('vertices')), new Uint32Array(total('indices'))];
  let [vertexEnd, indexEnd] = [0, 0];
  for (const piece of pieces) {
    vertices.set(piece.vertices, vertexEnd);
    for (let i = 0; i < piece.indices.length; i++) indices[indexEnd++] = piece.indices[i] + vertexEnd / 3;
    vertexEnd += piece.vertices.length;
  }
  return { vertices, indices, solid: pieces.every(({ solid }) => solid) };
}

export function transformTriangles(triangles: Triangles, transform: Transform): Triangles {
  const vertices = Float64Array.from(triangles.vertices);
  const point = new Vector();
  for (let at = 0; at < vertices.length; at += 3)
    transform.transformPoint(point.load(vertices, at), point).store(vertices, at);
  return { ...triangles, vertices };
}
