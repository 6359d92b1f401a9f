// Writers on plain arrays. STL and OBJ have no transforms, so their parts are written in world space.
import { OsculateError } from '../../core/errors.ts';
import { Vector } from '../../math/vector.ts';
import { type Geometry, mergeGeometry, type Part } from '../model/model.ts';
import { worldGeometry } from '../model/placement.ts';
import { Stl } from '../readers/stl.ts';
import { viewOf } from '../readers/text.ts';

/** Joins pieces of a file. Text is encoded piece by piece, so that the whole may be longer than any string. */
export function joinBytes(pieces: Iterable<string | Uint8Array>): Uint8Array {
  const encoder = new TextEncoder();
  const chunks = Array.from(pieces, (piece) => (typeof piece === 'string' ? encoder.encode(piece) : piece));
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

export function toFloat32(vertices: Float64Array, format: string): Float32Array {
  const rounded = Float32Array.from(vertices);
  const overflow = rounded.findIndex((coordinate) => !Number.isFinite(coordinate));
  if (overflow < 0) return rounded;
  const message = `${format} stores float32, which cannot hold the coordinate ${vertices[overflow]}. Write OBJ instead.`;
  throw new OsculateError('LIMIT_EXCEEDED', message);
}

export function encodeOBJ(parts: Part[]): Uint8Array {
  return joinBytes(objText(parts));
}

export function encodeTextSTL(parts: Part[]): Uint8Array {
  return joinBytes(stlText(parts));
}

/** Binary STL has neither parts nor names: all triangles become one solid. */
export function encodeBinarySTL(parts: Part[]): Uint8Array {
  const geometry = mergeGeometry(parts.map(worldGeometry));
  const { indices } = geometry;
  const vertices = toFloat32(geometry.vertices, 'Binary STL');
  const count = indices.length / 3;
  const bytes = new Uint8Array(Stl.Header + Stl.Facet * count);
  const view = viewOf(bytes);
  new TextEncoder().encodeInto('Binary STL from Osculate', bytes);
  view.setUint32(Stl.CountAt, count, true);
  for (let triangle = 0; triangle < count; triangle++) {
    const start = Stl.Header + Stl.Facet * triangle;
    const normal = normalOf(geometry, triangle);
    for (let i = 0; i < 3; i++) view.setFloat32(start + 4 * i, normal[i], true);
    for (let i = 0; i < 9; i++) {
      const vertex = indices[3 * triangle + Math.floor(i / 3)];
      view.setFloat32(start + Stl.Normal + 4 * i, vertices[3 * vertex + (i % 3)], true);
    }
  }
  return bytes;
}

function* objText(parts: Part[]): Generator<string> {
  let first = 1;
  for (const part of parts) {
    const { vertices, indices } = worldGeometry(part);
    yield `o ${oneLine(part.name)}\n`;
    yield* lines(vertices.length / 3, (vertex) => `v ${triple(vertices, vertex)}`);
    yield* lines(indices.length / 3, (triangle) => `f ${triple(indices, triangle, first)}`);
    first += vertices.length / 3;
  }
}

function* stlText(parts: Part[]): Generator<string> {
  for (const part of parts) {
    const geometry = worldGeometry(part);
    const corner = (at: number): string => `    vertex ${triple(geometry.vertices, geometry.indices[at])}\n`;
    yield `solid ${oneLine(part.name)}\n`;
    yield* lines(geometry.indices.length / 3, (triangle) => {
      const corners = corner(3 * triangle) + corner(3 * triangle + 1) + corner(3 * triangle + 2);
      return `facet normal ${normalOf(geometry, triangle).join(' ')}\n  outer loop\n${corners}  endloop\nendfacet`;
    });
    yield `endsolid ${oneLine(part.name)}\n`;
  }
}

const LINES_IN_A_PIECE = 4096;

function* lines(count: number, line: (index: number) => string): Generator<string> {
  for (let start = 0; start < count; start += LINES_IN_A_PIECE) {
    const length = Math.min(LINES_IN_A_PIECE, count - start);
    yield Array.from({ length }, (_, i) => `${line(start + i)}\n`).join('');
  }
}

function triple(list: ArrayLike<number>, index: number, shift = 0): string {
  return `${list[3 * index] + shift} ${list[3 * index + 1] + shift} ${list[3 * index + 2] + shift}`;
}

/** A name must not start a statement or a comment, nor swallow the next line with a final backslash. */
function oneLine(name: string): string {
  return name
    .replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .replace(/\\\s*$/, '/')
    .replace(/(?<=^|\s)(?=\\*#(?!\s*\d))/g, '\\');
}

/** Zero for a triangle of no area. */
function normalOf({ vertices, indices }: Geometry, triangle: number): number[] {
  const [a, b, c] = [0, 1, 2].map((corner) => new Vector().load(vertices, 3 * indices[3 * triangle + corner]));
  a.cross(b.subtract(b, a), c.subtract(c, a)).normalize();
  return a.toTuple();
}
